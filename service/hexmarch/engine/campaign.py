"""A campaign, which is what is stored and committed, and one party's game in it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any, Generic, Protocol, Self

import msgspec
from pydantic import Field
from typing_extensions import TypeVar

from hexmarch.engine.assets import Asset, LeftAsset
from hexmarch.engine.calendar import Calendar, GameDate, Phase
from hexmarch.engine.happening import Happening
from hexmarch.engine.party import Party
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.table_models import GmTable
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, Season
from hexmarch.maps.seen import NO_HEXES, SeenHexes, union
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, Name, OpenEnum
from hexmarch.refusals import Code, Refusal, refuse_repeats

FIRST_PARTY = 1
"""Parties are numbered from here, in the order in which they were formed."""
MOST_PARTIES = 100
MOST_EVER_FORMED = 5_000
MOST_CHARACTERS = 1_000


class Subsystem(StrEnum):
    """A part of the rules that a table can run by hand. DISCOVERY is stopping travel at sites and marked hexes."""

    WEATHER = "WEATHER"
    NAVIGATION = "NAVIGATION"
    EVENTS = "EVENTS"
    SUPPLIES = "SUPPLIES"
    HEALTH = "HEALTH"
    DISCOVERY = "DISCOVERY"


SUBSYSTEMS = OpenEnum(Subsystem)
AnySubsystem = Annotated[str, SUBSYSTEMS]
Skipped = Annotated[tuple[AnySubsystem, ...], Field(max_length=20)]


class Options(FrozenModel):
    """What the GM has set for every party."""

    season: Season
    """It holds only while there is no calendar."""
    calendar: Calendar | None = None
    skip: Skipped = ()
    fog: bool = False
    real_dice: bool = False
    player_dice: bool = True


class Ending(StrEnum):
    """How a party ended. UNDONE: the action that formed it was taken back."""

    MERGED = "MERGED"
    DISBANDED = "DISBANDED"
    UNDONE = "UNDONE"


class FormerParty(FrozenModel):
    """What is kept of a party that has ended, beside its journal."""

    name: Name
    ending: Ending
    merged_into: Annotated[int, Field(ge=FIRST_PARTY, le=MOST_EVER_FORMED)] | None = None


class TurnHooks(Protocol):
    """The part of a `System` that a turn itself needs. The whole of it is declared in terms of turns."""

    @property
    def members_own_rolls(self) -> Collection[str]: ...

    def sight(self, game: Any) -> Iterable[Cell]: ...

    def status(self, game: Any) -> Any: ...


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
    happenings: tuple[Happening, ...] = ()
    dice_key: bytes
    parties: Mapping[int, P]
    seen: Mapping[int, SeenHexes]
    """What each party has seen."""
    visited: Mapping[int, SeenHexes] = {}
    """Where each has been, if it has ever moved."""
    map_groups: tuple[tuple[int, ...], ...] = ()
    """Each is some parties that always share their maps."""
    bench: Mapping[str, Any] = {}
    """The characters who are in no party, by id."""
    former: Mapping[int, FormerParty] = {}
    tables: Mapping[str, GmTable] = {}
    """The GM's own, in the order of their keys."""
    left_assets: Mapping[str, LeftAsset] = {}
    """The assets that are with no party, by id."""
    known_status: tuple[int, Any] | None = None
    """The number and status of the party whose turn left it so. That saves working the status out again."""

    def replace(self, known_status: tuple[int, Any] | None = None, **changes: Any) -> Self:
        return msgspec.structs.replace(self, known_status=known_status, **changes)

    def name_of(self, number: int) -> str:
        named = self.parties.get(number) or self.former[number]
        return named.name or f"Party {number}"

    def how_it_ended(self, number: int) -> str:
        former = self.former[number]
        if former.merged_into:
            return f"{former.name} has merged into {self.name_of(former.merged_into)}."
        return f"{former.name} has been {former.ending.lower()}."

    def assets(self) -> Iterator[tuple[Asset, int | None]]:
        """Every asset, with the number of its party unless it has been left."""
        for number, party in self.parties.items():
            yield from ((asset, number) for asset in party.assets)
        yield from ((left.asset, None) for left in self.left_assets.values())

    def roster(self) -> Iterator[tuple[Any, int | None]]:
        """Every character, with the number of their party unless they are on the bench."""
        for number, party in self.parties.items():
            yield from ((member, number) for member in party.members)
        yield from ((self.bench[key], None) for key in sorted(self.bench))


class Game(Generic[R, P, S]):
    """A campaign as one of its parties plays it. It is read-only: an action works on a `Turn`."""

    __slots__ = (
        "_campaign",
        "_seen_by_group",
        "bench",
        "left_assets",
        "options",
        "party",
        "party_number",
        "rules",
        "seen",
        "system",
        "tables",
        "visited",
        "world",
    )

    def __init__(self, campaign: Campaign[R, P, S], party_number: int = FIRST_PARTY) -> None:
        self.party_number = party_number
        self._read_from(campaign)

    def _read_from(self, campaign: Campaign[R, P, S]) -> None:
        self._campaign, self.system, self.rules = campaign, campaign.system, campaign.rules
        self.world, self.options, self.tables = campaign.world, campaign.options, campaign.tables
        self.bench, self.left_assets = campaign.bench, campaign.left_assets
        self._seen_by_group: SeenHexes | None = None
        if (number := self.party_number) in campaign.parties:  # One that has ended has only its journal.
            self.party, self.seen = campaign.parties[number], campaign.seen[number]
            self.visited = campaign.visited.get(number, NO_HEXES)

    @property
    def campaign(self) -> Campaign[R, P, S]:
        return self._campaign

    @property
    def status(self) -> Any:
        """What its system works out from the rest of the game."""
        known = self._campaign.known_status
        return known[1] if known and known[0] == self.party_number else self.system.status(self)

    @property
    def is_alone(self) -> bool:
        """Whether the campaign has no other party."""
        return len(self._campaign.parties) == 1

    @property
    def map_group(self) -> tuple[int, ...]:
        """The parties that always share one map, this one among them. Empty if it shares with none."""
        return next((group for group in self._campaign.map_groups if self.party_number in group), ())

    @property
    def known(self) -> SeenHexes:
        """What the party has seen, with what those who always share their maps with it have."""
        if not self._campaign.map_groups:
            return self.seen
        if self._seen_by_group is None:
            others = [self._campaign.seen[each] for each in self.map_group if each != self.party_number]
            self._seen_by_group = union(*others) if others else NO_HEXES
        return self.seen if self._seen_by_group is NO_HEXES else union(self.seen, self._seen_by_group)

    @property
    def season(self) -> Season:
        return self.season_on(self.party.day) if self.options.calendar else self.options.season

    def season_on(self, day: int) -> Season:
        calendar = self.options.calendar
        return calendar.season_of(day) if calendar else self.options.season

    @property
    def date(self) -> GameDate | None:
        return self.options.calendar.date_of(self.party.day) if self.options.calendar else None

    @property
    def happenings(self) -> tuple[Happening, ...]:
        return self._campaign.happenings

    @property
    def has_full_moon(self) -> bool:
        return (date := self.date) is not None and any(moon.phase is Phase.FULL for moon in date.moons)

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

    def require_someone(self, verb: str) -> None:
        if not self.party.anyone_able:
            remedy = "camp to heal, or have the GM" if self.party.living else "the GM must"
            raise Refusal(Code.MEMBER_UNABLE, f"Nobody is fit to {verb}: {remedy} change or add a member.")

    def able_members(self, ids: Sequence[str], field: str) -> list[Any]:
        """The members named in a list, each of whom must be named once and be able to act."""
        refuse_repeats(ids, field)
        return [self.able_member(member_id, f"{field}.{index}") for index, member_id in enumerate(ids)]

    def able_member(self, member_id: str, field: str) -> Any:
        member = self.party.member(member_id, field)
        if not member.able:
            state = "unconscious" if member.alive else "dead"
            raise Refusal(
                Code.MEMBER_UNABLE,
                f"{member.name} is {state}: name someone else, or have the GM change them.",
                field,
            )
        return member
