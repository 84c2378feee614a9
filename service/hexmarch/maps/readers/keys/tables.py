"""Tells the tables of a sheet apart, so that a dice table or a price list below a key never becomes hexes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from hexmarch.maps.readers.containers.sheets import Record, Row, Sheet, cell_text
from hexmarch.maps.readers.keys.columns import ColumnKind, Columns, by_heading, cells_named, is_dice
from hexmarch.maps.readers.keys.records import Fields
from hexmarch.maps.readers.words import Words

SAMPLE_ROWS = 200
_LOOK_AHEAD = 20
_DIGITS = re.compile(r"\d+")


@dataclass
class Table:
    columns: Columns
    """Empty if it is not a key."""
    header: Record | None
    """Of a key, None if the columns were guessed."""
    records: list[Record] = field(default_factory=list)

    @property
    def has_hexes(self) -> bool:
        return any(any(cells_named(record.cells, self.columns)) for record in self.records)


@dataclass
class _Run:
    """Rows with no blank one among them."""

    records: list[Record]
    columns: Columns | None = None
    """Those of its first row, if that is a header. A dice table has none."""


def tables_in(sheet: Sheet, words: Words, guessed: Columns | None = None) -> list[Table]:
    """Every row that is not blank, in one table or another."""
    key = Table(guessed or {}, None)
    tables = [key] if guessed else []
    interrupted = False
    for run in _runs(sheet, key.columns):
        first = run.records[0]
        if run.columns:
            if not (key.header and key.header.cells == first.cells):
                tables.append(key := Table(run.columns, first))
            key.records += run.records[1:]
            interrupted = False
        elif run.columns is None and key.columns and _continues(key, run.records, interrupted, words):
            key.records += run.records
            interrupted = not any(cells_named(run.records[-1].cells, key.columns))
        else:
            tables.append(Table({}, first, run.records[1:]))
            interrupted = True
    return tables


def _runs(sheet: Sheet, columns: Columns) -> Iterator[_Run]:
    filled = [index for index, record in enumerate(sheet) if "".join(record.cells).strip()]
    run = _Run([])
    for place, index in enumerate(filled):
        row = sheet[index].cells
        opening = next(column for column, text in enumerate(row) if text.strip())
        following = cell_text(sheet[filled[place + 1]].cells, opening) if place + 1 < len(filled) else ""
        own: Columns | None = None
        parted = index > filled[place - 1] + 1
        if following[:1].isdigit() and is_dice(row[opening].strip()):
            own = {}
        elif not any(cells_named(row, columns)):
            below = [sheet[at].cells for at in filled[place + 1 : place + _LOOK_AHEAD]]
            own = by_heading(row, below) or None
            columns = own or columns
            # With no blank row above it, a heading shows by the other sort of number below it.
            if run.records and below and any(cells_named(below[0], columns)):
                parted = parted or _shape(below[0], columns) != _shape(run.records[-1].cells, columns)
        if run.records and (own is not None or parted):
            yield run
            run = _Run([])
        run.columns = run.columns if run.records else own
        run.records.append(sheet[index])
    if run.records:
        yield run


def _continues(key: Table, records: list[Record], interrupted: bool, words: Words) -> bool:
    """Whether rows after a blank one are more of the key. After a heading of their own, they must look it."""
    if not interrupted and any(cells_named(records[0].cells, key.columns)):
        return True
    rows = _numbered(records, key.columns)
    if not rows or not (known := _numbered(key.records[:SAMPLE_ROWS], key.columns)):
        return True
    shapes = {_shape(row, key.columns) for row in known}
    if 2 * sum(_shape(row, key.columns) in shapes for row in rows) <= len(rows):
        return False
    if _has_terrain(rows, key.columns, words):
        return True
    if ColumnKind.KEY not in key.columns:
        return False
    if any(re.fullmatch(r"0\d{3,}", cell_text(row, key.columns[ColumnKind.KEY][0])) for row in rows):
        return True
    last = _numbered(key.records[-_LOOK_AHEAD:], key.columns) or known
    before, after = cells_named(last[-1], key.columns)[0], cells_named(rows[0], key.columns)[0]
    return bool(before and after and before < after and after[0] - before[0] <= 1)


def _numbered(records: list[Record], columns: Columns) -> list[Row]:
    rows = (record.cells for record in records)
    return list(islice((row for row in rows if any(cells_named(row, columns))), _LOOK_AHEAD))


def _shape(row: Row, columns: Columns) -> str:
    """The same for `101` and `1204`, and another for `7` or `01-40`."""
    text = Fields(row, columns).first(ColumnKind.KEY)
    return "packed" if text.isdigit() and len(text) > 2 else _DIGITS.sub("0", re.sub("[A-Za-z]+", "A", text))


def _has_terrain(rows: list[Row], columns: Columns, words: Words) -> bool:
    return 2 * sum(
        words.read(Fields(row, columns).first(ColumnKind.TERRAIN)).is_terrain for row in rows
    ) >= len(rows)
