"""A map as clients write and read it."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from hexmarch.maps.grid import Cell, Layout
from hexmarch.metadata import Metadata
from hexmarch.models import FrozenModel, Id, Key, Name, Prose

MOST_HEXES = 250_000
MOST_SITES = 100
MOST_CHAINS = 20_000
MOST_TERRITORIES = 1_000
FARTHEST = 99_999
_ANNOTATIONS = ("label", "note")

Coordinate = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
SiteId = Annotated[Id, Field(pattern=r"^-?[0-9]{1,5}_-?[0-9]{1,5}_[0-9a-f]{12}$")]
_DICE = r"([1-9]|1[0-9]|20)?d([1-9][0-9]{0,2}|1000)"
DICE_SUM_PATTERN = rf"{_DICE}(\+{_DICE})?([+-][0-9]{{1,3}})?"
NUMBER_PATTERN = rf"^([1-9][0-9]{{0,3}}|{DICE_SUM_PATTERN}(x[1-9][0-9]{{0,2}})?)$"
NumberDice = Annotated[str, Field(pattern=NUMBER_PATTERN)]
Fame = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class Season(StrEnum):
    """A season of the year."""

    SPRING = "SPRING"
    SUMMER = "SUMMER"
    FALL = "FALL"
    WINTER = "WINTER"


class Crossing(StrEnum):
    """A free way over the rivers of a hex."""

    FORD = "FORD"
    BRIDGE = "BRIDGE"


class WayKind(StrEnum):
    """A kind of way, from best to worst."""

    ROAD = "ROAD"
    TRAIL = "TRAIL"
    PATH = "PATH"


class SettlementKind(StrEnum):
    """The size of a settlement."""

    VILLAGE = "VILLAGE"
    TOWN = "TOWN"
    CITY = "CITY"


class EncounterKind(StrEnum):
    """The sorts of creature that a party can meet, and a HAZARD such as a rockfall."""

    MONSTER = "MONSTER"
    ENEMY = "ENEMY"
    AUTHORITY = "AUTHORITY"
    TRAVELLER = "TRAVELLER"
    HAZARD = "HAZARD"


class Hex(FrozenModel):
    """A hex, by the numbers printed on the map."""

    col: Coordinate
    """The column."""
    row: Coordinate
    """The row."""

    @staticmethod
    @lru_cache(maxsize=4096)
    def at(cell: Cell) -> "Hex":
        return Hex(col=cell[0], row=cell[1])

    @property
    def cell(self) -> Cell:
        return self.col, self.row


class Settlement(FrozenModel):
    """A village, town or city."""

    kind: SettlementKind
    """Its size."""
    supplies: bool = True
    """Whether it can supply a party."""
    safe: bool = False
    """Marks a village as safe from events. Towns and cities need no mark."""
    known_from: Fame | None = None
    """The least fame at which a member is recognised here, where a rule asks. The territory's if left out."""


class Oasis(FrozenModel):
    """A watering place."""

    days: Annotated[int, Field(ge=0, le=365)]
    """The days of supplies that a party takes away from it."""


class Site(FrozenModel):
    """A ruin, lair, quest marker or other point of interest."""

    id: SiteId | None = None
    """Given by the game, for as long as the site stays in its hex. Send it back to keep it through a renaming."""
    name: Name
    """What it is called."""
    kind: Key = "site"
    """Any word for what it is, such as `ruin` or `quest`. No search finds a hidden `label` or `note`."""
    hidden: bool = False
    """Players do not see a hidden site until it is found."""
    note: Prose | None = None
    """For the GM only."""
    metadata: Metadata | None = None
    """Your own data, up to 2,000 bytes of JSON. Players get it with the site."""
    cleared: bool = False
    """Whether a party has dealt with it."""

    @property
    def findable(self) -> bool:
        return self.hidden and self.kind not in _ANNOTATIONS

    @property
    def draws_attention(self) -> bool:
        return not (self.hidden or self.cleared or self.kind in _ANNOTATIONS)


class Place(FrozenModel):
    """What a hex holds."""

    terrain: Key
    """A terrain of the ruleset, such as `forest`."""
    name: Name | None = None
    """The name of the hex or its settlement."""
    territory: Key | None = None
    """The key of the territory that it lies in."""
    crossing: Crossing | None = None
    """A ford or bridge."""
    settlement: Settlement | None = None
    """The settlement here."""
    oasis: Oasis | None = None
    """The oasis here."""
    sites: Annotated[tuple[Site, ...], Field(max_length=MOST_SITES)] = ()
    """Points of interest."""
    note: Prose | None = None
    """For the GM only."""
    hidden: bool = False
    """Players know nothing of a hidden hex until the party sees it, even without fog of war."""
    stop: bool = False
    """For the GM only: travel stops whenever a party enters this hex."""


# msgspec puts positional fields first, so `col` and `row` lead in JSON, the contracts and lists of faults.
class MapHex(Place, kw_only=False):
    """A hex and what it holds."""

    col: Coordinate
    """The column."""
    row: Coordinate
    """The row."""

    @property
    def cell(self) -> Cell:
        return self.col, self.row


class Chain(FrozenModel):
    """A line across the map."""

    id: Id | None = None
    """Given by the game if it is left out or taken. A stretch that players see amid unseen hexes has its own."""
    hexes: Annotated[tuple[Hex, ...], Field(max_length=MOST_HEXES)]
    """The hexes in order, each touching the one before. They may run off the map."""
    name: Name | None = None
    """What it is called."""


class Way(Chain):
    """A road, trail or path. Through a mountain it is a pass."""

    kind: WayKind
    """How good it is."""


class River(Chain):
    """A river, which flows through its hexes in their order, and parts them into banks."""


class EncounterEntry(FrozenModel):
    """A row of an encounter table."""

    kind: EncounterKind
    """Who is met."""
    name: Name
    """What the table is told."""
    weight: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many faces of the table's die give this row."""
    number: Annotated[int, Field(ge=1, le=1000)] = 1
    """The most that appear: their number is one die with this many sides."""
    number_dice: NumberDice | None = None
    """In place of `number`: how many appear, such as `2d6+1`, `1d6x10` or `3`."""
    metadata: Metadata | None = None
    """Your own data, up to 2,000 bytes of JSON. An Encounter from this row has it, for players too."""


class Territory(FrozenModel):
    """A region with one level of danger and one climate."""

    key: Key
    """What hexes name it by."""
    name: Name
    """What it is called."""
    danger_level: Annotated[int, Field(ge=0, le=10)] = 0
    """The threat of monsters, from 0 to 10."""
    harsh_in: Annotated[tuple[Season, ...], Field(max_length=4)] = ()
    """Seasons in which its climate is always harsh."""
    harsh_in_storms: Annotated[tuple[Season, ...], Field(max_length=4)] = ()
    """Seasons in which its climate is harsh during a storm."""
    encounters: Annotated[tuple[EncounterEntry, ...], Field(max_length=200)] = ()
    """Its own encounter table, for the GM only. It replaces the ruleset's rows of each kind that it lists."""
    encounters_alone: bool = False
    """For the GM only: `encounters`, if it has any, replaces all of the ruleset's rows."""
    known_from: Fame | None = None
    """The least fame at which a member is recognised here, where a rule asks."""


Ways = Annotated[tuple[Way, ...], Field(max_length=MOST_CHAINS)]
Rivers = Annotated[tuple[River, ...], Field(max_length=MOST_CHAINS)]
Territories = Annotated[tuple[Territory, ...], Field(max_length=MOST_TERRITORIES)]


class Map(FrozenModel):
    """A hex map. It may have gaps and ragged edges."""

    name: Name = "Unnamed map"
    """What it is called."""
    layout: Layout = Layout.EVEN_Q
    """How its columns or rows are staggered."""
    hexes: Annotated[tuple[MapHex, ...], Field(max_length=MOST_HEXES)]
    """Every hex, once."""
    ways: Ways = ()
    """Roads, trails and paths."""
    rivers: Rivers = ()
    """Rivers."""
    territories: Territories = ()
    """The regions that hexes may name."""
