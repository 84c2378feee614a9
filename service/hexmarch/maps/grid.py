"""Hex geometry. Cells keep the numbers printed on the map; the arithmetic is done on axial coordinates.

Sides are numbered 0 to 5 clockwise, from north on flat-topped hexes and north-west on pointy-topped ones.
Side `n` runs from corner `n` to corner `n + 1`.
"""

from collections.abc import Iterator
from enum import StrEnum

Cell = tuple[int, int]
"""A hex's column and row."""
Axial = tuple[int, int]

SIDES = range(6)
_AXIAL_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Layout(StrEnum):
    """Which columns sit lower (`_Q`, flat tops), or which rows sit further right (`_R`, pointy tops)."""

    EVEN_Q = "EVEN_Q"
    ODD_Q = "ODD_Q"
    EVEN_R = "EVEN_R"
    ODD_R = "ODD_R"


class Grid:
    """The geometry of one layout."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.flat_topped = layout in (Layout.EVEN_Q, Layout.ODD_Q)
        self._shift = int(layout in (Layout.EVEN_Q, Layout.EVEN_R))
        self._staggered_axis = 0 if self.flat_topped else 1
        self._steps = (self._steps_from((0, 0)), self._steps_from((1, 1)))

    def _steps_from(self, cell: Cell) -> tuple[Cell, ...]:
        q, r = self.axial(cell)
        around = (self.cell((q + dq, r + dr)) for dq, dr in _AXIAL_STEPS)
        return tuple((col - cell[0], row - cell[1]) for col, row in around)

    def axial(self, cell: Cell) -> Axial:
        col, row = cell
        if self.flat_topped:
            return col, row - (col + self._shift) // 2
        return col - (row + self._shift) // 2, row

    def cell(self, axial: Axial) -> Cell:
        q, r = axial
        if self.flat_topped:
            return q, r + (q + self._shift) // 2
        return q + (r + self._shift) // 2, r

    def neighbour(self, cell: Cell, side: int) -> Cell:
        across, down = self._steps[cell[self._staggered_axis] & 1][side]
        return cell[0] + across, cell[1] + down

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The six cells around, in the order of the sides."""
        col, row = cell
        return [(col + across, row + down) for across, down in self._steps[cell[self._staggered_axis] & 1]]

    def side_towards(self, cell: Cell, other: Cell) -> int | None:
        """The side of `cell` that `other` touches, if it does."""
        steps = self._steps[cell[self._staggered_axis] & 1]
        step = (other[0] - cell[0], other[1] - cell[1])
        return steps.index(step) if step in steps else None

    def distance(self, cell: Cell, other: Cell) -> int:
        (q, r), (other_q, other_r) = self.axial(cell), self.axial(other)
        dq, dr = q - other_q, r - other_r
        return max(abs(dq), abs(dr), abs(dq + dr))

    def within(self, centre: Cell, radius: int) -> Iterator[Cell]:
        q, r = self.axial(centre)
        for dq in range(-radius, radius + 1):
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1):
                yield self.cell((q + dq, r + dr))


GRIDS = {layout: Grid(layout) for layout in Layout}


def opposite(side: int) -> int:
    return (side + 3) % 6


def label(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
