"""Hexes as points on paper, worked out from what the layouts mean and not from the code under test."""

from cmath import rect
from math import radians, sqrt

from hypothesis import settings
from hypothesis import strategies as st

from hexmarch.maps.grid import Layout

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
layouts = st.sampled_from(Layout)
numbers = st.integers(-40, 40) | st.integers(-20_000, 20_000)
cells = st.tuples(numbers, numbers)
sides = st.integers(0, 5)


def centre(layout, cell):
    """The point x + yj, with y downwards and touching hexes 1 apart."""
    col, row = cell
    shifted = 0 if layout.startswith("EVEN") else 1
    if layout.endswith("Q"):
        return complex(col * sqrt(3) / 2, row + (col % 2 == shifted) / 2)
    return complex(col + (row % 2 == shifted) / 2, row * sqrt(3) / 2)


def towards(layout, side):
    """Sides go clockwise from north on flat tops, and from north-west on pointy ones."""
    return rect(1, radians((-90 if layout.endswith("Q") else -120) + 60 * side))


def corner(layout, cell, number):
    return centre(layout, cell) + towards(layout, number - 0.5) / sqrt(3)


def same(point, other):
    return abs(point - other) < 1e-6
