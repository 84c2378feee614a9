"""A campaign, which is what is stored and committed, and one party's game in it."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, Generic, Protocol, Self

import msgspec
from pydantic import Field
from typing_extensions import TypeVar

from hexmarch.engine.party import Party
from hexmarch.engine.ruleset import Ruleset
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, Season
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, OpenEnum

FIRST_PARTY = 1
"""Parties are numbered from here, in the order in which they were formed."""
MOST_PARTIES = 100


class Subsystem(StrEnum):
    """A part of the rules that a table can run by hand."""

    WEATHER = "WEATHER"
    NAVIGATION = "NAVIGATION"
    EVENTS = "EVENTS"
    SUPPLIES = "SUPPLIES"
    HEALTH = "HEALTH"


SUBSYSTEMS = OpenEnum(Subsystem)
AnySubsystem = Annotated[str, SUBSYSTEMS]
Skipped = Annotated[tuple[AnySubsystem, ...], Field(max_length=20)]


class Options(FrozenModel):
    """What the GM has set for every party."""

    season: Season
    skip: Skipped = ()
    fog: bool = False
    real_dice: bool = False
    player_dice: bool = True


class TurnHooks(Protocol):
    """The part of a `System` that a turn itself needs. The whole of it is declared in terms of turns."""

    @property
    def members_own_rolls(self) -> Collection[str]: ...

    def sight(self, game: Any) -> Iterable[Cell]: ...


R = TypeVar("R", bound=Ruleset)
P = TypeVar("P", bound=Party[Any])
S = TypeVar("S", bound=TurnHooks, default=Any)


class Campaign(msgspec.Struct, Generic[R, P, S], frozen=True, eq=False, kw_only=True):
    """One map, one set of rules, and the parties that travel there. An action gives a new one."""

    system: S
    rules: R
    world: World
    options: Options
    weather: Mapping[int, str]
    """The weather of each day for which it is on record. That of any other day follows from the dice."""
    planned_weather: Mapping[int, str] = {}
    """What the GM has chosen for days that are not on record. Their dice will give it."""
    dice_key: bytes
    parties: Mapping[int, P]
    seen: Mapping[int, SeenHexes]
    """What each party has seen."""

    def replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Game(Generic[R, P, S]):
    """A campaign as one of its parties plays it. It is read-only: an action works on a `Turn`."""

    __slots__ = ("_campaign", "_party_number")

    def __init__(self, campaign: Campaign[R, P, S], party_number: int = FIRST_PARTY) -> None:
        self._campaign, self._party_number = campaign, party_number

    @property
    def campaign(self) -> Campaign[R, P, S]:
        return self._campaign

    @property
    def party_number(self) -> int:
        return self._party_number

    @property
    def system(self) -> S:
        return self._campaign.system

    @property
    def rules(self) -> R:
        return self._campaign.rules

    @property
    def world(self) -> World:
        return self._campaign.world

    @property
    def options(self) -> Options:
        return self._campaign.options

    @property
    def party(self) -> P:
        return self._campaign.parties[self._party_number]

    @property
    def seen(self) -> SeenHexes:
        return self._campaign.seen[self._party_number]

    @property
    def season(self) -> Season:
        return self.options.season

    @property
    def place(self) -> Place:
        """What is underfoot."""
        return self.world.places[self.party.position]

    def is_covered(self, cell: Cell) -> bool:
        """Whether fog of war lies on the hex, or the map hides it, so that the party has to see it first."""
        return self.options.fog or self.world.is_hidden(cell)

    def runs(self, subsystem: str) -> bool:
        """False if the table runs it by hand."""
        return subsystem not in self.options.skip
