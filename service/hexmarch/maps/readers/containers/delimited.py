"""Splits CSV and its kin into rows, without losing any to a quote that is left open."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING

from hexmarch.maps.readers.containers.sheets import Record, Row
from hexmarch.maps.readers.file_limits import MOST_CELLS, at_most, unreadable

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",\t;|"
_MOST_REPAIRS = 20
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200


def first_rows(text: str, separator: str) -> list[Row]:
    """Enough to judge the separator by."""
    rows: list[Row] = []
    with suppress(csv.Error):  # The full reading names the fault.
        rows.extend(islice(_split(StringIO(text[:_SAMPLE_CHARACTERS]), separator), _SAMPLE_ROWS))
    return rows


def read_delimited(
    text: str, separator: str, is_record: Callable[[Row], bool], report: Callable[[str, int], None]
) -> Iterator[Record]:
    """`is_record` tells a row that an open quote has swallowed from one more line of a long cell."""
    at_most(text.count(separator), MOST_CELLS, "cells")
    # The empty line at the end is a record of its own, unless a quote is still open.
    lines = [*text.split("\n"), ""]
    start = 0
    try:
        for _ in range(_MOST_REPAIRS + 1):
            first = start
            reader = _split((f"{lines[at]}\n" for at in range(first, len(lines))), separator)
            for row in reader:
                end = first + reader.line_num
                if row and end == len(lines):
                    raise unreadable(f"The file is cut short, or a quote on line {start + 1} is not closed.")
                if end > start + 1 and _swallows_rows(lines[start:end], separator, is_record):
                    break
                yield Record(row, start + 1)
                start = end
            else:
                return
            report("A quote is left open. It was closed at the end of its line.", start + 1)
            yield Record(next(_split([lines[start]], separator)), start + 1)
            start += 1
    except csv.Error as error:
        raise unreadable(f"Line {start + 1} has too long a cell, or a quote that is not closed.") from error
    raise unreadable(f"More than {_MOST_REPAIRS} rows leave a quote open, such as that on line {start}.")


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _swallows_rows(lines: list[str], separator: str, is_record: Callable[[Row], bool]) -> bool:
    """Whether a record of several lines has stray quotes, and holds what look like other records."""
    with suppress(csv.Error):
        list(_split(lines, separator, strict=True))
        return False
    rows = (line.split(separator) for line in lines[1:])
    return any(len(row) > 1 and is_record(row) for row in rows)
