"""Dates, happenings, and the actions that let time pass."""
