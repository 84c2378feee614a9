"""A cell that is merged down over several rows speaks for each, though a workbook stores it only in the first."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from hexmarch.maps.readers.containers.sheets import Budget, Sheet, cell_text


class Merge(NamedTuple):
    column: int
    """Its leftmost, counted from 0."""
    first_line: int
    last_line: int


def fill_down(sheet: Sheet, merges: Iterable[Merge], budget: Budget) -> Sheet:
    """A row with nothing else in it stays blank."""
    filled = [record for record in sheet if any(record.cells)]
    lines = [record.line or 0 for record in filled]
    # Merges overlap only in a damaged file, and filling the same cells for each would take quadratic time.
    filled_to: dict[int, int] = {}
    for column, first_line, last_line in sorted(merges):
        top, end = bisect_left(lines, first_line), bisect_right(lines, last_line)
        if top >= end or lines[top] != first_line or not (text := cell_text(filled[top].cells, column)):
            continue
        start = max(top + 1, filled_to.get(column, 0))
        filled_to[column] = max(start, end)
        for record in filled[start:end]:
            padding = [""] * (column + 1 - len(record.cells))
            budget.spend(cells=len(padding) + 1, characters=len(text))
            record.cells.extend(padding)
            record.cells[column] = text
    return sheet
