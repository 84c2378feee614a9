"""A ruleset is data: groups of rules, each with an id, an origin and its numbers."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from hexmarch.maps.models import Season
from hexmarch.models import FrozenModel, OpenEnum
from hexmarch.refusals import Code, UserError, suggestion

T = TypeVar("T")

Count = Annotated[int, Field(ge=0, le=1_000)]
Positive = Annotated[int, Field(ge=1, le=1_000)]
Signed = Annotated[int, Field(ge=-1_000, le=1_000)]
Percent = Annotated[int, Field(ge=0, le=100)]
Word = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")]
Words = Annotated[tuple[Word, ...], Field(max_length=200)]
ByWord = Annotated[dict[Word, T], Field(max_length=200)]
BySeason = Annotated[dict[Season, T], Field(min_length=len(Season))]
Phrase = Annotated[str, Field(min_length=1, max_length=300)]
Table = Annotated[tuple[T, ...], Field(max_length=500)]


class Origin(StrEnum):
    """Where a rule comes from.

    BOOK: the published text. READING: our decision where that text is ambiguous. REPORTED: second-hand, and not
    checked against the book. DEFAULT: our own value, found nowhere. HOUSE: this game's house rules.
    """

    BOOK = "BOOK"
    READING = "READING"
    REPORTED = "REPORTED"
    DEFAULT = "DEFAULT"
    HOUSE = "HOUSE"


ORIGINS = OpenEnum(Origin)
AnyOrigin = Annotated[str, ORIGINS]


class Citation(FrozenModel):
    """A rule that was applied."""

    rule: str
    """The rule's id, such as `movement.rates`."""
    origin: AnyOrigin
    """Where the rule comes from."""


class Rule(FrozenModel, gc=True, dict=True):
    """A rule with numbers subclasses this. Its summary holds none, so that house rules cannot outdate it."""

    id: Annotated[str, Field(max_length=200)]
    origin: AnyOrigin
    summary: Annotated[str, Field(max_length=1_000)]

    @cached_property
    def citation(self) -> Citation:
        return Citation(rule=self.id, origin=self.origin)


class Switch(Rule):
    on: bool


class Band(FrozenModel):
    """A row of a table that is read by a score. The first row also takes every lower score."""

    least: Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


B = TypeVar("B", bound=Band)


def _ascending(bands: tuple[B, ...]) -> tuple[B, ...]:
    floors = [band.least for band in bands]
    if floors != sorted(set(floors)):
        raise ValueError("each row's `least` must be greater than the one before")
    return bands


Bands = Annotated[tuple[B, ...], Field(min_length=1, max_length=100), AfterValidator(_ascending)]


def band_for(bands: Sequence[B], score: int) -> B:
    return next((band for band in reversed(bands) if band.least <= score), bands[0])


class HitPoints(Rule):
    first_level: Positive
    later_levels: Count


class AssetRole(StrEnum):
    HIRELING = "hireling"
    ANIMAL = "animal"
    VEHICLE = "vehicle"
    BOAT = "boat"


class Passage(StrEnum):
    """What a step goes over. WATER is any into or out of open water. A boat with a speed for AIR can make any step."""

    LAND = "land"
    WATER = "water"
    DOWNSTREAM = "downstream"
    UPSTREAM = "upstream"
    AIR = "air"


class AssetKind(FrozenModel):
    role: AssetRole
    speeds: dict[Passage, Annotated[float, Field(ge=0, le=1_000)]] = {}
    """In the system's own unit. A boat cannot make a passage for which it has none."""
    rations: Count = 0
    """The person-days that it eats in a day."""
    load: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    """What it carries, in the system's own unit."""
    seats: Count = 0
    """The people that it bears. A boat's include its crew."""
    size: Count = 1
    """The seats that it takes up in a boat."""
    crew: Count = 0
    """The people that a boat needs."""
    team: Count = 0
    """The animals that a vehicle needs."""
    draws: bool = False
    """Whether an animal can be one of those."""
    barred: Words = ()
    """Terrains that it enters only along a way, or that a boat never enters."""

    @property
    def is_alive(self) -> bool:
        return self.role in (AssetRole.HIRELING, AssetRole.ANIMAL)

    @property
    def is_transport(self) -> bool:
        return self.role is not AssetRole.HIRELING


class AssetKinds(Rule):
    kinds: ByWord[AssetKind]


class Followers(Rule):
    spent_at: Positive


class Loads(Rule):
    ration: Positive
    fill: bool


class Hours(Rule):
    sleep: Annotated[int, Field(ge=0, le=12)]


class Boats(Rule):
    waters: Words


class SearchRule(Rule):
    dc: Signed


class TableRules(FrozenModel):
    """What every system shares."""

    start: Rule
    hit_points: HitPoints
    overrides: Rule
    notes: Rule
    real_dice: Rule
    encounters: Rule
    fog: Switch
    undo: Rule
    weather: Rule
    parties: Rule
    meetings: Rule
    key: Rule
    discoveries: Rule
    search: SearchRule
    quests: Rule
    tables: Rule
    assets: AssetKinds
    followers: Followers
    loads: Loads
    overland: Rule
    boats: Boats
    left_assets: Rule
    calendar: Rule
    happenings: Rule
    downtime: Rule
    hours: Hours


class Ruleset(FrozenModel, gc=True, dict=True, weakref=True):
    table: TableRules

    def all_rules(self) -> Iterator[Rule]:
        for group in self.as_dict().values():
            yield from group.as_dict().values()

    @property
    @abstractmethod
    def terrains(self) -> Collection[str]: ...

    @property
    @abstractmethod
    def weathers(self) -> Collection[str]: ...

    @property
    @abstractmethod
    def calm_weather(self) -> str:
        """The weather when the table runs it by hand."""

    @property
    @abstractmethod
    def periods_a_day(self) -> int: ...

    @abstractmethod
    def is_open_ground(self, terrain: str) -> bool:
        """Whether a party can begin in this terrain and walk out of it."""

    @abstractmethod
    def faults(self) -> Iterator[UserError]:
        """What is wrong between rules, such as a terrain that one names and none defines."""


def unknown_words(
    rule: Rule, words: Collection[str], known: Collection[str], noun: str
) -> Iterator[UserError]:
    for word in words:
        if word not in known:
            yield house_fault(rule, f"names the unknown {noun} '{word}'. {suggestion(word, known)}")


def house_fault(rule: Rule, problem: str) -> UserError:
    return UserError(
        code=Code.INVALID_HOUSE_RULE, message=f"{rule.id} {problem}", field=f"houseRules.{rule.id}"
    )
