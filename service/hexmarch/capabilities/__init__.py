"""Describes a game to a front end, from the declarations of its system."""
