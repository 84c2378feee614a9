"""Followers and transport, for every system. The kinds are rule data, in `table.assets`."""
