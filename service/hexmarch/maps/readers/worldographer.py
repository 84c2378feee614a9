"""Reads the XML inside a Worldographer .wxx file."""

import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import MOST_HEXES
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.canvas import Canvas
from hexmarch.maps.readers.file_limits import MOST_ATTRIBUTES, MOST_TAGS, at_most, unreadable
from hexmarch.maps.readers.findings import quoted
from hexmarch.maps.readers.overlays import Overlays, stock_name

_GM_ONLY_FIELD = 3
# A parser copies a namespace into each name that uses it, so a long one expands as an entity does.
_LONG_NAMESPACE = re.compile(r"""xmlns(?::[^\s=:]*+)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")


def read_worldographer(text: str, builder: MapBuilder) -> None:
    root = _parsed(text)
    orientation = root.get("hexOrientation", "").upper()
    if orientation == "SQUARE":
        raise unreadable("This Worldographer map has a square grid. Only maps of hexes can be read.")
    levels = root.findall("tiles")
    if root.tag != "map" or orientation not in ("COLUMNS", "ROWS") or not levels:
        raise unreadable("The XML is not a Worldographer map of hexes. Save it in Worldographer as .wxx.")
    tiles = next((each for each in levels if each.get("viewLevel") == root.get("lastViewLevel")), levels[0])
    for other in levels:
        if other is not tiles:
            level = quoted(other.get("viewLevel", ""))
            builder.found.skipped.add(f"The {level} level was left out. Save with it in view to import it.")

    numbering = next(root.iter("gridandnumbering"), root)
    first = _whole(numbering, "numberFirstCol"), _whole(numbering, "numberFirstRow")
    canvas = Canvas(orientation == "COLUMNS", first)
    builder.found.state_layout(canvas.layout)
    secret = _read_tiles(tiles, _terrain_names(root), canvas, builder)
    builder.hidden = secret
    Overlays(root, tiles.get("viewLevel"), canvas, secret, builder).read()


def _parsed(text: str) -> Element:
    at_most(text.count("<"), MOST_TAGS, "XML tags")
    at_most(text.count("="), MOST_ATTRIBUTES, "XML attributes")
    if _LONG_NAMESPACE.search(text):
        raise unreadable("The XML has a long namespace, which no Worldographer map has.")
    try:
        return fromstring(text, forbid_dtd=True)
    except DefusedXmlException as error:
        raise unreadable("The XML has a DOCTYPE or entities, which no Worldographer map has.") from error
    except ParseError as error:
        raise unreadable(f"The XML is cut short or damaged: {error}.") from error


def _whole(element: Element, attribute: str) -> int:
    try:
        return int(text := element.get(attribute, "0"))
    except ValueError as error:
        raise unreadable(f"{attribute} is {quoted(text)}, which is not a whole number.") from error


def _terrain_names(root: Element) -> dict[str, str]:
    fields = root.findtext("terrainmap", "").strip().split("\t")
    return {index.strip(): stock_name(name) for name, index in zip(fields[::2], fields[1::2], strict=False)}


def _read_tiles(tiles: Element, names: dict[str, str], canvas: Canvas, builder: MapBuilder) -> set[Cell]:
    """Returns the hexes that are for the GM only."""
    wide, high = _whole(tiles, "tilesWide"), _whole(tiles, "tilesHigh")
    at_most(wide * high, MOST_HEXES, "hexes")
    if not in_range(canvas.printed(0, 0)) or not in_range(canvas.printed(wide, high)):
        raise unreadable("The hex numbers are too large.")
    columns = tiles.findall("tilerow")  # Each is a column, whatever its name.
    if len(columns) != wide:
        raise unreadable(f"The map is damaged: it has {len(columns)} columns of hexes, and not {wide}.")
    secret = set()
    for col, column in enumerate(columns):
        lines = (column.text or "").strip().split("\n", high)
        if len(lines) != high:
            raise unreadable(f"The map is damaged: column {col + 1} does not have {high} hexes.")
        for row, line in enumerate(lines):
            index, *fields = line.strip().split("\t", _GM_ONLY_FIELD + 1)
            cell = canvas.printed(col, row)
            builder.paint(cell, builder.words.read(names.get(index) or f"Unlisted {index}"))
            if fields[_GM_ONLY_FIELD - 1 : _GM_ONLY_FIELD] in (["1"], ["true"]):
                secret.add(cell)
    return secret
