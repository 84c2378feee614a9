"""From bytes to text, sheets and values, within limits. Nothing here knows about hexes.

A library that only a container needs is imported on first use, so that a serving worker never loads it.
"""
