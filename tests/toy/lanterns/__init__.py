"""A toy rule system, which shows all that one needs."""
