"""The shape of each group of rules in `rules.toml`."""

import tomllib
from enum import StrEnum
from importlib.resources import files
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.members import Ability
from hexmarch.engine.ruleset import (
    Bands,
    BySeason,
    ByWord,
    Count,
    Percent,
    Positive,
    Rule,
    Signed,
    Switch,
    Table,
    Word,
    Words,
)
from hexmarch.engine.tables import EncounterRow, SafePlaces
from hexmarch.shapes import Value
from hexmarch.systems.spags.tables import EventKind, GloryBand, Happening, NotorietyBand

Rate = Annotated[int, Field(ge=1, le=12)]
SomePeriods = Annotated[int, Field(ge=0, le=24)]

R = TypeVar("R", bound=Rule)

_PUBLISHED = tomllib.loads((files(__package__) / "rules.toml").read_text("utf-8"))


def _published(shape: type[R], rule_id: str) -> R:
    """The default for a rule that rulesets stored in format 1 may lack."""
    group, name = rule_id.split(".")
    return shape(id=rule_id, **_PUBLISHED[group][name])


class Going(StrEnum):
    EASY = "easy"
    REGULAR = "regular"
    DIFFICULT = "difficult"


class Day(Rule):
    periods: Annotated[int, Field(ge=2, le=24)]
    hours_each: Annotated[int, Field(ge=1, le=24)]


class Daylight(Rule):
    periods: BySeason[SomePeriods]


class ClockRules(Value):
    day: Day
    numbering: Rule
    daylight: Daylight
    wait: Rule
    nightfall: Switch


class Rates(Rule):
    easy: Rate
    regular: Rate
    difficult: Rate


class WayGoing(Rule):
    going: Going


class TerrainGoing(Rule):
    going: ByWord[Going]


class Terrains(Rule):
    terrains: Words


class Pass(Terrains):
    going: Going


class Toil(Rule):
    periods: SomePeriods


class Junction(Rule):
    on: bool = True
    """A stored ruleset without this switch has every junction open."""


class Sight(Rule):
    radius: Annotated[int, Field(ge=0, le=10)]


class MovementRules(Value):
    rates: Rates
    stride: Rates
    pace: Rule
    road: WayGoing
    trail: WayGoing
    path: WayGoing
    grassland: TerrainGoing
    terrain: TerrainGoing
    water: Terrains
    mixed: Rule
    harder: Switch
    banks: Rule
    portage: Toil
    crossing: Switch
    settled_crossing: Switch
    mountain: Pass
    junction: Junction
    pass_stride: Rule = _published(Rule, "movement.passStride")
    climb: Toil
    turning_back: Switch
    descent: Switch
    descent_end: Rule
    sight: Sight


class Dc(Rule):
    dc: Signed


class Hindrances(Rule):
    weather: ByWord[Signed]
    night: Signed


class Landmarks(Rule):
    path: bool = True
    """A stored ruleset without this switch lets a path spare the roll."""


class NavigationRules(Value):
    check: Dc
    landmarks: Landmarks
    conditions: Hindrances
    lost: Rule
    found: Rule


class FullSupply(Rule):
    plain_total: bool


class Renewal(Rule):
    days: Positive


class SupplyRules(Value):
    full: FullSupply
    meals: Rule
    settlement: Rule
    oasis: Rule
    oasis_renewal: Renewal = _published(Renewal, "supplies.oasisRenewal")


class ForageDc(Rule):
    terrain: ByWord[Signed]
    other: Signed


class ForageModifiers(Rule):
    season: BySeason[Signed]
    weather: ByWord[Signed]
    night: Signed


class Darkness(Rule):
    light: Signed
    darkvision: Signed
    as_by_day: Signed


class Yield(Rule):
    person_days: Count
    points_per_extra: Positive


class ForageRules(Value):
    dc: ForageDc
    modifiers: ForageModifiers
    darkness: Darkness
    harvest: Yield
    surplus: Rule


class Want(Dc):
    grace_hours: Count
    dc_per_check: Count


class ThirstDamage(Rule):
    damage: Dice
    hourly: bool
    hourly_damage: Dice


class Hunger(Want):
    damage: Dice


class AbilityDamage(Rule):
    points_per_penalty: Positive


class Fatigue(Rule):
    penalty: Count


class HealthRules(Value):
    checks: Rule
    thirst: Want
    thirst_damage: ThirstDamage
    hunger: Hunger
    nonlethal: Rule
    ability_damage: AbilityDamage
    fatigue: Fatigue
    sleepless: Switch


class Rest(Rule):
    periods: Annotated[int, Field(ge=1, le=24)]


class Healing(Rule):
    hit_points_per_level: Count
    ability_points: Count
    nonlethal_per_level_hour: Count


class CampRules(Value):
    duties: Rule
    rest: Rest
    healing: Healing
    once_a_day: Switch
    study: Rest
    surprise: Switch


class Protection(Rule):
    anywhere: Words
    infested: Words
    also_where_infested: Words
    unprotected: Words

    @property
    def gear(self) -> tuple[str, ...]:
        return self.anywhere + self.also_where_infested


class Disease(Value):
    dc: Signed
    onset_days: Dice
    abilities: dict[Ability, Dice] = Field(default_factory=dict)
    nonlethal: Dice | None = None


class Diseases(Rule):
    kinds: ByWord[Disease]
    saves_to_cure: Positive


class DiseaseByTerrain(Rule):
    terrain: ByWord[Word]
    other: Word


class DiseaseRules(Value):
    protection: Protection
    settlement: Switch
    encampment: Rule = _published(Rule, "disease.encampment")
    course: Diseases
    source: DiseaseByTerrain


class WeatherTables(Rule):
    calm: Word
    seasons: BySeason[ByWord[Count]]


class WeatherRules(Value):
    daily: Rule
    tables: WeatherTables


class Chance(Rule):
    percent_by_danger: Annotated[tuple[Percent, ...], Field(min_length=11, max_length=11)]


class EventKinds(Rule):
    weights: dict[EventKind, Count]
    per_danger: dict[EventKind, Count]


class Encounters(Rule):
    rows: Table[EncounterRow]
    monster_attacks: Percent


class Happenings(Rule):
    rows: Table[Happening]


class EventRules(Value):
    check: Rule
    place: Rule
    chance: Chance
    kinds: EventKinds
    encounters: Encounters
    mishaps: Happenings
    hazards: Happenings
    discoveries: Happenings


class City(Rule):
    people_over: Annotated[int, Field(ge=0, le=100_000_000)]
    sells_under_gp: Annotated[int, Field(ge=0, le=100_000_000)]


class Searching(Dc):
    skill: Literal["perception", "survival"]
    night: Signed


class PlaceRules(Value):
    safe: SafePlaces
    city: City
    quest: Rule
    quest_reroll: Rule
    search: Searching


class GloryCurve(Rule):
    bands: Bands[GloryBand]


class NotorietyCurve(Rule):
    bands: Bands[NotorietyBand]


class FameRules(Value):
    deeds: Rule
    glory: GloryCurve
    notoriety: NotorietyCurve
