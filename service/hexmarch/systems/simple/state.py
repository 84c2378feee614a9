"""The rules and the party of a simple system."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.campaign import Game
from hexmarch.engine.members import Tally
from hexmarch.engine.party import M, Party
from hexmarch.engine.ruleset import ByWord, Count, Positive, Rule, Ruleset, house_fault
from hexmarch.engine.turn import Turn
from hexmarch.models import FrozenModel
from hexmarch.refusals import UserError


class Movement(Rule):
    points: Positive
    """For each day."""
    costs: ByWord[Count]
    """Of entering each terrain. 0 bars the way."""


class Weather(Rule):
    weights: Annotated[ByWord[Positive], Field(min_length=1)]
    """The first is the weather when the table runs it by hand."""


class Rations(Rule):
    starting_days: Count


class DayRules(FrozenModel):
    movement: Movement
    weather: Weather
    rations: Rations


class SimpleRules(Ruleset):
    day: DayRules

    @property
    def terrains(self) -> Collection[str]:
        return self.day.movement.costs

    @property
    def weathers(self) -> Collection[str]:
        return self.day.weather.weights

    @property
    def calm_weather(self) -> str:
        return next(iter(self.weathers))

    @property
    def periods_a_day(self) -> int:
        return 1

    def is_open_ground(self, terrain: str) -> bool:
        return 0 < self.day.movement.costs[terrain] <= self.day.movement.points

    def faults(self) -> Iterator[UserError]:
        if not any(map(self.is_open_ground, self.terrains)):
            yield house_fault(self.day.movement, "must leave some terrain that a day's points can enter.")


class SimpleParty(Party[M]):
    spent: Tally = 0
    """Points of today's movement."""


SimpleGame = Game[SimpleRules, SimpleParty[Any]]
SimpleTurn = Turn[SimpleRules, SimpleParty[Any]]
