"""The schema of each group of rules in `rules.toml`, and of any house rules laid over it."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine.dice import Dice
from hexmarch.engine.ruleset import (
    Band,
    Bands,
    ByWord,
    Count,
    Percent,
    Phrase,
    Positive,
    Rule,
    Signed,
    Switch,
    Table,
    Word,
    Words,
)
from hexmarch.engine.tables import EncounterRow, Kinds, SafePlaces
from hexmarch.models import FrozenModel

Points = Annotated[int, Field(ge=1, le=100)]


class DailyChoices(Rule):
    method: Word


class DayHours(Rule):
    travel: Annotated[int, Field(ge=1, le=23)]
    daylight: Annotated[int, Field(ge=1, le=23)]


class DayRules(FrozenModel):
    steps: Rule
    choices: DailyChoices
    end: Rule
    hours: DayHours


class WeatherDie(Rule):
    sides: Positive


class WeatherBand(Band):
    weather: Word


class WeatherTable(Rule):
    calm: Word
    bands: Bands[WeatherBand]


class Advantage(Rule):
    after: Words


class Storm(Rule):
    kinds: Words
    normal_cost: Points


class WeatherRules(FrozenModel):
    daily: WeatherDie
    table: WeatherTable
    advantage: Advantage
    storm: Storm
    harsh: Switch


class Radius(Rule):
    hexes: Count
    darkness: Signed
    weather: ByWord[Signed]
    terrain: ByWord[Signed]


class Terrains(Rule):
    terrains: Words


class SightRules(FrozenModel):
    update: Rule
    radius: Radius
    blocking: Terrains


class Methods(Rule):
    points: ByWord[Points]


class Push(Rule):
    percent: Annotated[int, Field(ge=0, le=200)]


class Costs(Rule):
    normal: Points
    difficult: Points
    way: Points


class Classes(Rule):
    going: ByWord[Literal["normal", "difficult"]]


class Water(Terrains):
    methods: Words


class MovementRules(FrozenModel):
    methods: Methods
    push: Push
    spending: Rule
    costs: Costs
    terrain: Classes
    transport: Rule
    water: Water


class NavigationDifficulty(Rule):
    dc: Signed
    darkness: Signed
    weather: ByWord[Signed]


class NavigationRules(FrozenModel):
    check: Switch
    dc: NavigationDifficulty


class Checks(Rule):
    checks: Annotated[int, Field(ge=0, le=24)]
    sides: Positive
    chance: Count


class TravellingChecks(Checks):
    pushing: Count


class EncounterTable(Rule):
    rows: Table[EncounterRow]


class EncounterRules(FrozenModel):
    checks: Rule
    travelling: TravellingChecks
    timing: Rule
    resting: Checks
    safe: SafePlaces
    table: EncounterTable


class ForageCheck(Rule):
    dc: Signed
    harsh_dc: Signed
    rations: Count


class ForageRules(FrozenModel):
    allowed: Rule
    check: ForageCheck


class Appetite(Rule):
    each: Count
    harsh_times: Positive


class Days(Rule):
    days: Count


class Hunger(Rule):
    constitution: Count


class Grace(Switch):
    days: Count


class RationRules(FrozenModel):
    daily: Appetite
    load: Days
    resupply: Switch
    hunger: Hunger
    shortage: Rule
    grace: Grace


class ModifierLimits(Rule):
    least: Annotated[int, Field(ge=-100, le=0)]
    most: Annotated[int, Field(ge=0, le=100)]


class Rest(Rule):
    hit_points: Percent
    ability_damage: Percent


class HealthRules(FrozenModel):
    modifiers: ModifierLimits
    down: Rule
    rest: Rest


class Reasons(Rule):
    changes: ByWord[Signed]


class BonusBand(Band):
    bonus: Signed


class RenownBand(BonusBand):
    key: Word
    text: Phrase


class Standings(Rule):
    bands: Bands[RenownBand]


class RenownRules(FrozenModel):
    start: Rule
    reasons: Reasons
    standing: Standings


class ResultBand(Band):
    result: Phrase


class ReactionRoll(Rule):
    dice: Dice
    bands: Bands[ResultBand]


class Ones(Switch):
    result: Phrase


class RollLimits(Switch):
    daily: Positive


class ReactionRules(FrozenModel):
    roll: ReactionRoll
    renown: Rule
    ones: Ones
    limits: RollLimits


class CarousingRoll(Rule):
    dice: Dice
    tiers: Bands[BonusBand]
    outcomes: Bands[ResultBand] | None = None


class CarousingLimits(RollLimits):
    kinds: Kinds


class CarousingRules(FrozenModel):
    limits: CarousingLimits
    roll: CarousingRoll
    renown: Rule
