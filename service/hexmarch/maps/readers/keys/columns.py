"""The meaning of each column of a hex key, from its heading or else from its content."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache

from hexmarch.maps.grid import Cell
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.containers.sheets import Row, cell_text
from hexmarch.maps.readers.words import Words, plain

_MOST_COLUMNS = 100
_LONGEST_HEADING = 60
_KEY = re.compile(
    r"(?:hex\s*)?[#'=\"(\[ ]*+"
    r"(?:(?P<packed>\d{1,6})|(?P<long>\d{3,4})[.,]00?"
    r"|(?P<col>-?\d{1,5})(?:\s*[.,:;/x_-]\s*|\s+)(?P<row>-?\d{1,5})"
    r"|(?P<letters>[a-z]{1,2})[ -]?(?P<number>\d{1,3}))[\")\] ]*",
    re.IGNORECASE | re.ASCII,
)
_DASHES = str.maketrans("\u2212\u2013\xa0", "-- ")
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
    REGION = "region"
    DANGER = "danger"
    ROAD = "road"
    RIVER = "river"


_HEADINGS = {
    ColumnKind.KEY: r"hex(es|agon)?( ?(key|number|num|no|nr|id|code|ref|coord\w*|location))?|coord\w*|grid( ref)?",
    ColumnKind.ID: r"id|key|number|no|#|ref|location|loc|position|cell|tile",
    ColumnKind.COL: r"(hex |grid )?(x|q|col|column)( ?(index|coord\w*|pos\w*|number|no))?",
    ColumnKind.ROW: r"(hex |grid )?(y|r|row)( ?(index|coord\w*|pos\w*|number|no))?",
    ColumnKind.CUBE: r"s",
    ColumnKind.TERRAIN: r"(\w+ )?(terrain|biome)s?( ?(type|name|kind|\d))?|landscape|environment|(hex|land) ?type",
    ColumnKind.NAME: r"((hex|place|location) ?)?name|title|label|place",
    ColumnKind.SETTLEMENT: r"(settlement|town|city|village)s?( ?name)?",
    ColumnKind.KIND: r"(settlement|feature|site)s? ?(type|size|kind)|type|size|icon|symbol|crossing",
    ColumnKind.LANDMARK: r"landmarks?",
    ColumnKind.FEATURE: r"(feature|site|poi|lair|dungeon|ruin)s?( ?name)?|points? of interest",
    ColumnKind.HIDDEN: r"(settlement |is )?(hidden|secret)|(is )?[gd]m ?only",
    ColumnKind.REGION: r"(region|territory|realm|province|domain|zone)( ?name)?",
    ColumnKind.DANGER: r"(danger|threat)( ?(level|rating))?|dl",
    ColumnKind.ROAD: r"(has )?(road|trail|path|track)s?( ?name)?",
    ColumnKind.RIVER: r"(has )?(river|stream)s?( ?name)?",
    ColumnKind.NOTE: r"(\w+ )?(descriptions?|notes?)|desc|details?|text|summary|contents?|comments?|secrets"
    r"|encounters?|rumou?rs?|hooks?|treasure",
}
_ANY_HEADING = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _HEADINGS.items()))

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DICE = re.compile(r"\d{0,2} ?d ?(\d{1,3}|%)( roll)?|(dic?e )?roll( \d?d\d+)?|dic?e")

Columns = dict[ColumnKind, list[int]]


@lru_cache(maxsize=1024)
def _bare(heading: str) -> str:
    return plain(_WORD_START.sub(" ", unmarked(heading).partition("(")[0]))


def kind_of(heading: str) -> ColumnKind | None:
    known = _ANY_HEADING.fullmatch(_bare(heading[:_LONGEST_HEADING]))
    return ColumnKind[known.lastgroup] if known and known.lastgroup else None


def is_dice(heading: str) -> bool:
    return len(heading) < 20 and bool(_DICE.fullmatch(_bare(heading)))


def parse_key(text: str, row_digits: int = 2) -> Cell | None:
    """A spreadsheet drops leading zeros, so the row is counted off from the right."""
    if len(text) > _LONGEST_HEADING or not (key := _KEY.fullmatch(unmarked(text).translate(_DASHES))):
        return None
    if packed := key["packed"] or key["long"]:
        return divmod(int(packed), int(10**row_digits))
    if key["letters"]:
        places = enumerate(reversed(key["letters"]))
        return sum((int(letter, 36) - 9) * 26**place for place, letter in places), int(key["number"])
    return int(key["col"]), int(key["row"])


def parse_number(text: str) -> int | None:
    number = _NUMBER.fullmatch(unmarked(text).translate(_DASHES))
    return int(number[1]) if number else None


def cells_named(row: Row, columns: Columns, digits: int = 2) -> tuple[Cell | None, Cell | None]:
    """The hex that the row's hex number names, and the one that its column and row do."""
    key = parse_key(cell_text(row, columns[ColumnKind.KEY][0]), digits) if ColumnKind.KEY in columns else None
    if ColumnKind.COL not in columns or ColumnKind.ROW not in columns:
        return key, None
    across = parse_number(cell_text(row, columns[ColumnKind.COL][0]))
    down = parse_number(cell_text(row, columns[ColumnKind.ROW][0]))
    return key, None if across is None or down is None else (across, down)


def by_heading(row: Row, below: list[Row]) -> Columns:
    """Empty unless the row is the header of a key."""
    columns: Columns = {}
    for column, heading in enumerate(row[:_MOST_COLUMNS]):
        if kind := kind_of(heading):
            columns.setdefault(kind, []).append(column)
        elif is_dice(heading) and columns and not cell_text(row, column - 1):
            break  # A dice table stands beside the key.
    paired = ColumnKind.COL in columns and ColumnKind.ROW in columns
    for column in columns.pop(ColumnKind.ID, []):
        numbers = [text for each in below if parse_key(text := cell_text(each, column))]
        if not numbers:
            columns.setdefault(ColumnKind.NAME, []).append(column)
        elif not paired and columns and not all(len(text) < 3 and text.isdigit() for text in numbers):
            columns.setdefault(ColumnKind.KEY, [column])
    if ColumnKind.TERRAIN not in columns and ColumnKind.KIND in columns:
        columns[ColumnKind.TERRAIN] = columns.pop(ColumnKind.KIND)
    return columns if paired or ColumnKind.KEY in columns else {}


def by_content(rows: list[Row], words: Words) -> Columns:
    """Empty unless the rows look like a key."""
    rows = [row[:_MOST_COLUMNS] for row in rows if len(row) > 1]
    rows = [row for row in rows if any(parse_key(text.strip()) for text in row)]
    width = max(map(len, rows), default=0)
    texts = [[cell_text(row, column) for row in rows] for column in range(width)]

    def share(column: int, fits: Callable[[str], object]) -> float:
        return sum(1 for text in texts[column] if fits(text)) / len(rows)

    def is_terrain(text: str) -> bool:
        return len(text) < _LONGEST_HEADING and words.read(unmarked(text)).is_terrain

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
        return {}
    if share(terrain, is_terrain):
        columns[ColumnKind.TERRAIN] = [terrain]
        rest.remove(terrain)
    if rest:
        note = max(rest, key=lambda column: sum(map(len, texts[column])))
        columns[ColumnKind.NOTE] = [note]
        if rest[0] < note and abs(rest[0] - terrain) == 1:
            columns[ColumnKind.NAME] = rest[:1]
    return columns


def _is_packed(keys: list[str], rows: list[Row], pair: Columns) -> bool:
    """Whether a column mostly repeats the column and row as one number."""
    same = sum(parse_key(key) == cells_named(row, pair)[1] for key, row in zip(keys, rows, strict=True))
    return 2 * same > len(rows)
