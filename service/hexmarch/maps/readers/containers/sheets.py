"""Rows of text: what a CSV file, a workbook, a Markdown table and a list of objects all come down to."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hexmarch.maps.readers.file_limits import MOST_BYTES, MOST_CELLS, MOST_LINES, at_most

Row = list[str]
Pairs = list[tuple[str, str]]
"""Headings with their values. A heading may repeat."""


class Record(NamedTuple):
    cells: Row
    """Empty for a blank row."""
    line: int | None = None
    source: str | None = None
    """The sheet of a workbook, or the file in a zip."""


Sheet = list[Record]


class Budget:
    """Counts what a file expands to, as a few bytes can repeat a cell a million times."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def spend(self, *, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        self._rows += rows
        self._cells += cells
        self._characters += characters
        at_most(self._rows, MOST_LINES, "rows")
        at_most(self._cells, MOST_CELLS, "cells or values")
        at_most(self._characters, MOST_BYTES, "characters when unpacked")


def cell_text(row: Row, index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def sheet_of(entries: Iterable[tuple[Pairs, int | None, str | None]]) -> Sheet:
    """Each entry, with its line and source, as a row below a header that has every heading."""
    columns: dict[tuple[str, int], int] = {}
    records, budget = [], Budget()
    for pairs, line, source in entries:
        seen: Counter[str] = Counter()
        placed = {}
        for heading, text in pairs:
            seen[heading] += 1
            placed[columns.setdefault((heading, seen[heading]), len(columns))] = text
        width = max(placed, default=-1) + 1
        budget.spend(rows=1, cells=width)
        records.append(Record([placed.get(index, "") for index in range(width)], line, source))
    return [Record([heading for heading, _ in columns]), *records] if records else []
