"""What an import is told, and what it tells."""

import re
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.maps.grid import Layout
from hexmarch.maps.models import Crossing, Hex, Map
from hexmarch.models import FrozenModel, Key, Name, Request


class MapFormat(StrEnum):
    """A kind of map file. `HEX_KEY` is CSV or TSV, `NOTES` a zip of notes, and `LIST` a key in JSON or YAML."""

    TEXT_MAPPER = "TEXT_MAPPER"
    WORLDOGRAPHER = "WORLDOGRAPHER"
    HEX_KEY = "HEX_KEY"
    JSON = "JSON"
    MARKDOWN = "MARKDOWN"
    NOTES = "NOTES"
    WORKBOOK = "WORKBOOK"
    LIST = "LIST"
    TILED = "TILED"


class CoordinateSystem(StrEnum):
    """How a key numbers its hexes: by column and row, or along two axes that are 60 degrees apart."""

    OFFSET = "OFFSET"
    AXIAL = "AXIAL"


class TerrainWord(FrozenModel):
    """What a word on the GM's map means."""

    word: Name
    """A word or phrase, such as `sludge forest`. Letter case and punctuation do not matter."""
    terrain: Key
    """The terrain that it stands for."""


FileName = Annotated[str, Field(max_length=1_000)]
TerrainWords = Annotated[tuple[TerrainWord, ...], Field(max_length=500)]


class ImportOptions(Request):
    """What a file does not say about itself."""

    name: Name | None = None
    """What to call the map. Without it, the name that the file states, or else `fileName`."""
    file_name: FileName | None = None
    """The file's name, such as `Ashby Vale.csv`. It names the map, and nothing is opened by it."""
    layout: Layout | None = None
    """The layout of a file that does not state one. Without it, `EVEN_Q`."""
    coordinates: CoordinateSystem | None = None
    """How a key numbers its hexes. Without it, `OFFSET`, but `AXIAL` for a `q` and `r` that fill no rectangle."""
    terrain_words: TerrainWords = ()
    """Words to add to the built-in table. They win over it."""
    default_terrain: Key = "grassland"
    """The terrain of a hex whose own is blank or unknown."""

    @property
    def file_stem(self) -> str:
        """The file's name without its folders and endings."""
        name = re.split(r"[/\\]", self.file_name or "")[-1]
        return " ".join(re.sub(r"(?i)(?<=.)(\.[a-z]\w{0,7})?(\.gz)?$", "", name, count=1).split())[:200]


class WordCount(FrozenModel):
    """Words of the file, and the terrain of the hexes that bear them."""

    word: str
    """As the file has it, or `(blank)` for hexes that name no terrain."""
    count: int
    """How many hexes."""
    terrain: Key
    """What those hexes became."""


class Remark(FrozenModel):
    """Something to check in the file."""

    message: str
    """What was found, and what was done about it."""
    line: int | None = None
    """The line of a text file or the row of a sheet, counted from 1."""
    hex: Hex | None = None
    """The hex concerned."""
    source: str | None = None
    """The sheet of a workbook, or the file in a zip."""


class AddedCrossing(FrozenModel):
    """A crossing that the file does not mark, put where a way crosses a river."""

    hex: Hex
    """Where it is."""
    crossing: Crossing
    """A bridge for a road or at a settlement, and otherwise a ford."""


class CutOff(FrozenModel):
    """A place that a party cannot walk to from the largest part of the map."""

    hex: Hex
    """One of its hexes: a settlement, if it has any."""
    hexes: int
    """How many hexes it has."""
    names: tuple[str, ...]
    """Up to 20 of the names in it."""
    reason: str
    """What is in the way."""


class ImportReport(FrozenModel):
    """All that was guessed, changed or left out. Each list stops at 1,000 entries."""

    format: MapFormat
    """What the file was read as."""
    layout: Layout
    """The layout of the map."""
    layout_assumed: bool
    """Neither the file nor the options stated the layout."""
    hexes: int
    """How many hexes were read."""
    terrains: tuple[WordCount, ...]
    """Each description of terrain in the file, most common first."""
    unknown_words: tuple[WordCount, ...]
    """Words that the table does not know, wholly or in part, most common first."""
    conflicts: tuple[Remark, ...]
    """Where the file contradicts itself or the options."""
    skipped: tuple[Remark, ...]
    """Rows, columns, lines and drawings that were left out."""
    includes: tuple[str, ...]
    """Files and URLs that the file names. None was opened."""
    assumptions: tuple[Remark, ...]
    """Other guesses, such as the size of a settlement."""
    added_crossings: tuple[AddedCrossing, ...]
    """Bridges and fords that were added."""
    cut_off: tuple[CutOff, ...]
    """Places out of reach on foot where mountains and water are entered only along a way."""
    unlisted: int
    """How many entries did not fit in these lists."""


class KeyChange(FrozenModel):
    """One thing that a key changes on a map."""

    hex: Hex | None
    """Where. Null for a territory."""
    what: str
    """`hex`, `terrain`, `name`, `settlement`, `crossing`, `territory`, `note`, `site`, `way`, `river` or `danger`."""
    before: str | None
    """What was there, if anything, cut to 300 characters."""
    after: str | None
    """What takes its place, likewise."""


class ImportedMap(FrozenModel):
    """A map read from a file."""

    map: Map
    """The map, ready for a new session."""
    report: ImportReport
    """What to check."""
