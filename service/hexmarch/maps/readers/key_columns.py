"""Finds the separator, the header and the meaning of each column of a hex key."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING

from hexmarch.maps.grid import Cell
from hexmarch.maps.readers.words import Certainty, Words, plain

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_MOST_COLUMNS = 100
_LONGEST_HEADING = 60
_KEY = re.compile(
    r"(?:hex\s*)?[#'=\"(\[ ]*+"
    r"(?:(?P<packed>\d{1,6})|(?P<long>\d{3,4})[.,]00?"
    r"|(?P<col>-?\d{1,5})(?:\s*[.,:;/x_-]\s*|\s+)(?P<row>-?\d{1,5})"
    r"|(?P<letters>[a-z]{1,2})[ -]?(?P<number>\d{1,3}))[\")\] ]*",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(r"'?([-+]?\d{1,5})(?:[.,]0+)?")


class ColumnKind(StrEnum):
    """What a column holds."""

    KEY = "hex number"
    ID = "id"
    COL = "column"
    ROW = "row"
    CUBE = "third cube coordinate"
    TERRAIN = "terrain"
    NAME = "name"
    SETTLEMENT = "settlement"
    KIND = "kind of place"
    LANDMARK = "landmark"
    FEATURE = "feature"
    HIDDEN = "hidden"
    NOTE = "description"


_HEADINGS = {
    ColumnKind.KEY: r"hex(es|agon)?( ?(key|number|num|no|nr|id|code|ref|coord\w*|location))?|coord\w*|grid( ref)?",
    ColumnKind.ID: r"id|key|number|no|#|ref|location|loc|position|cell|tile",
    ColumnKind.COL: r"(hex |grid )?(x|q|col|column)( ?(index|coord\w*|pos\w*|number|no))?",
    ColumnKind.ROW: r"(hex |grid )?(y|r|row)( ?(index|coord\w*|pos\w*|number|no))?",
    ColumnKind.CUBE: r"s",
    ColumnKind.TERRAIN: r"(\w+ )?(terrain|biome)s?( ?(type|name|kind|\d))?|landscape|environment|(hex|land) ?type",
    ColumnKind.NAME: r"((hex|place|location) ?)?name|title|label|place",
    ColumnKind.SETTLEMENT: r"(settlement|town|city|village)s?( ?name)?",
    ColumnKind.KIND: r"(settlement|feature|site) ?(type|size|kind)|type|size|icon|symbol|crossing",
    ColumnKind.LANDMARK: r"landmarks?",
    ColumnKind.FEATURE: r"(feature|site|poi|lair|dungeon|ruin)s?( ?name)?|points? of interest",
    ColumnKind.HIDDEN: r"hidden|secret|[gd]m ?only",
    ColumnKind.NOTE: r"(\w+ )?(descriptions?|notes?)|desc|details?|text|summary|contents?|comments?|secrets"
    r"|encounters?|rumou?rs?|hooks?|treasure",
}
_ANY_HEADING = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _HEADINGS.items()))

Row = list[str]


@dataclass(frozen=True)
class Table:
    separator: str
    columns: dict[ColumnKind, list[int]]
    header: Row
    """Empty when the kinds of the columns were guessed."""
    first_record: int
    keyed_rows: int
    """How many rows of the sample have a hex number."""


def split_rows(lines: Iterable[str], separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def cell_text(row: Row, index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def parse_key(text: str, row_digits: int = 2) -> Cell | None:
    """A spreadsheet drops leading zeros, so the row is counted off from the right."""
    if len(text) > _LONGEST_HEADING or not (key := _KEY.fullmatch(text)):
        return None
    if packed := key["packed"] or key["long"]:
        return divmod(int(packed), int(10**row_digits))
    if key["letters"]:
        places = enumerate(reversed(key["letters"]))
        return sum((int(letter, 36) - 9) * 26**place for place, letter in places), int(key["number"])
    return int(key["col"]), int(key["row"])


def parse_number(text: str) -> int | None:
    number = _NUMBER.fullmatch(text.replace("\u2212", "-"))
    return int(number[1]) if number else None


def cells_named(
    row: Row, columns: dict[ColumnKind, list[int]], digits: int = 2
) -> tuple[Cell | None, Cell | None]:
    """The hex that the row's hex number names, and the one that its column and row do."""
    key = parse_key(cell_text(row, columns[ColumnKind.KEY][0]), digits) if ColumnKind.KEY in columns else None
    if ColumnKind.COL not in columns or ColumnKind.ROW not in columns:
        return key, None
    across = parse_number(cell_text(row, columns[ColumnKind.COL][0]))
    down = parse_number(cell_text(row, columns[ColumnKind.ROW][0]))
    return key, None if across is None or down is None else (across, down)


def find_table(text: str, words: Words) -> Table | None:
    tables: list[Table] = []
    for separator in _SEPARATORS:
        rows: list[Row] = []
        reader = split_rows(StringIO(text[:_SAMPLE_CHARACTERS]), separator)
        with suppress(csv.Error):  # The full reading names the fault.
            rows.extend(row[:_MOST_COLUMNS] for row in islice(reader, _SAMPLE_ROWS))
        tables += [*_headed(rows, separator), *_headless(rows, separator, words)]
    return max(
        (table for table in tables if table.keyed_rows),
        key=lambda table: (bool(table.header), len(table.columns), table.keyed_rows),
        default=None,
    )


def _headed(rows: list[Row], separator: str) -> Iterator[Table]:
    for index, row in enumerate(rows):
        columns: dict[ColumnKind, list[int]] = {}
        for column, heading in enumerate(row):
            bare = plain(heading[:_LONGEST_HEADING].partition("(")[0])
            if (known := _ANY_HEADING.fullmatch(bare)) and known.lastgroup:
                columns.setdefault(ColumnKind[known.lastgroup], []).append(column)
        below = rows[index + 1 :]
        paired = ColumnKind.COL in columns and ColumnKind.ROW in columns
        for column in columns.pop(ColumnKind.ID, []):
            if not any(parse_key(cell_text(each, column)) for each in below):
                columns.setdefault(ColumnKind.NAME, []).append(column)
            elif not paired and columns:
                columns.setdefault(ColumnKind.KEY, [column])
        if ColumnKind.TERRAIN not in columns and ColumnKind.KIND in columns:
            columns[ColumnKind.TERRAIN] = columns.pop(ColumnKind.KIND)
        if paired or ColumnKind.KEY in columns:
            yield Table(separator, columns, row, index + 1, _keyed(below, columns))


def _headless(rows: list[Row], separator: str, words: Words) -> Iterator[Table]:
    rows = [row for row in rows if len(row) > 1 and any(parse_key(text.strip()) for text in row)]
    width = max(map(len, rows), default=0)
    texts = [[cell_text(row, column) for row in rows] for column in range(width)]

    def share(column: int, fits: Callable[[str], object]) -> float:
        return sum(1 for text in texts[column] if fits(text)) / len(rows)

    def is_terrain(text: str) -> bool:
        return len(text) < _LONGEST_HEADING and words.read(text).certainty >= Certainty.HINTED

    numbers = [column for column in range(width) if share(column, parse_key) > 0.5]
    keys = [column for column in numbers if share(column, lambda text: len(text) > 2) > 0.3]
    columns = {ColumnKind.KEY: keys[:1]} if keys else {}
    if len(numbers) > 1 and numbers[1] == numbers[0] + 1:
        padded = any(re.fullmatch(r"0\d{3}", text) for column in numbers[:2] for text in texts[column])
        if not padded and not any(share(column, lambda text: len(text) > 2) > 0.9 for column in numbers[:2]):
            columns = {ColumnKind.COL: numbers[:1], ColumnKind.ROW: numbers[1:2]}
            if later := [key for key in keys if key > numbers[1] and _is_packed(texts[key], rows, columns)]:
                columns[ColumnKind.KEY] = later[:1]
    rest = [column for column in range(width) if column not in numbers and any(texts[column])]
    terrain = max(rest, key=lambda column: share(column, is_terrain), default=None)
    if not columns or terrain is None or not (share(terrain, is_terrain) or ColumnKind.KEY in columns):
        return
    if share(terrain, is_terrain):
        columns[ColumnKind.TERRAIN] = [terrain]
        rest.remove(terrain)
    if rest:
        note = max(rest, key=lambda column: sum(map(len, texts[column])))
        columns[ColumnKind.NOTE] = [note]
        if rest[0] < note and abs(rest[0] - terrain) == 1:
            columns[ColumnKind.NAME] = rest[:1]
    yield Table(separator, columns, [], 0, _keyed(rows, columns))


def _is_packed(keys: list[str], rows: list[Row], pair: dict[ColumnKind, list[int]]) -> bool:
    """Whether a column mostly repeats the column and row as one number."""
    same = sum(parse_key(key) == cells_named(row, pair)[1] for key, row in zip(keys, rows, strict=True))
    return 2 * same > len(rows)


def _keyed(rows: list[Row], columns: dict[ColumnKind, list[int]]) -> int:
    return sum(1 for row in rows if any(cells_named(row, columns)))
