"""Reading tables from files. A serving worker imports only `models`, as the readers need large libraries."""
