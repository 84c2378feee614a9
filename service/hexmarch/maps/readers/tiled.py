"""Reads a hexagonal map from Tiled, as XML (.tmx) or JSON (.tmj)."""

import struct
import zlib
from base64 import b64decode
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from math import dist
from pathlib import PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from hexmarch.maps.grid import Cell, Layout
from hexmarch.maps.readers.builder import MapBuilder, in_range
from hexmarch.maps.readers.containers.sheets import Budget
from hexmarch.maps.readers.file_limits import DEEPEST, LONGEST_NAME, at_most, quoted, unreadable
from hexmarch.maps.readers.words import Reading

_TILE_ID = 0x0FFFFFFF
"""The bits above say how the tile is flipped or turned."""
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
_SHAPES = ("polyline", "polygon")


class _Property(msgspec.Struct):
    name: str = ""
    value: Any = ""


class _Part(msgspec.Struct, rename={"class_": "class"}):
    """A map, tileset, tile, layer, chunk or object, which have most of their fields in common."""

    name: str = ""
    type: str = ""
    class_: str = ""
    id: int = 0
    gid: int = 0
    firstgid: int = 1
    source: str = ""
    image: str = ""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    tilewidth: float = 0
    tileheight: float = 0
    hexsidelength: float = 0
    orientation: str = ""
    staggeraxis: str = "y"
    staggerindex: str = "odd"
    visible: bool = True
    compression: str = ""
    encoding: str = ""
    data: str | list[int] = ""
    polyline: Any = None
    polygon: Any = None
    properties: list[_Property] = []
    tilesets: list["_Part"] = []
    tiles: list["_Part"] = []
    layers: list["_Part"] = []
    chunks: list["_Part"] = []
    objects: list["_Part"] = []

    def told(self, *names: str) -> str:
        return next((str(each.value) for each in self.properties if each.name.casefold() in names), "")


def as_json(element: Element, depth: int = 0) -> dict[str, Any]:
    """The XML form in the shape of the JSON form."""
    at_most(depth, DEEPEST, "levels of nesting")
    part: dict[str, Any] = {
        **element.attrib,
        **({"type": _LAYERS[element.tag]} if element.tag in _LAYERS else {}),
    }
    for child in element:
        if name := "layers" if child.tag in _LAYERS else _LISTS.get(child.tag):
            if isinstance(items := part.setdefault(name, []), list):
                items.append(as_json(child, depth + 1))
        elif child.tag == "data":
            part |= as_json(child, depth + 1)
        elif child.tag == "properties":
            part["properties"] = [{"value": each.text or "", **each.attrib} for each in child]
        elif child.tag == "image" or child.tag in _SHAPES:
            part[child.tag] = child.get("source", child.tag)
    return part | {"data": element.text or ""} if element.tag in ("data", "chunk") else part


def read_tiled(document: Any, builder: MapBuilder) -> None:
    try:
        root = msgspec.convert(document, _Part, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise unreadable(f"The Tiled map is damaged: {error}.") from error
    if root.orientation != "hexagonal":
        raise unreadable(f"This Tiled map is {quoted(root.orientation)}. Only a hexagonal one can be read.")
    layout = f"{root.staggerindex}_{({'x': 'Q', 'y': 'R'}).get(root.staggeraxis)}".upper()
    if layout not in list(Layout):
        raise unreadable("The Tiled map is damaged: it staggers neither odd nor even, along neither x nor y.")
    builder.found.state_layout(Layout(layout))
    builder.found.includes += [each.source[: 10 * LONGEST_NAME] for each in root.tilesets if each.source]
    reader = _Reader(root, builder)
    layers = list(_flattened(root.layers, True))
    for layer, visible in layers:
        if layer.type == "tilelayer" and visible:
            reader.read_tiles(layer)
        elif layer.type != "objectgroup":
            what = "layer" if visible else "hidden layer"
            builder.found.skipped.add(f"The {what} {quoted(layer.name)} was left out.")
    for layer, visible in layers:
        for thing in layer.objects:
            reader.read_object(thing, visible and thing.visible)


def _flattened(layers: list[_Part], visible: bool) -> Iterator[tuple[_Part, bool]]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, visible and layer.visible)
        else:
            yield layer, visible and layer.visible


class _Reader:
    def __init__(self, root: _Part, builder: MapBuilder) -> None:
        self._root, self._builder, self._budget = root, builder, Budget()
        self._tilesets = sorted(root.tilesets, key=lambda each: each.firstgid)
        self._tiles = {each.firstgid + tile.id: tile for each in root.tilesets for tile in each.tiles}
        self._reading = cache(self._read_tile)

    def read_tiles(self, layer: _Part) -> None:
        for chunk in layer.chunks or [layer]:
            if not all(abs(number) < 1e6 for number in (chunk.x, chunk.y, chunk.width, chunk.height)):
                raise unreadable("The hex numbers are too large.")
            width, height = max(0, int(chunk.width)), max(0, int(chunk.height))
            self._budget.spend(cells=width * height)
            for index, gid in enumerate(_tile_ids(layer, chunk, width * height)):
                if gid & _TILE_ID:
                    self._place((int(chunk.x) + index % width, int(chunk.y) + index // width), gid & _TILE_ID)

    def read_object(self, thing: _Part, visible: bool) -> None:
        builder, kind = self._builder, thing.type or thing.class_
        reading = self._reading(thing.gid & _TILE_ID) if thing.gid and not kind else builder.words.read(kind)
        # A tile's point is at its foot, and any other object's at its top.
        cell = self._cell_at(thing.x + thing.width / 2, thing.y + thing.height / (-2 if thing.gid else 2))
        name = thing.name or reading.text
        if thing.polyline or thing.polygon or cell is None or not name:
            builder.found.skipped.add(
                f"The object {quoted(name or str(thing.id))} is not a named place on a hex."
            )
            return
        builder.note(cell, thing.told("note", "notes", "description"))
        if not visible or thing.told("hidden", "secret").casefold() == "true":
            builder.site(cell, name, reading.site, hidden=True)
        elif reading.settlement or reading.crossing:
            builder.mark(cell, reading, thing.name)
            builder.name(cell, thing.name)
        else:
            builder.site(cell, name, reading.site)

    def _place(self, cell: Cell, gid: int) -> None:
        if not in_range(cell):
            raise unreadable("The hex numbers are too large.")
        reading = self._reading(gid)
        if reading.line:
            self._builder.lines.mark(cell, reading.line)
        if not (reading.line and cell in self._builder.terrain):
            self._builder.paint(cell, reading, on_top=True)
        self._builder.mark(cell, reading)

    def _read_tile(self, gid: int) -> Reading:
        tile = self._tiles.get(gid) or _Part()
        name = (
            tile.told("terrain", "biome", "name")
            or tile.type
            or tile.class_
            or PureWindowsPath(tile.image).stem
        )
        if not name:
            place = bisect_right(self._tilesets, gid, key=lambda each: each.firstgid)
            tileset = self._tilesets[place - 1] if place else _Part()
            name = f"Tile {gid - tileset.firstgid}" + (f" of set {place}" if place > 1 else "")
            message = f"{name} has no class. Give it one and embed the tileset, or name it in `terrainWords`."
            self._builder.found.assumptions.add(message)
        return self._builder.words.read(name)

    def _cell_at(self, x: float, y: float) -> Cell | None:
        root, grid = self._root, self._builder.grid
        point, size = [x, y], [root.tilewidth, root.tileheight]
        axis = 0 if grid.flat_topped else 1
        pitch = list(size)
        pitch[axis] = (size[axis] + root.hexsidelength) / 2
        if not all(1 <= each < 1e9 for each in pitch) or not all(abs(each) < 1e9 for each in point):
            return None

        def gap(cell: Cell) -> float:
            centre = [cell[at] * pitch[at] + size[at] / 2 for at in (0, 1)]
            centre[1 - axis] += size[1 - axis] / 2 * (cell[axis] % 2 == (root.staggerindex == "odd"))
            return dist(centre, point)

        near = int(x // pitch[0]), int(y // pitch[1])
        cell = min(((near[0] + across, near[1] + down) for across in (-1, 0) for down in (-1, 0)), key=gap)
        return cell if cell in self._builder.terrain else None


def _tile_ids(layer: _Part, chunk: _Part, count: int) -> Sequence[int]:
    if layer.compression not in ("", "zlib", "gzip"):
        raise unreadable(
            f"The layer is packed with {quoted(layer.compression)}. Set the map's layer format to CSV."
        )
    ids: Sequence[int]
    try:
        if isinstance(chunk.data, list) or not layer.encoding:
            ids = chunk.data if isinstance(chunk.data, list) else [tile.gid for tile in chunk.tiles]
        elif layer.encoding == "csv":
            ids = [int(text) for text in chunk.data.split(",", count)] if chunk.data.strip() else []
        else:
            packed = b64decode(chunk.data)
            raw = (
                zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 1)
                if layer.compression
                else packed
            )
            ids = struct.unpack(f"<{count}I", raw)
    except (ValueError, zlib.error, struct.error) as error:
        raise unreadable(f"The tiles of the layer {quoted(layer.name)} are damaged.") from error
    if len(ids) != count:
        raise unreadable(f"The layer {quoted(layer.name)} has {len(ids)} tiles, and not {count}.")
    return ids
