"""The one path from the sheets of a key, whatever its format, to hexes."""

import re
from collections import Counter
from collections.abc import Iterator

from hexmarch.maps.grid import Cell, label
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.containers.sheets import Record, Sheet, cell_text
from hexmarch.maps.readers.file_limits import quoted
from hexmarch.maps.readers.keys.columns import ColumnKind, by_content, cells_named
from hexmarch.maps.readers.keys.records import Fields, read_record
from hexmarch.maps.readers.keys.tables import SAMPLE_ROWS, Table, tables_in
from hexmarch.maps.readers.models import CoordinateSystem
from hexmarch.maps.readers.words import plain

_TOTAL = re.compile(r"\W*(?:(?:grand|sub)[ -]?)?(?:totals?|sum|average|count)\W*", re.IGNORECASE)
_FULL_RECTANGLE = 0.8
"""A hexagon of axial hexes fills at most seven ninths of the box around it."""


def read_sheets(sheets: list[Sheet], builder: MapBuilder) -> None:
    tables = [table for sheet in sheets for table in tables_in(sheet, builder.words)]
    if not any(table.has_hexes for table in tables):
        tables = [table for sheet in sheets for table in _headless(sheet, builder)]
    keys = [table for table in tables if table.columns and table.has_hexes]
    wanted = set(map(id, _true_keys(keys)))
    for table in tables:
        if id(table) in wanted:
            _read_table(table, builder)
        elif records := [*filter(None, [table.header]), *table.records]:
            builder.found.source = records[0].source
            more = f", or the {len(records) - 1} below it" if len(records) > 1 else ""
            message = f"The key does not include the row {quoted(' '.join(records[0].cells))}{more}."
            builder.found.skipped.add(message, records[0].line)
    builder.found.source = None


def _headless(sheet: Sheet, builder: MapBuilder) -> list[Table]:
    rows = [record.cells for record in sheet[:SAMPLE_ROWS]]
    return tables_in(sheet, builder.words, by_content(rows, builder.words))


def _true_keys(tables: list[Table]) -> list[Table]:
    """A list of people may have an `ID`, or an `x` and `y`. Beside a sure key, it must be about the key's hexes."""
    sure = {id(table): table for table in tables if _is_sure(table)}
    if len(sure) in (0, len(tables)):
        return tables
    cells = {cell for table in sure.values() for cell in _cells(table)}
    return [
        table
        for table in tables
        if id(table) in sure or (ColumnKind.COL in table.columns and not cells.isdisjoint(_cells(table)))
    ]


def _is_sure(table: Table) -> bool:
    if not table.header or ColumnKind.TERRAIN in table.columns:
        return True
    headings = (table.header.cells[index].casefold() for index in table.columns.get(ColumnKind.KEY, ()))
    return any(re.search("hex|coord|grid|loc", heading) for heading in headings)


def _cells(table: Table) -> Iterator[Cell]:
    return (cell for record in table.records for cell in cells_named(record.cells, table.columns) if cell)


def _read_table(table: Table, builder: MapBuilder) -> None:
    header = table.header.cells if table.header else []
    builder.found.source = table.header.source if table.header else table.records[0].source
    _report_columns(table, builder)
    located = list(_located(table, builder))
    axial = _is_axial(table, {cell for _, cell in located}, builder)
    for record, numbers in located:
        builder.found.source = record.source
        if in_range(cell := builder.grid.cell(numbers) if axial else numbers):
            read_record(cell, Fields(record.cells, table.columns), header, record.line, builder)
        else:
            builder.found.skipped.add("The hex numbers are too large.", record.line)


def _report_columns(table: Table, builder: MapBuilder) -> None:
    kinds = {index: kind for kind, indices in table.columns.items() for index in indices}
    if not table.header:
        guesses = ", ".join(f"{index + 1} as the {kind}" for index, kind in sorted(kinds.items()))
        builder.found.assumptions.add(
            f"There is no header, so columns were read by their content: {guesses}."
        )
    filled = {index for record in table.records for index, text in enumerate(record.cells) if text}
    for index in sorted(filled - kinds.keys()):
        heading = cell_text(table.header.cells, index) if table.header else ""
        builder.found.skipped.add(f"Column {quoted(heading) if heading else index + 1} was not read.")
    if ColumnKind.FEATURE in table.columns:
        builder.found.assumptions.add("Features are hidden sites, unless a `Hidden` column says no.")


def _is_axial(table: Table, cells: set[Cell], builder: MapBuilder) -> bool:
    told = builder.found.assumptions.add
    if ColumnKind.CUBE in table.columns and ColumnKind.KEY not in table.columns:
        told(f"q, r and s are cube coordinates, and became columns and rows in {builder.found.layout}.")
        return True
    axial = builder.options.coordinates == CoordinateSystem.AXIAL
    if builder.options.coordinates is None:
        if (
            not (cells and table.header and ColumnKind.COL in table.columns)
            or ColumnKind.KEY in table.columns
        ):
            return False
        if "q" not in plain(table.header.cells[table.columns[ColumnKind.COL][0]]).split():
            return False
        width, height = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
        if not (axial := len(cells) < _FULL_RECTANGLE * width * height):
            told(
                "q and r fill a rectangle, so they were read as the column and row. If not, set `coordinates` to AXIAL."
            )
    if axial:
        otherwise = (
            "" if builder.options.coordinates else " If they are not axial, set `coordinates` to OFFSET."
        )
        told(
            f"The coordinates were read as axial, and became columns and rows in {builder.found.layout}.{otherwise}"
        )
    return axial


def _located(table: Table, builder: MapBuilder) -> Iterator[tuple[Record, Cell]]:
    digits = _row_digits(table, builder)
    for record in table.records:
        builder.found.source = record.source
        key, pair = cells_named(record.cells, table.columns, digits)
        if not (cell := key or pair):
            builder.found.skipped.add(f"{quoted(' '.join(record.cells))} has no hex number.", record.line)
        elif _is_total(record, table, builder):
            builder.found.skipped.add(f"{quoted(' '.join(record.cells))} is a total, not a hex.", record.line)
        else:
            if pair and pair != cell and ColumnKind.CUBE not in table.columns:
                message = f"The hex number says {label(cell)}, but the column and row say {label(pair)}."
                builder.found.conflicts.add(f"{message} The hex number was used.", record.line, cell)
            yield record, cell


def _is_total(record: Record, table: Table, builder: MapBuilder) -> bool:
    if not any(len(text) < 20 and _TOTAL.fullmatch(text) for text in record.cells[:3]):
        return False
    return not builder.words.read(Fields(record.cells, table.columns).first(ColumnKind.TERRAIN)).is_terrain


def _row_digits(table: Table, builder: MapBuilder) -> int:
    """Also puts back the zero that a spreadsheet drops from `03.10`."""
    if ColumnKind.KEY not in table.columns:
        return 2
    column, told = table.columns[ColumnKind.KEY][0], builder.found.assumptions.add
    keys = [unmarked(cell_text(record.cells, column)) for record in table.records]
    lengths = Counter(len(key) for key in keys if key.isdigit())
    digits = 3 if lengths[6] * 10 > lengths.total() else 2
    if lengths.keys() - {2 * digits}:
        told(f"The last {digits} digits of a hex number were read as its row.")
    if any(key[:1].isalpha() and key[-1].isdigit() and len(key) < 6 for key in keys):
        told("The letters of a hex number were read as its column, with A as 1.")
    if any(re.fullmatch(r"\d{1,2}[.,]0[1-9]", key) for key in keys):
        for record, key in zip(table.records, keys, strict=True):
            if re.fullmatch(r"\d{1,2}[.,][1-9]", key):
                record.cells[column] = f"{key}0"
                told(f"{key} was read as {key}0, as other rows have two digits.", record.line)
    return digits
