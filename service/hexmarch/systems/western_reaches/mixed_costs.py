"""Costs for a party that lists its transport, and so may sail on some days and go by land on others."""

from collections.abc import Sequence
from math import lcm
from typing import Any, NamedTuple

from hexmarch.engine.transport.costs import AmphibiousCosts
from hexmarch.maps.grid import Cell
from hexmarch.maps.world import World
from hexmarch.systems.western_reaches import transport
from hexmarch.systems.western_reaches.costs import (
    DayProgress,
    Price,
    Prices,
    ReachesOrders,
    RiskCosts,
    RiskyStep,
    TimeCosts,
    TravelDay,
    camps_between,
)
from hexmarch.systems.western_reaches.party import ReachesGame


class MixedProgress(NamedTuple):
    afloat: bool | None
    """None until the day's first step."""
    day: DayProgress


class MixedStep(NamedTuple):
    afloat: bool
    own: RiskyStep


class MixedCosts(AmphibiousCosts[MixedProgress, MixedStep]):
    """Costs are shares of a day, since a point is less time on a day that has more of them."""

    def __init__(self, game: ReachesGame, orders: ReachesOrders, *, safest: bool = False) -> None:
        rules, method = game.rules, game.party.method
        self.rules, self.safest = rules, safest
        methods = {False: transport.land_method(game, orders.method)}
        if transport.allows_boats(rules, orders.method):
            methods[True] = transport.boat_method(rules, orders.method)
        self.by = {afloat: RiskCosts(game, orders.replace(method=each)) for afloat, each in methods.items()}
        allowances = [
            day.points or 1 for each in self.by.values() for day in (each.time.today, each.time.later)
        ]
        self.whole_day = lcm(*allowances)
        self.key = safest, tuple(each.key for each in self.by.values())
        self.least = self.whole_day // max(allowances) * min(each.least for each in self.by.values())
        self.unit = self.whole_day // allowances[0]
        afloat = transport.is_afloat(rules, method) if method else None
        self.start = MixedProgress(False if game.party.travel_is_over else afloat, self.by[False].start)

    def step_through(self, world: World, origin: Cell, side: int) -> MixedStep | None:
        step = self.by[False].step_through(world, origin, side)
        return step and MixedStep(False, step)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> MixedStep | None:
        if (step := self.by[True].step_through(world, origin, side)) is None:
            return None
        time = self.by[True].time

        def slowed(price: Price | None, on: TravelDay) -> Price | None:
            points = price.points * transport.slowdown(self.rules, on.method, speed) if price else 0
            return Price(points, price.lands) if price and points <= on.points else None

        prices = Prices(slowed(step.prices.today, time.today), slowed(step.prices.later, time.later))
        return MixedStep(True, step._replace(prices=prices))

    def _time(self, afloat: bool | None) -> TimeCosts:
        return self.by.get(bool(afloat), self.by[False]).time

    def elapsed(self, progress: MixedProgress) -> int:
        points = self._time(progress.afloat).day_of(progress.day).points
        return progress.day.spent * self.whole_day // points if points else self.whole_day

    def _step(self, progress: MixedProgress, step: MixedStep) -> tuple[DayProgress, int, DayProgress] | None:
        """The day as the step's own method finds it, the step's cost in that method's points, and the day after."""
        time, before = self._time(step.afloat), progress.day
        if progress.afloat not in (None, step.afloat):
            before = DayProgress(before.today, time.day_of(before).points)
        advanced = time.advance(before, step.own.prices)
        return advanced and (before, *advanced)

    def advance(self, progress: MixedProgress, step: MixedStep) -> tuple[int, MixedProgress] | None:
        if (made := self._step(progress, step)) is None:
            return None
        before, points, day = made
        after = MixedProgress(step.afloat, day)
        cost = (
            self.whole_day * camps_between(before, day, points) + self.elapsed(after) - self.elapsed(progress)
        )
        if self.safest and (risky := self.by[step.afloat].advance(before, step.own)):
            cost += risky[0] - points
        return cost, after

    def points_spent(self, steps: Sequence[Any]) -> int:
        progress, total = self.start, 0
        for step in steps:
            made = self._step(progress, step)
            assert made is not None  # The path has been checked.
            before, points, day = made
            total += day.spent if camps_between(before, day, points) else points
            progress = MixedProgress(step.afloat, day)
        return total
