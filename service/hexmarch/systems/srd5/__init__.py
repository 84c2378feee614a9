"""Fifth edition travel, from the System Reference Document 5.2.1. See NOTICE for its licence."""
