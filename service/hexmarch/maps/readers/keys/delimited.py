"""A key saved from a spreadsheet as CSV or TSV."""

from typing import NamedTuple

from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.containers.delimited import SEPARATORS, first_rows, read_delimited
from hexmarch.maps.readers.containers.sheets import Row, Sheet
from hexmarch.maps.readers.keys.columns import Columns, by_content, by_heading, cells_named
from hexmarch.maps.readers.words import Words


class Dialect(NamedTuple):
    separator: str
    columns: Columns
    header: Row
    """Empty when the kinds of the columns were guessed."""
    keyed_rows: int
    """How many of the first rows have a hex number."""


def find_dialect(text: str, words: Words) -> Dialect | None:
    """The separator under which the text is most like a key."""
    found = []
    for separator in SEPARATORS:
        rows = first_rows(text, separator)
        candidates = [(by_heading(row, rows[at + 1 :]), row, rows[at + 1 :]) for at, row in enumerate(rows)]
        for columns, header, below in [*candidates, (by_content(rows, words), [], rows)]:
            if columns and (keyed := sum(any(cells_named(row, columns)) for row in below)):
                found.append(Dialect(separator, columns, header, keyed))
    return max(found, key=lambda each: (bool(each.header), len(each.columns), each.keyed_rows), default=None)


def delimited_sheet(text: str, dialect: Dialect, builder: MapBuilder) -> Sheet:
    report = builder.found.conflicts.add
    records = read_delimited(
        text, dialect.separator, lambda row: any(cells_named(row, dialect.columns)), report
    )
    sheet = [record._replace(source=builder.found.source) for record in records]
    if not text.endswith("\n") and 0 < len(sheet[-2].cells) < len(dialect.header):
        report("The last row lacks columns: the file may be cut short.", sheet[-2].line)
    return sheet
