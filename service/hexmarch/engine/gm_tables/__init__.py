"""The GM's own tables: checking them, rolling on them, and reading them from files."""
