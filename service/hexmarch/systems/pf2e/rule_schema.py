"""The shape of each rule in `rules.toml`."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.ruleset import (
    Band,
    Bands,
    BySeason,
    ByWord,
    Count,
    Phrase,
    Positive,
    Rule,
    Signed,
    Table,
    Word,
    Words,
)
from hexmarch.engine.tables import EncounterRow, Row, SafePlaces
from hexmarch.engine.wayfinding import WayfindingRules
from hexmarch.maps.models import SettlementKind, WayKind
from hexmarch.models import FrozenModel, Name

Going = Literal["open", "difficult", "greater"]
Gear = Literal["compass", "winter_gear"]
Hours = Annotated[int, Field(ge=1, le=24)]
Weights = Annotated[ByWord[Positive], Field(min_length=1)]


class Degrees(Rule):
    margin: Positive


class Untrained(Rule):
    gear: Annotated[tuple[Gear, ...], Field(max_length=2)]


class CheckRules(FrozenModel):
    degrees: Degrees
    untrained: Untrained


class SpeedBand(Band):
    activities: Annotated[float, Field(ge=0.5, le=24, multiple_of=0.5)]


class Activities(Rule):
    bands: Bands[SpeedBand]


class ForcedMarch(Rule):
    extra: Annotated[int, Field(ge=0, le=24)]
    least_safe_days: Count


class Sight(Rule):
    hexes: Annotated[int, Field(ge=0, le=12)]


class DayRules(FrozenModel):
    activities: Activities
    sharing: Rule
    carry_over: Rule
    forced_march: ForcedMarch
    sight: Sight


class Costs(Rule):
    activities: Annotated[dict[Going, Annotated[int, Field(ge=1, le=24)]], Field(min_length=3)]


class Terrain(Rule):
    going: ByWord[Going]
    water: Words
    miles: Positive


class Ways(Rule):
    kinds: Annotated[tuple[WayKind, ...], Field(max_length=len(WayKind))]


class Afloat(Rule):
    upstream: Going


class TravelRules(FrozenModel):
    costs: Costs
    terrain: Terrain
    roads: Rule
    ways: Ways
    afloat: Afloat
    transport: Rule


class AgainstDc(Rule):
    dc: Count


class Fortify(AgainstDc):
    bonus: Count


class MapTheArea(AgainstDc):
    navigation: Signed


class ExploreRules(FrozenModel):
    reconnoiter: Rule
    hidden: AgainstDc
    fortify: Fortify
    map: MapTheArea


class SubsistCheck(Rule):
    exploring: Signed
    others_fed: Count
    setback: Signed
    setback_days: Count


class SubsistDcs(Rule):
    settlements: Annotated[dict[SettlementKind, Count], Field(min_length=len(SettlementKind))]
    closed: Count
    otherwise: Count
    terrain: ByWord[Count]


class SubsistRules(FrozenModel):
    check: SubsistCheck
    dc: SubsistDcs


class Meals(Rule):
    days: Count


class Want(Rule):
    grace_days: Count
    hunger: Count
    thirst: Dice


class Water(Rule):
    dry: Words


class RationRules(FrozenModel):
    meals: Meals
    want: Want
    water: Water


class Rest(Rule):
    least_modifier: Count


class OverHours(Rule):
    hours: Hours


class Fatigued(Rule):
    penalty: Signed


class HealthRules(FrozenModel):
    rest: Rest
    watches: OverHours
    fatigued: Fatigued
    down: Rule


class Climate(Rule):
    seasons: BySeason[Signed]
    weather: ByWord[Signed]
    terrain: ByWord[Signed]
    humid: Words
    wet: Words
    soaking: Words


class TemperatureBand(Band):
    key: Word
    hours: Hours
    damage: Word | None = None
    minutes: Annotated[int, Field(ge=1, le=60)] = 60
    humid: Signed = 0
    clothed: Word | None = None


class TemperatureBands(Rule):
    wet_hours: Hours
    bands: Bands[TemperatureBand]


class Damage(Rule):
    dice: ByWord[Dice]


class TemperatureRules(FrozenModel):
    climate: Climate
    bands: TemperatureBands
    damage: Damage
    hours: OverHours


class SenseDirection(AgainstDc):
    terrain: ByWord[Count]
    no_compass: Signed


class NavigationRules(WayfindingRules):
    check: SenseDirection


class FlatCheck(Rule):
    dcs: ByWord[Count]
    road_or_river: Signed
    flying: Signed


class EncounterTerrain(Rule):
    otherwise: Word
    counts_as: ByWord[Word]


class Daily(Rule):
    success: Annotated[int, Field(ge=0, le=10)]
    critical: Annotated[int, Field(ge=0, le=10)]


class Natures(Rule):
    harmless: Count
    hazard: Count
    creature: Count


class EncounterTable(Rule):
    rows: Table[EncounterRow]


class HazardRow(Row):
    name: Name
    weight: Positive = 1


class Hazards(Rule):
    rows: Table[HazardRow]


class EncounterRules(FrozenModel):
    check: FlatCheck
    terrain: EncounterTerrain
    daily: Daily
    nature: Natures
    safe: SafePlaces
    table: EncounterTable
    hazards: Hazards


class HexTables(Rule):
    terrain: Weights
    feature: Weights


class GenerateRules(FrozenModel):
    hex: HexTables


class StandingBand(Band):
    key: Word
    ignores: Words = ()
    text: Phrase


class Standings(Rule):
    least: Annotated[int, Field(ge=-1_000, le=0)]
    most: Count
    bands: Bands[StandingBand]


class Deeds(Rule):
    points: ByWord[Signed]
    wipes: Words


class ReputationRules(FrozenModel):
    standing: Standings
    deeds: Deeds
    merging: Rule
