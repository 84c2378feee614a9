"""SPAGS: travel in four-hour periods, on top of Pathfinder."""
