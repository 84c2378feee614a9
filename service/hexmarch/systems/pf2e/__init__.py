"""Hexploration and reputation, for Pathfinder's second edition."""
