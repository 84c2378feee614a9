"""The cost of a way in time and in risk, for a party that keeps to one method."""

from collections.abc import Hashable
from math import ceil
from typing import Annotated, NamedTuple

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.planner import CostModel, Orders, risk_cost
from hexmarch.engine.presentation import Ask
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Season
from hexmarch.maps.world import World
from hexmarch.systems.western_reaches import day, movement
from hexmarch.systems.western_reaches.party import ReachesGame
from hexmarch.systems.western_reaches.travel import Method


class ReachesOrders(Orders):
    method: Annotated[
        Method | None,
        Ask(
            initial=lambda game: None if game.party.lists_transport else game.rules.day.choices.method,
            until_set="method",
        ),
    ] = None
    """The method on each day for which it is still to be chosen. Today's if left out."""
    push: Annotated[bool | None, Ask(until_set="method")] = None
    """Whether to push on each day for which it is still to be chosen."""


class TravelDay(NamedTuple):
    method: str
    pushing: bool
    weather: str
    season: Season
    points: int
    """The movement that the day allows."""


class DayProgress(NamedTuple):
    today: bool
    """False on any later day, as all of those are alike."""
    spent: int
    landed: bool = False


class Price(NamedTuple):
    points: int
    lands: bool


class Prices(NamedTuple):
    """What a step costs today and on later days. None on a day when it cannot be made."""

    today: Price | None
    later: Price | None


_ENDLESS_DAY = DayProgress(today=False, spent=-1)
"""For lower bounds: a day that never ends, on which each step has the lower of its two prices."""


class TimeCosts(CostModel[DayProgress, Prices]):
    """Costs are points of movement, counting those that a day's end leaves unspent."""

    def __init__(self, game: ReachesGame, orders: ReachesOrders) -> None:
        party, rules = game.party, game.rules
        self.rules = rules
        method = orders.method or day.method_of(game)
        outlook = rules.calm_weather if game.runs(Subsystem.WEATHER) else party.weather
        self.later = self._day(method, bool(orders.push), outlook, game.season_on(party.day + 1))
        choices = (party.method, party.pushing) if party.method else (method, bool(orders.push))
        self.today = self._day(*choices, party.weather, game.season)
        self.key = self.today, self.later
        self.least = min(
            movement.least_cost(rules, each.method, each.weather) for each in (self.today, self.later)
        )
        self.start = DayProgress(
            True,
            self.today.points
            if party.travel_is_over
            else min(day.points_used(game, self.today.points), self.today.points),
        )

    def _day(self, method: str, pushing: bool, weather: str, season: Season) -> TravelDay:
        return TravelDay(
            method, pushing, weather, season, movement.allowance(self.rules, method, pushing=pushing)
        )

    def day_of(self, progress: DayProgress) -> TravelDay:
        return self.today if progress.today else self.later

    def price(self, on: TravelDay, world: World, origin: Cell, cell: Cell) -> Price | None:
        if (
            cell not in world.places
            or movement.is_stormbound(self.rules, world, on.season, on.weather, origin)
            or movement.obstacle(self.rules, world, on.method, origin, cell)
        ):
            return None
        points = movement.step_cost(self.rules, world, on.method, on.weather, origin, cell).points
        lands = movement.is_landing(self.rules, world, on.method, cell)
        return Price(points, lands) if points <= on.points else None

    def step_through(self, world: World, origin: Cell, side: int) -> Prices | None:
        cell = world.grid.neighbour(origin, side)
        prices = Prices(
            self.price(self.today, world, origin, cell), self.price(self.later, world, origin, cell)
        )
        return None if prices == (None, None) else prices

    def advance(self, progress: DayProgress, step: Prices) -> tuple[int, DayProgress] | None:
        if progress == _ENDLESS_DAY:
            return min(price.points for price in step if price), progress
        price = step.today if progress.today else step.later
        left = self.day_of(progress).points - progress.spent
        if price and price.points <= left and not progress.landed:
            return price.points, DayProgress(progress.today, progress.spent + price.points, price.lands)
        return step.later and (left + step.later.points, DayProgress(False, *step.later))

    def dominance(self, progress: DayProgress) -> tuple[Hashable, int]:
        # A party that arrives sooner can always camp, so it is never worse off.
        return None, 0

    def optimistic(self, progress: DayProgress) -> DayProgress:
        return _ENDLESS_DAY


class RiskyStep(NamedTuple):
    prices: Prices
    checks_at_origin: bool
    checks_at_target: bool


class RiskCosts(CostModel[DayProgress, RiskyStep]):
    """Costs are the risk of every encounter check on the way, the nights' included, and then time.

    The Danger Level changes what is met and not how often, so it counts for nothing.
    """

    def __init__(self, game: ReachesGame, orders: ReachesOrders) -> None:
        self.rules, self.time = game.rules.encounters, TimeCosts(game, orders)
        self.key, self.start, self.least = self.time.key, self.time.start, self.time.least

    def step_through(self, world: World, origin: Cell, side: int) -> RiskyStep | None:
        prices, cell = self.time.step_through(world, origin, side), world.grid.neighbour(origin, side)
        return prices and RiskyStep(prices, self._has_checks(world, origin), self._has_checks(world, cell))

    def _has_checks(self, world: World, cell: Cell) -> bool:
        return not self.rules.safe.covers(world.places[cell])

    def advance(self, progress: DayProgress, step: RiskyStep) -> tuple[int, DayProgress] | None:
        if (timed := self.time.advance(progress, step.prices)) is None:
            return None
        cost, after = timed
        road, night, on = self.rules.travelling, self.rules.resting, self.time.day_of(after)
        spent_before = progress.spent
        if camps_between(progress, after, cost):
            cost += step.checks_at_origin * night.checks * risk_cost(night.chance / night.sides)
            spent_before = 0
        # The day's movement is split evenly among its checks, and each falls on the first step into its share.
        checks = ceil(road.checks * after.spent / on.points) - ceil(road.checks * spent_before / on.points)
        chance = (road.pushing if on.pushing else road.chance) / road.sides
        return cost + step.checks_at_target * checks * risk_cost(chance), after


def camps_between(before: DayProgress, after: DayProgress, cost: int) -> bool:
    return (after.today, after.spent) != (before.today, before.spent + cost)
