"""The rules of time, weather, movement and navigation."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.ruleset import (
    BySeason,
    ByWord,
    Count,
    Rule,
    Signed,
    Switch,
    Word,
    Words,
)
from hexmarch.models import FrozenModel

Rate = Annotated[int, Field(ge=1, le=12)]
SomePeriods = Annotated[int, Field(ge=0, le=24)]


class Going(StrEnum):
    EASY = "easy"
    REGULAR = "regular"
    DIFFICULT = "difficult"


class DayPeriods(Rule):
    periods: Annotated[int, Field(ge=2, le=24)]
    hours_each: Annotated[int, Field(ge=1, le=24)]


class DaylightPeriods(Rule):
    periods: BySeason[SomePeriods]


class ClockRules(FrozenModel):
    day: DayPeriods
    numbering: Rule
    daylight: DaylightPeriods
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


class Delay(Rule):
    periods: SomePeriods


class Junction(Rule):
    on: bool = True
    """A stored ruleset without this switch has every junction open."""


class Sight(Rule):
    radius: Annotated[int, Field(ge=0, le=10)]


class MovementRules(FrozenModel):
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
    portage: Delay
    crossing: Switch
    settled_crossing: Switch
    mountain: Pass
    junction: Junction
    pass_stride: Rule
    climb: Delay
    turning_back: Switch
    descent: Switch
    descent_end: Rule
    sight: Sight


class Dc(Rule):
    dc: Signed


class Hindrances(Rule):
    weather: ByWord[Signed]
    night: Signed


class NavigationLandmarks(Rule):
    path: bool = True
    """A stored ruleset without this switch lets a path spare the roll."""


class NavigationRules(FrozenModel):
    check: Dc
    landmarks: NavigationLandmarks
    conditions: Hindrances
    lost: Rule
    found: Rule


class WeatherTables(Rule):
    calm: Word
    seasons: BySeason[ByWord[Count]]


class WeatherRules(FrozenModel):
    daily: Rule
    tables: WeatherTables
