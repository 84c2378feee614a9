"""Splits a hex key into records, without losing rows to a quote that is left open."""

import csv
from collections.abc import Iterator
from contextlib import suppress

from hexmarch.maps.readers.file_limits import unreadable
from hexmarch.maps.readers.findings import Remarks
from hexmarch.maps.readers.key_columns import Row, Table, cells_named, split_rows

_MOST_REPAIRS = 20


def read_records(text: str, table: Table, repairs: Remarks) -> Iterator[tuple[int, Row]]:
    """The records, less empty ones below the header, each with the line that it starts on."""
    # The empty line at the end is a record of its own, unless a quote is still open.
    lines = [*text.split("\n"), ""]
    start = count = 0
    try:
        for _ in range(_MOST_REPAIRS + 1):
            first = start
            reader = split_rows((f"{lines[at]}\n" for at in range(first, len(lines))), table.separator)
            for row in reader:
                end = first + reader.line_num
                if row and end == len(lines):
                    raise unreadable(f"The file is cut short, or a quote on line {start + 1} is not closed.")
                if end > start + 1 and _swallows_rows(lines[start:end], table):
                    break
                if any(row) or count < table.first_record:
                    yield start + 1, row
                start, count = end, count + 1
            else:
                return
            repairs.add("A quote is left open. It was closed at the end of its line.", start + 1)
            yield start + 1, next(split_rows([lines[start]], table.separator))
            start += 1
    except csv.Error as error:
        raise unreadable(f"Line {start + 1} has too long a cell, or a quote that is not closed.") from error
    raise unreadable(f"More than {_MOST_REPAIRS} rows leave a quote open, such as that on line {start}.")


def _swallows_rows(lines: list[str], table: Table) -> bool:
    """Whether a record of several lines has stray quotes, and holds what look like other hexes' rows."""
    with suppress(csv.Error):
        list(split_rows(lines, table.separator, strict=True))
        return False
    rows = (line.split(table.separator) for line in lines[1:])
    return any(len(row) > 1 and any(cells_named(row, table.columns)) for row in rows)
