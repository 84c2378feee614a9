"""What one record of a key says about its hex."""

import re

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import SettlementKind
from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.containers.markdown import unmarked
from hexmarch.maps.readers.containers.sheets import Row, cell_text
from hexmarch.maps.readers.file_limits import quoted
from hexmarch.maps.readers.keys.columns import ColumnKind, Columns, parse_key
from hexmarch.maps.readers.lines import DIRECTIONS, RIVER
from hexmarch.maps.readers.words import Reading, plain, says_nothing

_YES = frozenset({"yes", "y", "x", "true", "1", "✓", "✔", "☑", "✅"})
_NO = frozenset({"no", "n", "false", "0"})
_LISTED = re.compile(r"\s*(?:[,;/>→&()]|\band\b|\bto\b)\s*")
_SIZE = re.compile(r"\b(?:city|metropolis|town|village|hamlet)\b", re.IGNORECASE)


class Fields:
    """The cells of a row that say something, by their kind."""

    def __init__(self, row: Row, columns: Columns) -> None:
        self.row, self.columns = row, columns

    def every(self, kind: ColumnKind) -> list[str]:
        if kind not in self.columns:
            return []
        texts = [cell_text(self.row, index) for index in self.columns[kind]]
        texts = texts if kind is ColumnKind.NOTE else list(map(unmarked, texts))
        return [text for text in texts if text and (kind is ColumnKind.HIDDEN or not says_nothing(text))]

    def first(self, kind: ColumnKind) -> str:
        return next(iter(self.every(kind)), "")


def read_record(cell: Cell, fields: Fields, header: Row, line: int | None, builder: MapBuilder) -> None:
    _read_place(cell, fields, line, builder)
    for region in fields.every(ColumnKind.REGION):
        builder.regions.name(cell, region, line)
    for danger in fields.every(ColumnKind.DANGER):
        if not builder.regions.rate(cell, danger, line):
            builder.note(cell, f"Danger: {danger}")
    for index in [*fields.columns.get(ColumnKind.ROAD, ()), *fields.columns.get(ColumnKind.RIVER, ())]:
        text = unmarked(cell_text(fields.row, index))
        if text and not says_nothing(text) and text.casefold() not in _NO:
            river = index in fields.columns.get(ColumnKind.RIVER, ())
            kind = RIVER if river else builder.words.read(header[index]).line or "ROAD"
            _read_line(cell, kind, text, builder)


def _read_line(cell: Cell, kind: str, text: str, builder: MapBuilder) -> None:
    """The text is `yes`, a name, a kind of way, directions, the hexes that it leads to, or several of these."""
    names, towards = [], list[Cell | str]()
    for part in filter(None, _LISTED.split(text[:500])):
        words = re.sub(r"(north|south) (?=east|west)", r"\1", plain(part)).split()
        reading = builder.words.read(part)
        if all(word in DIRECTIONS for word in words):
            towards += [DIRECTIONS[word] for word in words]
        elif all(len(word) in (3, 4) and word.isdigit() for word in words):
            towards += filter(None, map(parse_key, words))
        elif len(part) > 2 and (target := parse_key(part)):
            towards.append(target)
        elif len(words) == 1 and reading.crossing:
            builder.mark(cell, reading)
        elif part.casefold() not in _YES:
            kind = reading.line if reading.line and RIVER not in (kind, reading.line) else kind
            names += [] if len(words) == 1 and reading.line else [part]
    builder.lines.mark(cell, kind, " ".join(names), towards)


def _read_place(cell: Cell, fields: Fields, line: int | None, builder: MapBuilder) -> None:
    terrain = builder.words.read(" / ".join(fields.every(ColumnKind.TERRAIN)))
    builder.paint(cell, terrain, line)
    flags = [text.casefold() for text in fields.every(ColumnKind.HIDDEN)]
    flag = max(flags, key=lambda text: (text in _YES, text in _NO), default="")
    secrets = [text for text in fields.every(ColumnKind.HIDDEN) if text.casefold() not in _YES | _NO]
    for note in fields.every(ColumnKind.NOTE) + [text for text in secrets if not says_nothing(text)]:
        builder.note(cell, note)

    kind = builder.words.read(" / ".join(fields.every(ColumnKind.KIND)))
    if kind.text and not (kind.settlement or kind.site or kind.crossing):
        builder.found.skipped.add(
            f"{quoted(kind.text)} is no kind of settlement, site or crossing.", line, cell
        )
    settlements = [text for text in fields.every(ColumnKind.SETTLEMENT) if text.casefold() not in _NO]
    settlement = next(iter(settlements), "")
    names, features = fields.every(ColumnKind.NAME), fields.every(ColumnKind.FEATURE)
    names[:0] = [text for text in settlements if not _is_only_a_kind(text, builder)]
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
    cell: Cell, name: str, kind: Reading, terrain: Reading, fields: Fields, builder: MapBuilder
) -> SettlementKind:
    if stated := kind.settlement or terrain.settlement or builder.words.read(name).settlement:
        return stated
    builder.guessed_sizes.add(cell)
    hint = _SIZE.search(fields.first(ColumnKind.NOTE))
    size = (builder.words.read(hint[0]).settlement if hint else None) or SettlementKind.VILLAGE
    why = f"its description says {quoted(hint[0])}" if hint else "no size is given"
    builder.found.assumptions.add(f"{quoted(name)} is a {size.lower()}, because {why}.", cell=cell)
    return size
