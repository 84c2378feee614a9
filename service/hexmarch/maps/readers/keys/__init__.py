"""Hex keys. Each format becomes sheets, and one path leads from sheets to hexes."""
