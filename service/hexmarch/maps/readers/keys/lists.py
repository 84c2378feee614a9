"""A key in JSON or YAML: a list of hexes, a mapping from hex numbers, or a single hex."""

import re
from collections.abc import Iterator
from typing import Any

from hexmarch.maps.grid import Layout
from hexmarch.maps.readers.builder import MapBuilder
from hexmarch.maps.readers.containers.sheets import Pairs, Record, Sheet, sheet_of
from hexmarch.maps.readers.file_limits import DEEPEST, at_most, quoted
from hexmarch.maps.readers.keys.columns import ColumnKind, kind_of, parse_key
from hexmarch.maps.readers.models import CoordinateSystem

LOCATING = (ColumnKind.KEY, ColumnKind.ID, ColumnKind.COL, ColumnKind.ROW, ColumnKind.CUBE)
_WRAPPERS = ("properties", "data", "attributes", "fields", "offset", "axial", "cube", "pos")
_FIELD = re.compile(r"^[ \t]*+(?:- ++)*+[{\[]?[\"']?([\w .,#-]{1,40}?)[\"']? *+:(?: ++(\S?)|$)", re.MULTILINE)
_NOT_YAML = re.compile(r"^(?![\s#%\[\]{}]|---|\.\.\.|-(?: |$)|[^\s:,][^:\n]{0,60}:(?:\s|$)).", re.MULTILINE)


def is_yaml(text: str) -> bool:
    """Markdown lists are YAML too, so it takes a field that places a hex, or fields below a hex number."""
    sample = text[:20_000].rpartition("\n")[0] or text[:20_000]
    if _NOT_YAML.search(sample):
        return False
    fields = _FIELD.findall(sample)
    if any(kind_of(name) in LOCATING or name == "hexes" for name, _ in fields):
        return True
    return any(len(name) > 2 and parse_key(name) and value in ("", "{", "&") for name, value in fields)


def list_sheets(documents: list[Any], builder: MapBuilder) -> list[Sheet]:
    hexes = [each for each in documents if _is_hex(each)]
    sheets = [_sheet(hexes, builder)] if hexes else []
    for document in documents:
        if not _is_hex(document):
            sheets += _sheets_in(document, "", 0, builder)
    return sheets


def pairs_of(value: Any, heading: str = "", depth: int = 0) -> Pairs:
    """An object as headings and values, such as `settlement name` for a name within a settlement."""
    at_most(depth, DEEPEST, "levels of nesting")
    locating = kind_of(heading) in LOCATING or heading in _WRAPPERS
    if isinstance(value, dict):
        prefix = "" if locating or not heading else f"{heading[:60]} "
        return [pair for key, each in value.items() for pair in pairs_of(each, prefix + key, depth + 1)]
    if not isinstance(value, list):
        return [] if value is None else [(heading, str(value))]
    if locating and len(value) in (2, 3) and all(isinstance(each, str) for each in value):
        names = "qrs" if len(value) == 3 or heading == "axial" else "xy"
        return list(zip(names, value, strict=False))
    return [pair for each in value for pair in pairs_of(each, heading, depth + 1)]


def _is_hex(value: Any) -> bool:
    if not isinstance(value, dict) or isinstance(value.get("hexes"), list | dict):
        return False
    if any(isinstance(each, list) and each and _is_placed(each[0]) for each in value.values()):
        return False
    return _is_placed(value)


def _is_placed(value: Any) -> bool:
    return isinstance(value, dict) and any(kind_of(key) in LOCATING or key in _WRAPPERS[4:] for key in value)


def _sheets_in(value: Any, path: str, depth: int, builder: MapBuilder) -> Iterator[Sheet]:
    at_most(depth, DEEPEST, "levels of nesting")
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        yield _sheet(value, builder)
    elif isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        yield [Record(["" if each is None else str(each) for each in row]) for row in value]
    elif isinstance(value, dict) and (hexes := _mapped_hexes(value)):
        yield _sheet(hexes, builder)
    elif isinstance(value, dict):
        for key, each in value.items():
            if not (isinstance(each, str) and depth < 2 and _read_setting(key.casefold(), each, builder)):
                yield from _sheets_in(each, key, depth + 1, builder)
    elif value:
        builder.found.skipped.add(f"{quoted(path or str(value))} is not a list of hexes.")


def _mapped_hexes(mapping: dict[str, Any]) -> list[Any]:
    if 2 * sum(map(_is_hex, mapping.values())) > len(mapping) and not all(map(parse_key, mapping)):
        return list(mapping.values())
    if 2 * sum(len(key) > 2 and bool(parse_key(key)) for key in mapping) <= len(mapping):
        return []
    hexes = [(key, each if isinstance(each, dict) else {"terrain": each}) for key, each in mapping.items()]
    return [each if {"q", "x", "col"} & each.keys() else {"hex": key, **each} for key, each in hexes]


def _read_setting(key: str, text: str, builder: MapBuilder) -> bool:
    layout = text.upper().replace("-", "_")
    if key in ("name", "title"):
        builder.stated_name = builder.stated_name or " ".join(text.split())
    elif key == "layout" and layout in list(Layout):
        builder.found.state_layout(Layout(layout))
        # As in HexJSON, whose `q` and `r` are the column and row of that layout.
        builder.options = builder.options.replace(
            coordinates=builder.options.coordinates or CoordinateSystem.OFFSET
        )
    else:
        return False
    return True


def _sheet(hexes: list[Any], builder: MapBuilder) -> Sheet:
    def entry(value: Any) -> Pairs:
        if isinstance(value, dict) and len(value) == 1:
            (value,) = _mapped_hexes(value) or [value]
        return pairs_of(value)

    return sheet_of((entry(each), None, builder.found.source) for each in hexes)
