"""A key, read to be laid over a map that exists. It remembers what the file leaves unsaid."""

from dataclasses import dataclass

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Map
from hexmarch.maps.readers.file_limits import unreadable
from hexmarch.maps.readers.lines import Step
from hexmarch.maps.readers.models import ImportedMap, ImportOptions, ImportReport, MapFormat

_DRAWN = (MapFormat.TEXT_MAPPER, MapFormat.WORLDOGRAPHER, MapFormat.TILED)


@dataclass(frozen=True)
class KeyLayer:
    source: Map
    """Its hexes and territories."""
    steps: list[Step]
    with_terrain: set[Cell]
    """The hexes whose terrain is neither blank nor unknown."""
    guessed_sizes: set[Cell]
    rated: set[str]
    """The territories whose danger it states."""
    report: ImportReport


def read_key(data: bytes, options: ImportOptions) -> KeyLayer:
    """`options.layout` is that of the map below."""
    from hexmarch.maps.readers.formats import read_file

    builder = read_file(data, options, as_key=True)
    if isinstance(builder, ImportedMap) or builder.found.format in _DRAWN:
        raise unreadable(
            "This is a map, not a key. A key is CSV, a workbook, Markdown, or a JSON or YAML list."
        )
    if builder.found.layout != options.layout:
        raise unreadable(
            f"The key states the layout {builder.found.layout}, but the map is {options.layout}."
        )
    source, steps = builder.hexes_alone(), builder.lines.steps(builder.grid)
    with_terrain = {cell for cell, reading in builder.terrain.items() if reading.is_terrain}
    report = builder.found.report(len(source.hexes))
    return KeyLayer(source, steps, with_terrain, builder.guessed_sizes, builder.regions.rated, report)
