"""Fuzzes a running service through both its contracts, for `hexmarch fuzz`. It needs the `fuzz` extra."""
