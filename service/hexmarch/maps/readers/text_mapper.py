"""Reads Text Mapper's text, and that of its Obsidian port."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from hexmarch.maps.grid import Cell, Grid, Layout
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.file_limits import LONGEST_NAME, MOST_STEPS, at_most, quoted, unreadable

_POINT = r"(?:-?\d{1,6}\.-?\d{1,6}(?:\.\d{1,2})?|-?\d\d-?\d\d(?:\d\d)?)(?![\d.])"
_NEXT_POINT = re.compile(rf"(?:^|-)({_POINT})")
_PACKED = re.compile(r"(-?\d\d)(-?\d\d)(\d\d)?")
_STATEMENT = re.compile(rf"({_POINT}(?:-{_POINT})*+)(?:\s+(.*))?")
# With a tab after its number, a hex might as well be a row of a spreadsheet.
_TELLING = re.compile(
    rf"^[ \t]*+(?:{_POINT}[ \xa0]++[^\W\d][^,;|\t\n\"“]*+(?:[\"“]|\t*+$)|{_POINT}(?:-{_POINT})++[ \t]++\w)",
    re.MULTILINE,
)
_LABEL = re.compile(r"[\"“”„]([^\"“”]*)([\"“”])?")
_LABELS = re.compile(
    r"(?:\b(?P<tag>[a-z]{1,30})=)?[\"“”„](?P<text>[^\"“”]*+)[\"“”]?\s*+\d*+(?P<transform>(?:\s*+[a-z]++\([^()]++\))*+)"
)
# Text Mapper is told outside the file that a map is square, so only its libraries and comments show it.
_SQUARE = re.compile(
    r"^[ \t]*+(?:include[ \t]++\S*?(?:gridmapper|square)|option[ \t]++square|(?:#|url\b|other\b).*\btype=square)",
    re.MULTILINE | re.IGNORECASE,
)
_PROSE = frozenset({"the", "was", "were", "is", "are", "has", "had", "when", "that", "it", "to", "we"})
_OPTION = re.compile(r"^[ \t]*+option[ \t]++([\w-]+)", re.MULTILINE | re.IGNORECASE)
_LOOKS = re.compile(
    r"#|<|```|(?:text|glow|label|license|other|url|option)\s|\S+\s+(?:attributes|path|xml|lib)\s",
    re.IGNORECASE,
)
_TIE_ORDER = (5, 0, 1, 2, 3, 4)
_MOST_WORDS = 30
_LAYOUTS = {(True, False): Layout.EVEN_R, (True, True): Layout.ODD_R, (False, True): Layout.ODD_Q}


def count_statements(text: str) -> int:
    """How many lines can only be Text Mapper's, up to a number that settles the matter."""
    return sum(1 for _ in islice(_TELLING.finditer(text), 1_000))


def read_text_mapper(text: str, builder: MapBuilder) -> None:
    if square := _SQUARE.search(text):
        raise unreadable(
            f"This Text Mapper map has a square grid, as {quoted(square[0])} shows. Only hexes can be read."
        )
    options = {option.lower() for option in _OPTION.findall(text)}
    if layout := _LAYOUTS.get(("horizontal" in options, "swap-even-odd" in options)):
        builder.found.state_layout(layout)
    lines = text.split("\n")
    if (label := _LABEL.search(lines[-1])) and not label[2] and _STATEMENT.fullmatch(lines[-1].strip()):
        raise unreadable(f"The file is cut short: it ends inside a label, on line {len(lines)}.")
    other_levels: Counter[int] = Counter()
    for number, line in enumerate(map(str.strip, lines), start=1):
        if statement := _STATEMENT.fullmatch(line):
            at_most(statement[1].count("-"), 3 * MOST_STEPS, "steps of ways and rivers")
            points = [_point(point) for point in _NEXT_POINT.findall(statement[1])]
            if level := next((level for _, level in points if level), 0):
                other_levels[level] += 1
            else:
                _read_statement([cell for cell, _ in points], statement[2] or "", number, builder)
        elif line[:8].lower().split() == ["include"]:
            builder.found.includes.append(line[8:].strip()[: 10 * LONGEST_NAME])
        elif line and not _LOOKS.match(line):
            builder.found.skipped.add(f"{quoted(line)} is neither a hex nor a line.", number)
    for level, count in other_levels.items():
        builder.found.skipped.add(f"Only level 0 is read. Lines left out on level {level}: {count}.")


def _point(text: str) -> tuple[Cell, int]:
    packed = _PACKED.fullmatch(text)
    col, row, level = packed.groups("0") if packed else [*text.split("."), "0"][:3]
    return (int(col), int(row)), int(level)


def _read_statement(cells: list[Cell], rest: str, number: int, builder: MapBuilder) -> None:
    name, extras = _labels(rest)
    unlabelled = _LABELS.sub(" ", rest).partition("#")[0].split(maxsplit=_MOST_WORDS)[:_MOST_WORDS]
    reading = builder.words.read(*(word for word in unlabelled if not word.rstrip("%").isdigit()))
    if not all(map(in_range, cells)):
        builder.found.skipped.add("The hex numbers are too large.", number)
    elif len(cells) == 1 and sum(word in _PROSE for word in unlabelled) > reading.is_terrain:
        builder.found.skipped.add(f"{quoted(rest)} reads as a sentence, and not as a hex.", number)
    elif len(cells) == 1:
        for word in unlabelled if reading.line else ():
            if builder.words.read(word).line:
                message = (
                    f"The {quoted(word)} on a hex's line was left out. Draw it as `0101-0102 {word[:20]}`."
                )
                builder.found.skipped.add(message, number, cells[0])
        for extra in extras:
            builder.found.skipped.add(f"The extra text {quoted(extra)} was left out.", number, cells[0])
        builder.paint(cells[0], reading, number, on_top=True)
        builder.mark(cells[0], reading, name)
        builder.name(cells[0], name, number)
    elif reading.line:
        builder.chain(reading.line, _filled(builder.grid, cells), name)
    else:
        builder.found.skipped.add(f"A {quoted(reading.text)} line is not a way or a river.", number)


def _labels(rest: str) -> tuple[str, list[str]]:
    """The label, which is `name=` or else the first text with no tag or transform, and all other text."""
    found = list(islice(_LABELS.finditer(rest), _MOST_WORDS))
    named = [each for each in found if each["tag"] == "name"]
    bare = [each for each in found if not each["tag"] and not each["transform"]]
    label = next(iter(named[-1:] + bare), None)
    # The Obsidian port writes a linked label as `link|label`.
    name = unmarked(label["text"]).rpartition("|")[2] if label else ""
    return name, [each["text"] for each in found if each is not label]


def _filled(grid: Grid, points: Sequence[Cell]) -> Iterator[Cell]:
    """The hexes that Text Mapper draws a line through. It measures on the printed numbers."""
    cell = points[0]
    yield cell
    for col, row in points[1:]:
        while cell != (col, row):
            around = grid.neighbours(cell)
            gaps = [(col - across) ** 2 + (row - down) ** 2 for across, down in around]
            cell = around[min(_TIE_ORDER, key=gaps.__getitem__)]
            yield cell
