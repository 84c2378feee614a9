"""The rules of time, movement and navigation."""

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
    Words,
)
from hexmarch.engine.wayfinding import WayfindingRules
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


class Riding(Rule):
    regular: Count
    difficult: Count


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
    riding: Riding
    boats: Rule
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


class NavigationRules(WayfindingRules):
    check: Dc
