"""The Western Reaches' movement, as planning sees it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from hexmarch.engine.actions import Action, Camp, Travel, Wait
from hexmarch.engine.pace import AnyPace, Guide, Orders, Pace, risk_cost
from hexmarch.engine.state import Subsystem
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Hex
from hexmarch.maps.world import World
from hexmarch.refusals import require_known
from hexmarch.systems.western_reaches import movement, rations, steps
from hexmarch.systems.western_reaches.ruleset import ReachesRules
from hexmarch.systems.western_reaches.state import ReachesGame, ReachesState


class Day(NamedTuple):
    method: str
    pushing: bool
    weather: str
    points: int


class Progress(NamedTuple):
    today: bool
    spent: int
    landed: bool = False


class Price(NamedTuple):
    points: int
    lands: bool


class Prices(NamedTuple):
    """What a step costs today and on later days, where it can be made."""

    today: Price | None
    later: Price | None


_ENDLESS_DAY = Progress(today=False, spent=-1)


class Trek(Pace[Progress, Prices]):
    """Costs are points, counting those that a day's end leaves unspent."""

    def __init__(self, game: ReachesGame, orders: Orders) -> None:
        state, rules = game.state, game.rules
        self.rules, self.season = rules, state.season
        method = orders.method or steps.method_of(game)
        outlook = rules.calm_weather if state.runs(Subsystem.WEATHER) else state.weather
        self.later = self._day(method, bool(orders.push), outlook)
        choices = (state.method, state.pushing) if state.method else (method, bool(orders.push))
        self.today = self._day(*choices, state.weather)
        self.key = self.today, self.later, self.season
        self.least = min(
            movement.least_cost(rules, day.method, day.weather) for day in (self.today, self.later)
        )
        self.start = Progress(
            True, self.today.points if state.travel_is_over else min(state.spent, self.today.points)
        )

    def _day(self, method: str, pushing: bool, weather: str) -> Day:
        return Day(method, pushing, weather, movement.allowance(self.rules, method, pushing=pushing))

    def day_of(self, progress: Progress) -> Day:
        return self.today if progress.today else self.later

    def price(self, day: Day, world: World, origin: Cell, cell: Cell) -> Price | None:
        if (
            cell not in world.places
            or movement.is_stormbound(self.rules, world, self.season, day.weather, origin)
            or movement.obstacle(self.rules, world, day.method, origin, cell)
        ):
            return None
        points = movement.step_cost(self.rules, world, day.method, day.weather, origin, cell).points
        lands = movement.is_landing(self.rules, world, day.method, cell)
        return Price(points, lands) if points <= day.points else None

    def leg(self, world: World, origin: Cell, side: int) -> Prices | None:
        cell = world.grid.neighbour(origin, side)
        prices = Prices(
            self.price(self.today, world, origin, cell), self.price(self.later, world, origin, cell)
        )
        return None if prices == (None, None) else prices

    def step(self, stance: Progress, leg: Prices) -> tuple[int, Progress] | None:
        if stance == _ENDLESS_DAY:
            return min(price.points for price in leg if price), stance
        price, left = leg.today if stance.today else leg.later, self.day_of(stance).points - stance.spent
        if price and price.points <= left and not stance.landed:
            return price.points, Progress(stance.today, stance.spent + price.points, price.lands)
        return leg.later and (left + leg.later.points, Progress(False, *leg.later))

    def rivalry(self, stance: Progress) -> tuple[Hashable, int]:
        return None, 0

    def ideal(self, stance: Progress) -> Progress:
        return _ENDLESS_DAY


WaryLeg = tuple[Prices, bool, bool]
"""With whether a check is rolled in the hex that is left, and in the one that is entered."""


class WaryTrek(Pace[Progress, WaryLeg]):
    """Costs are the risk of every encounter check on the way, the nights' included.

    The Danger Level changes what is met and not how often, so it counts for nothing.
    """

    def __init__(self, game: ReachesGame, orders: Orders) -> None:
        self.rules, self.trek = game.rules.encounters, Trek(game, orders)
        self.key, self.start, self.least = self.trek.key, self.trek.start, self.trek.least

    def leg(self, world: World, origin: Cell, side: int) -> WaryLeg | None:
        prices, cell = self.trek.leg(world, origin, side), world.grid.neighbour(origin, side)
        return prices and (prices, self._is_wild(world, origin), self._is_wild(world, cell))

    def _is_wild(self, world: World, cell: Cell) -> bool:
        return not self.rules.safe.covers(world.places[cell])

    def step(self, stance: Progress, leg: WaryLeg) -> tuple[int, Progress] | None:
        prices, here, there = leg
        if (step := self.trek.step(stance, prices)) is None:
            return None
        cost, after = step
        road, night, day = self.rules.travelling, self.rules.resting, self.trek.day_of(after)
        if _camps_between(stance, after, cost):
            cost += here * night.checks * risk_cost(night.chance / night.sides)
            stance = Progress(False, 0)
        # A check falls on the step that first spends part of its share of the day.
        checks = ceil(road.checks * after.spent / day.points) - ceil(road.checks * stance.spent / day.points)
        return cost + there * checks * risk_cost(
            (road.pushing if day.pushing else road.chance) / road.sides
        ), after


def _camps_between(before: Progress, after: Progress, cost: int) -> bool:
    return (after.today, after.spent) != (before.today, before.spent + cost)


class ReachesGuide(Guide[ReachesRules, ReachesState]):
    def pace(self, game: ReachesGame, orders: Orders) -> AnyPace:
        if orders.method:
            require_known(orders.method, game.rules.movement.methods.points, "method", "method")
        return Trek(game, orders)

    def wary_pace(self, game: ReachesGame, orders: Orders) -> AnyPace:
        return WaryTrek(game, orders)

    def settle(self, game: ReachesGame, orders: Orders) -> Orders:
        if orders.by_night:
            raise game.system.lacks(
                "use for `byNight`, as movement is given by the day: leave it out", "byNight"
            )
        return replace(orders, method=orders.method or steps.method_of(game))

    def time_left(self, game: ReachesGame, orders: Orders, *, whole_day: bool) -> int:
        steps.hold_to_choices(game, orders.method, orders.push)
        trek = Trek(game, orders)
        return trek.today.points - trek.start.spent

    def time_taken(self, game: ReachesGame, orders: Orders, legs: Sequence[Prices]) -> dict[str, int]:
        trek, points = Trek(game, orders), 0
        progress = trek.start
        for leg in legs:
            step = trek.step(progress, leg)
            assert step is not None  # The path was checked.
            points += step[1].spent if _camps_between(progress, step[1], step[0]) else step[0]
            progress = step[1]
        return {"points": points}

    def next_action(self, game: ReachesGame, orders: Orders, path: Sequence[Cell]) -> Action:
        state, trek = game.state, Trek(game, orders)
        day, left, origin, hexes = trek.today, trek.today.points - trek.start.spent, state.position, []
        for cell in path if state.anyone_able and not state.halt else ():
            price = trek.price(day, game.world, origin, cell)
            if price is None or (left := left - price.points) < 0:
                break
            hexes.append(Hex.at(origin := cell))
            if price.lands:
                break
        if hexes:
            return Travel(path=tuple(hexes), method=day.method, push=day.pushing)
        if state.halt == "wait":
            return Wait()
        runs_short = state.person_days < orders.forage_below_days * rations.daily_need(game)
        if state.runs(Subsystem.SUPPLIES) and runs_short and "forage" in steps.allowed_actions(game):
            return Camp(
                foragers=tuple(each.id for each in state.members if each.able and not each.foraged_today)
            )
        return Camp()
