"""Reading a map file, in another process."""

from base64 import b64decode, b64encode
from dataclasses import dataclass

from anyio import to_thread

from hexmarch.maps.readers import ImportedMap, ImportOptions, ImportReport, read_map
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.map_view import MapView
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation, Upload
from hexmarch.sessions.packing import pack_world, unpack_world


class ImportMap(ImportOptions):
    """Read a Text Mapper, Worldographer, CSV, TSV or Hexmarch JSON map. Nothing is stored."""

    example = {"name": "Ashby Vale"}

    text: str | None = None
    """The file, if it is text."""
    base64: str | None = None
    """The file's bytes in Base64, in place of `text`."""


@dataclass(frozen=True)
class _Imported:
    """Stands for an `ImportedMap`."""

    document: bytes
    map: MapView
    report: ImportReport

    def to_json(self) -> bytes:
        return self.document


async def _import_map(_: Call, given: ImportMap | LargeInput[ImportMap]) -> _Imported:
    document, packed_map, report = await offload(_read, given)
    return _Imported(document, MapView(await to_thread.run_sync(unpack_world, packed_map), None), report)


def _read(given: ImportMap | LargeInput[ImportMap]) -> tuple[bytes, bytes, ImportReport]:
    """The reply as JSON, its map packed, and its report. Unpickling the hexes would hold up the worker."""
    request = checked(given)
    if (request.text is None) == (request.base64 is None):
        raise Refusal(
            Code.INVALID_CHOICE, "Give the file as either `text` or `base64`, and not both.", "text"
        )
    try:
        data = b64decode(request.base64) if request.base64 else (request.text or "").encode()
    except ValueError:
        raise Refusal(Code.UNREADABLE_MAP, "This is not Base64.", "base64") from None
    imported = read_map(data, request)
    return imported.to_json(), pack_world(World.of(imported.map)).content, imported.report


def _as_base64(body: bytes) -> dict[str, str]:
    return {"base64": b64encode(body).decode()}


_MAP_FILE = Upload(
    "application/octet-stream",
    ("text", "base64"),
    _as_base64,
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
)
