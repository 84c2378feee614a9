"""Reads a hex key saved from a spreadsheet as CSV or TSV."""

import re
from collections import Counter

from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import SettlementKind
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.file_limits import MOST_CELLS, at_most
from hexmarch.maps.readers.findings import quoted
from hexmarch.maps.readers.key_columns import ColumnKind, Row, Table, cell_text, cells_named
from hexmarch.maps.readers.key_records import read_records
from hexmarch.maps.readers.words import Reading, plain, says_nothing

_YES = frozenset({"yes", "y", "x", "true", "1", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "0"})
_SIZE = re.compile(r"\b(?:city|metropolis|town|village|hamlet)\b", re.IGNORECASE)


def read_hex_key(text: str, table: Table, builder: MapBuilder) -> None:
    at_most(text.count(table.separator), MOST_CELLS, "cells")
    records = list(read_records(text, table, builder.found.conflicts))
    for line, row in records[: max(0, table.first_record - 1)]:
        if any(row):
            builder.found.skipped.add(f"{quoted(' '.join(row))} lies above the header.", line)
    records = records[table.first_record :]
    rows = [row for _, row in records]
    _report_columns(table, rows, builder)
    digits = _row_digits(table, rows, builder)
    if rows and not text.endswith("\n") and len(rows[-1]) < len(table.header):
        builder.found.conflicts.add("The last row lacks columns: the file may be cut short.", records[-1][0])
    for line, row in records:
        if cell := _locate(row, line, table, digits, builder):
            _read_row(cell, _Fields(row, table), line, builder)


def _report_columns(table: Table, rows: list[Row], builder: MapBuilder) -> None:
    kinds = {index: kind for kind, indices in table.columns.items() for index in indices}
    if not table.header:
        guesses = ", ".join(f"{index + 1} as the {kind}" for index, kind in sorted(kinds.items()))
        builder.found.assumptions.add(
            f"There is no header, so columns were read by their content: {guesses}."
        )
    for index in sorted({index for row in rows for index, text in enumerate(row) if text} - kinds.keys()):
        heading = cell_text(table.header, index)
        builder.found.skipped.add(f"Column {quoted(heading) if heading else index + 1} was not read.")
    if ColumnKind.FEATURE in table.columns:
        builder.found.assumptions.add("Features are hidden sites, unless a `Hidden` column says no.")
    if ColumnKind.CUBE in table.columns:
        builder.found.assumptions.add("q, r and s are cube coordinates, and became columns and rows.")
    elif (
        ColumnKind.COL in table.columns
        and plain(cell_text(table.header, table.columns[ColumnKind.COL][0])) == "q"
    ):
        builder.found.assumptions.add("q and r were read as the column and row, not as axial coordinates.")


def _row_digits(table: Table, rows: list[Row], builder: MapBuilder) -> int:
    if ColumnKind.KEY not in table.columns:
        return 2
    keys = [cell_text(row, table.columns[ColumnKind.KEY][0]) for row in rows]
    lengths = Counter(len(key) for key in keys if key.isdigit())
    digits = 3 if lengths[6] * 10 > lengths.total() else 2
    if lengths.keys() - {2 * digits}:
        builder.found.assumptions.add(f"The last {digits} digits of a hex number were read as its row.")
    if any(key[:1].isalpha() and key[-1].isdigit() and len(key) < 6 for key in keys):
        builder.found.assumptions.add("The letters of a hex number were read as its column, with A as 1.")
    return digits


def _locate(row: Row, line: int, table: Table, digits: int, builder: MapBuilder) -> Cell | None:
    key, pair = cells_named(row, table.columns, digits)
    if pair and ColumnKind.CUBE in table.columns:
        pair = builder.grid.cell(pair)
    cell = key or pair
    if cell is None or not in_range(cell):
        if (content := " ".join(row).strip()) and row != table.header:
            builder.found.skipped.add(f"{quoted(content)} has no hex number.", line)
        return None
    if pair and pair != cell:
        message = f"The hex number says {label(cell)}, but the column and row say {label(pair)}."
        builder.found.conflicts.add(f"{message} The hex number was used.", line, cell)
    return cell


class _Fields:
    """The cells of a row that say something, by their kind."""

    def __init__(self, row: Row, table: Table) -> None:
        self._row, self._columns = row, table.columns

    def every(self, kind: ColumnKind) -> list[str]:
        if kind not in self._columns:
            return []
        texts = (cell_text(self._row, index) for index in self._columns[kind])
        return [text for text in texts if text and (kind is ColumnKind.HIDDEN or not says_nothing(text))]

    def first(self, kind: ColumnKind) -> str:
        return next(iter(self.every(kind)), "")


def _read_row(cell: Cell, fields: _Fields, line: int, builder: MapBuilder) -> None:
    terrain = builder.words.read(" / ".join(fields.every(ColumnKind.TERRAIN)))
    builder.paint(cell, terrain, line)
    secret = fields.first(ColumnKind.HIDDEN)
    flag = secret.casefold()
    for note in fields.every(ColumnKind.NOTE) + (
        [] if flag in _YES | _NO or says_nothing(secret) else [secret]
    ):
        builder.note(cell, note)

    kind = builder.words.read(" / ".join(fields.every(ColumnKind.KIND)))
    settlement = fields.first(ColumnKind.SETTLEMENT)
    settlement = "" if settlement.casefold() in _NO else settlement
    names, features = fields.every(ColumnKind.NAME), fields.every(ColumnKind.FEATURE)
    if settlement and not _is_only_a_kind(settlement, builder):
        names.insert(0, settlement)
    size = _size(cell, settlement, kind, terrain, fields, builder) if settlement else None
    size = size or kind.settlement or terrain.settlement
    if size and not names and features and not _is_only_a_kind(features[0], builder):
        names.append(features.pop(0))
    site = kind.site or terrain.site

    if flag in _YES:
        what = size.lower() if size else site
        for name in [*names, *features, *fields.every(ColumnKind.LANDMARK)] or ([what] if what else []):
            builder.site(cell, name, what or builder.words.read(name).site, hidden=True)
        return
    for name in names:
        builder.name(cell, name, line)
    if size:
        builder.settle(cell, size)
    for reading in (terrain, kind):
        if reading.crossing or (reading.site and not features):
            builder.mark(cell, reading, names[0] if names else "")
    _read_sites(cell, fields.every(ColumnKind.LANDMARK), site, builder, hidden=False)
    _read_sites(cell, features, site, builder, hidden=flag not in _NO)


def _read_sites(cell: Cell, names: list[str], kind: str | None, builder: MapBuilder, *, hidden: bool) -> None:
    for name in names:
        reading = builder.words.read(name)
        if _is_only_a_kind(name, builder) and (reading.settlement or reading.crossing):
            builder.mark(cell, reading)
        else:
            builder.site(cell, name, kind or reading.site, hidden=hidden)


def _is_only_a_kind(text: str, builder: MapBuilder) -> bool:
    """Whether the text is `yes` or `small town`, and not a name."""
    *before, last = text.casefold().split()
    reading = builder.words.read(last)
    sized = before in ([], ["small"], ["large"], ["a"])
    return sized and (last in _YES or bool((reading.settlement or reading.crossing) and not reading.unknown))


def _size(
    cell: Cell, name: str, kind: Reading, terrain: Reading, fields: _Fields, builder: MapBuilder
) -> SettlementKind:
    if stated := kind.settlement or terrain.settlement or builder.words.read(name).settlement:
        return stated
    hint = _SIZE.search(fields.first(ColumnKind.NOTE))
    size = (builder.words.read(hint[0]).settlement if hint else None) or SettlementKind.VILLAGE
    why = f"its description says {quoted(hint[0])}" if hint else "no size is given"
    builder.found.assumptions.add(f"{quoted(name)} is a {size.lower()}, because {why}.", cell=cell)
    return size
