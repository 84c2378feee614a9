"""Worldographer's drawing space, in which every hex is 300 units wide and 300 high."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor

from hexmarch.maps.grid import Cell, Layout
from hexmarch.maps.readers.file_limits import MOST_STEPS, at_most

Point = tuple[float, float]
Stroke = list[Point]

HEX_SIZE = 300
_PITCH = 225
_SAMPLE_GAP = 60
_MOST_SAMPLES = 4 * MOST_STEPS
# Lines are often drawn exactly along the sides of hexes. A nudge keeps rounding from picking the side.
_NUDGE = (0.013, 0.007)


class Canvas:
    def __init__(self, flat_topped: bool, first: Cell) -> None:
        """`first` is the number printed on the top left hex."""
        self._flat_topped, self._first = flat_topped, first
        self._samples = 0

    @property
    def layout(self) -> Layout:
        if self._flat_topped:
            return Layout.EVEN_Q if self._first[0] % 2 else Layout.ODD_Q
        return Layout.EVEN_R if self._first[1] % 2 else Layout.ODD_R

    def printed(self, col: int, row: int) -> Cell:
        return col + self._first[0], row + self._first[1]

    def cell_at(self, point: Point) -> Cell:
        x, y = point[0] + _NUDGE[0] - HEX_SIZE / 2, point[1] + _NUDGE[1] - HEX_SIZE / 2
        across, along = (x, y) if self._flat_topped else (y, x)
        before = floor(across / _PITCH)
        _, lane, place = min(_nearest(before, across, along), _nearest(before + 1, across, along))
        return self.printed(lane, place) if self._flat_topped else self.printed(place, lane)

    def flattened(self, controls: Sequence[Point]) -> Iterator[Point]:
        """Points close together along a line of two control points or a cubic curve of four."""
        # A Bezier curve is no longer than its degree times the longest gap between its control points.
        speed = (len(controls) - 1) * max(dist(one, other) for one, other in pairwise(controls))
        count = max(1, ceil(speed / _SAMPLE_GAP))
        self._samples += count
        at_most(self._samples, _MOST_SAMPLES, "points along its ways and rivers")
        for step in range(1, count + 1):
            t = step / count
            u = 1 - t
            weights = (u, t) if len(controls) == 2 else (u**3, 3 * u * u * t, 3 * u * t * t, t**3)
            x = y = 0.0
            for weight, control in zip(weights, controls, strict=True):
                x += weight * control[0]
                y += weight * control[1]
            yield x, y

    def cells_along(self, stroke: Stroke) -> list[Cell]:
        """The hexes under a flattened line, less those that it only dips into and backs out of."""
        cells: list[Cell] = []
        for cell in map(self.cell_at, stroke):
            if len(cells) > 1 and cells[-2] == cell:
                cells.pop()
            elif not cells or cells[-1] != cell:
                cells.append(cell)
        return cells


def _nearest(lane: int, across: float, along: float) -> tuple[float, int, int]:
    """The nearest centre in one column, or in one row of pointy-topped hexes, and how far it is."""
    along -= HEX_SIZE / 2 * (lane % 2)
    place = round(along / HEX_SIZE)
    return (across - lane * _PITCH) ** 2 + 0.75 * (along - place * HEX_SIZE) ** 2, lane, place
