"""Reading a map file or a key, in another process."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Protocol

from anyio import to_thread

from hexmarch.maps.faults import map_faults
from hexmarch.maps.grid import Layout
from hexmarch.maps.models import Map
from hexmarch.maps.readers import ImportedMap, ImportOptions, ImportReport, read_map
from hexmarch.maps.readers.key_layer import KeyLayer, read_key
from hexmarch.maps.readers.key_laying import map_with_key
from hexmarch.maps.readers.models import CoordinateSystem, FileName, TerrainWords
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, Request
from hexmarch.refusals import Code, Refusal, refuse_any
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.map_view import MapView
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.packing import pack_world, unpack_world


class ImportMap(ImportOptions):
    """Read a map file. Nothing is stored.

    It may be from Text Mapper, Worldographer, Tiled or Hexmarch, or a hex key as CSV, a workbook, Markdown, a zip
    of notes, JSON or YAML.
    """

    example = {"name": "Ashby Vale"}

    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """The file's bytes in Base64, in place of `text`."""


class KeyFile(FrozenModel):
    """A hex key: CSV, a workbook, Markdown, a zip of notes, JSON or YAML."""

    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """The file's bytes in Base64, in place of `text`."""
    file_name: FileName | None = None
    """The file's name, which gives the hex of a single note such as `0314 Oakby.md`."""
    coordinates: CoordinateSystem | None = None
    """How it numbers its hexes, as in `importMap`."""
    terrain_words: TerrainWords = ()
    """Words to add to the built-in table. They win over it."""


class AddKey(Request):
    """Lay a hex key over a map, such as one that `importMap` gave. Nothing is stored."""

    example = {
        "map": {"hexes": [{"col": 1, "row": 1, "terrain": "forest"}]},
        "hexKey": {"text": "Hex,Feature,Notes\n0101,Wolf den,Six wolves.\n"},
    }

    map: Map
    """The drawn map."""
    hex_key: KeyFile
    """The key. What it states wins, and the report lists each conflict."""


@dataclass(frozen=True)
class _Imported:
    """Stands for an `ImportedMap`."""

    document: bytes
    map: MapView
    report: ImportReport

    def to_json(self) -> bytes:
        return self.document


async def _import_map(_: Call, given: ImportMap | AddKey | LargeInput[ImportMap | AddKey]) -> _Imported:
    document, packed_map, report = await offload(_read, given)
    return _Imported(document, MapView(await to_thread.run_sync(unpack_world, packed_map), None), report)


def _read(given: ImportMap | AddKey | LargeInput[ImportMap | AddKey]) -> tuple[bytes, bytes, ImportReport]:
    """The reply as JSON, its map packed, and its report. Unpickling the hexes would hold up the worker."""
    request: ImportMap | AddKey = checked(given)
    if isinstance(request, AddKey):
        # Its terrains are checked against the rules when a game begins.
        refuse_any(map_faults(request.map, {hex_.terrain for hex_ in request.map.hexes}))
        imported = map_with_key(request.map, key_in(request.hex_key, request.map.layout))
    else:
        imported = read_map(bytes_of(request), request)
    return imported.to_json(), pack_world(World.of(imported.map)).content, imported.report


def key_in(file: KeyFile, layout: Layout) -> KeyLayer:
    options = ImportOptions(
        layout=layout,
        file_name=file.file_name,
        coordinates=file.coordinates,
        terrain_words=file.terrain_words,
    )
    return read_key(bytes_of(file, "hexKey."), options)


class _File(Protocol):
    @property
    def text(self) -> str | None: ...

    @property
    def base64(self) -> str | None: ...


def bytes_of(file: _File, prefix: str = "") -> bytes:
    if (file.text is None) == (file.base64 is None):
        message = "Give the file as either `text` or `base64`, and not both."
        raise Refusal(Code.INVALID_CHOICE, message, f"{prefix}text")
    try:
        return b64decode(file.base64) if file.base64 else (file.text or "").encode()
    except ValueError:
        raise Refusal(Code.UNREADABLE_MAP, "This is not Base64.", f"{prefix}base64") from None


def as_base64(body: bytes) -> dict[str, str]:
    return {"base64": b64encode(body).decode()}


_MAP_FILE = Upload(
    "application/octet-stream",
    ("text", "base64"),
    as_base64,
    '0101 grass village "Ashby"\n0102 forest\n0101-0102 road\n',
)

OPERATIONS = (
    Operation(
        Kind.MAKE,
        ImportMap,
        ImportedMap,
        _import_map,
        path="/v1/maps/import",
        upload=_MAP_FILE,
        large=True,
    ),
    Operation(Kind.MAKE, AddKey, ImportedMap, _import_map, path="/v1/maps/add-key", large=True),
)
