"""The shape of each rule in `rules.toml`."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.ruleset import ByWord, Count, Positive, Rule, Signed, Switch, Table, Word, Words
from hexmarch.engine.tables import EncounterRow, SafePlaces
from hexmarch.engine.wayfinding import WayfindingRules
from hexmarch.maps.models import WayKind
from hexmarch.models import FrozenModel
from hexmarch.systems.srd5.vocabulary import CreatureSize, Pace, Skill

Hours = Annotated[int, Field(ge=0, le=24)]
SomeHours = Annotated[int, Field(ge=1, le=24)]
Skills = Annotated[tuple[Skill, ...], Field(max_length=len(Skill))]


class Dc(Rule):
    dc: Signed


class Duration(Rule):
    hours: Hours


class Days(Rule):
    days: Count


class Terrains(Rule):
    terrains: Words


class PaceRow(FrozenModel):
    miles_a_day: Positive
    advantage: Skills = ()
    disadvantage: Skills = ()


class Paces(Rule):
    paces: Annotated[dict[Pace, PaceRow], Field(min_length=len(Pace))]


class UsualPace(Rule):
    pace: Pace


class HexSize(Rule):
    miles: Annotated[int, Field(ge=1, le=100)]


class TravelDay(Rule):
    hours: SomeHours


class Roads(Rule):
    kinds: Annotated[tuple[WayKind, ...], Field(max_length=len(WayKind))]


class SlowSpeed(Rule):
    feet: Count


class Sight(Rule):
    radius: Annotated[int, Field(ge=0, le=10)]


class TravelRules(FrozenModel):
    pace: Paces
    usual_pace: UsualPace
    hex: HexSize
    day: TravelDay
    headway: Rule
    road: Roads
    slowed: Rule
    burdens: SlowSpeed
    extended: Dc
    longest_day: Duration
    sight: Sight


class Ground(FrozenModel):
    top_pace: Pace = Pace.normal
    distance: Dice
    """Times ten feet."""
    forage_dc: Signed
    navigation_dc: Signed
    search_dc: Signed


class Grounds(Rule):
    kinds: ByWord[Ground]


class TerrainKeys(Rule):
    counts_as: ByWord[Word]


class Skis(Terrains):
    pace_without: Pace


class TerrainRules(FrozenModel):
    table: Grounds
    keys: TerrainKeys
    skis: Skis
    water: Terrains
    altitude: Terrains


class MapBonus(Rule):
    bonus: Signed


class NavigationRules(WayfindingRules):
    map: MapBonus
    quickening: Switch
    lost: Duration


class Harvest(Rule):
    pounds: Count
    gallons: Count
    points_per_extra: Positive


class ForageRules(FrozenModel):
    allowed: Rule
    harvest: Harvest


class Needs(Rule):
    sizes: Annotated[
        dict[CreatureSize, Annotated[float, Field(ge=0, le=100)]], Field(min_length=len(CreatureSize))
    ]


class Hunger(Dc):
    fasting_days: Positive


class WaterSources(Rule):
    dry_terrains: Words
    weather: Words


class ProvisionRules(FrozenModel):
    needs: Needs
    thirst: Rule
    hunger: Hunger
    sharing: Rule
    food: Days
    water: Days
    sources: WaterSources


class Exhaustion(Rule):
    penalty: Count
    feet: Count
    fatal_level: Annotated[int, Field(ge=1, le=20)]


class LongRest(Rule):
    levels: Count


class HealthRules(FrozenModel):
    exhaustion: Exhaustion
    down: Rule
    long_rest: LongRest
    night: Rule


class Exposure(Dc):
    weather: Words


class Heat(Exposure):
    rise: Count


class Shelter(Duration):
    on_the_march: Words
    in_camp: Words


class Downpour(Rule):
    weather: Words


class EnvironmentRules(FrozenModel):
    cold: Exposure
    shelter: Shelter
    heat: Heat
    downpour: Downpour


class Checks(Rule):
    every_hours: SomeHours
    sides: Positive
    chance_by_danger: Annotated[tuple[Count, ...], Field(min_length=11, max_length=11)]


class Surprise(Rule):
    stealth: Signed
    passive: Signed
    edge: Count


class EncounterTable(Rule):
    rows: Table[EncounterRow]


class EncounterRules(FrozenModel):
    checks: Checks
    safe: SafePlaces
    surprise: Surprise
    table: EncounterTable


class SearchRules(FrozenModel):
    check: Duration


class Breathers(Rule):
    gallops_a_day: Count


class Harness(Rule):
    times: Positive
    weights: ByWord[Annotated[int, Field(ge=0, le=1_000_000)]]


class Shifts(Rule):
    least_crew: Count


class Headwind(Rule):
    weather: Words
    vessels: Words


class TransportRules(FrozenModel):
    gallop: Duration
    breathers: Breathers
    harness: Harness
    vessels: Rule
    shifts: Shifts
    headwind: Headwind
