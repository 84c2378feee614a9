"""Reads the XML inside a Worldographer .wxx file."""

from xml.etree.ElementTree import Element

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import MOST_HEXES
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.canvas import Canvas
from hexmarch.maps.readers.containers.xml import whole_number
from hexmarch.maps.readers.file_limits import at_most, quoted, unreadable
from hexmarch.maps.readers.overlays import Overlays, stock_name

_GM_ONLY_FIELD = 3


def read_worldographer(root: Element, builder: MapBuilder) -> None:
    orientation = root.get("hexOrientation", "").upper()
    if orientation == "SQUARE":
        raise unreadable("This Worldographer map has a square grid. Only maps of hexes can be read.")
    levels = root.findall("tiles")
    if root.tag != "map" or orientation not in ("COLUMNS", "ROWS") or not levels:
        raise unreadable("The XML is not a map of hexes from Worldographer (.wxx) or Tiled (.tmx).")
    tiles = next((each for each in levels if each.get("viewLevel") == root.get("lastViewLevel")), levels[0])
    for other in levels:
        if other is not tiles:
            level = quoted(other.get("viewLevel", ""))
            builder.found.skipped.add(f"The {level} level was left out. Save with it in view to import it.")

    numbering = next(root.iter("gridandnumbering"), root)
    first = whole_number(numbering, "numberFirstCol"), whole_number(numbering, "numberFirstRow")
    canvas = Canvas(orientation == "COLUMNS", first)
    builder.found.state_layout(canvas.layout)
    secret = _read_tiles(tiles, _terrain_names(root), canvas, builder)
    builder.hidden = secret
    Overlays(root, tiles.get("viewLevel"), canvas, secret, builder).read()


def _terrain_names(root: Element) -> dict[str, str]:
    fields = root.findtext("terrainmap", "").strip().split("\t")
    return {index.strip(): stock_name(name) for name, index in zip(fields[::2], fields[1::2], strict=False)}


def _read_tiles(tiles: Element, names: dict[str, str], canvas: Canvas, builder: MapBuilder) -> set[Cell]:
    """Returns the hexes that are for the GM only."""
    wide, high = whole_number(tiles, "tilesWide"), whole_number(tiles, "tilesHigh")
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
