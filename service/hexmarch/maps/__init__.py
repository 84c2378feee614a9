"""Hex geometry and the map. Pure: no I/O beyond packaged data, and no rules."""
