"""Hexploration, as routes and forecasts see it."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, NamedTuple

from hexmarch.engine import lost
from hexmarch.engine.actions import Action
from hexmarch.engine.planner import AnyCostModel, Orders, Planner, TimeTaken, risk_cost
from hexmarch.engine.presentation import TIME, Ask, Show
from hexmarch.engine.rulings import total_of
from hexmarch.engine.transport.costs import AmphibiousCosts, own_steps, with_outfit
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.world import World
from hexmarch.systems.pf2e import activities, encounters, movement
from hexmarch.systems.pf2e.navigation import Navigate
from hexmarch.systems.pf2e.night import Camp
from hexmarch.systems.pf2e.party import ACTIVITY, Pf2eGame, Pf2eParty, Pf2eTurn
from hexmarch.systems.pf2e.ruleset import Pf2eRules
from hexmarch.systems.pf2e.subsisting import Forage
from hexmarch.systems.pf2e.travel import Travel
from hexmarch.systems.pf2e.vocabulary import Pf2eRulingKind

_MOST_STEPS_A_DAY = 50


class Pf2eOrders(Orders):
    push: Annotated[bool | None, Ask("Forced march")] = None
    """Whether to make a forced march on each day that allows one."""


class Pf2eTimeTaken(TimeTaken):
    travel_activities: Annotated[float, Show(TIME, "{} Travel")]
    """The activities that it takes."""
    miles: Annotated[int, Show(TIME, "{} mile(s)", detail=True)]
    """Its length."""


class Credit(NamedTuple):
    """What has been paid towards the step through one side. Only a journey's first step can have any."""

    side: int | None = None
    paid: int = 0


class Step(NamedTuple):
    side: int
    time: int


class TimeCosts(AmphibiousCosts[Credit, Step]):
    """Nothing is lost at a day's end, so the way with the fewest activities is the fastest, at any pace."""

    unit = ACTIVITY

    def __init__(self, game: Pf2eGame, *, pushing: bool) -> None:
        party, self.rules = game.party, game.rules
        self.start, step = Credit(), party.part_step
        if step and step.origin == party.believed_position:
            self.start = Credit(game.world.grid.side_towards(step.origin, step.target), step.paid)
        self.outfit, self.day = outfit_of(game), movement.Day.of(game, pushing=pushing)
        easiest = min(self.rules.travel.costs.activities, key=self.rules.travel.costs.activities.__getitem__)
        speeds = [speed for fleet in self.outfit.fleets for _, speed in fleet.speeds] if self.outfit else []
        afloat = [movement.time_at(self.rules, easiest, speed, self.day) for speed in speeds]
        self.least = max(1, min([movement.time_for(self.rules, easiest), *afloat]) - self.start.paid)
        self.key = type(self), self.least, self.day

    def step_through(self, world: World, origin: Cell, side: int) -> Step | None:
        leg = movement.overland(self.rules, world, origin, side)
        return leg and Step(side, leg.time)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> Step:
        stretch = self.outfit and self.outfit.stretch(world, origin, side)
        assert self.outfit
        assert stretch  # A fleet of the outfit has been found to make the step.
        leg = movement.by_vessel(self.rules, self.outfit, stretch, speed, self.day)
        return Step(side, leg.time)

    def advance(self, progress: Credit, step: Step) -> tuple[int, Credit]:
        time = max(1, step.time - progress.paid) if step.side == progress.side else step.time
        return time, Credit()

    def optimistic(self, progress: Credit) -> Credit:
        return progress


class Daytime(NamedTuple):
    credit: Credit
    left: int
    """Of the day's time."""
    by_road: bool
    """Whether the party is known to stand on a road."""


class RiskyStep(NamedTuple):
    step: Step
    along_road: bool
    risks: tuple[int, ...]
    """Of a dawn in the hex that it leaves: off any road, and on one."""


class RiskCosts(AmphibiousCosts[Daytime, RiskyStep]):
    """Costs are the risk of each dawn's check, and then time. It counts on no forced march after today."""

    unit = ACTIVITY

    def __init__(self, game: Pf2eGame, time_left: int) -> None:
        self.rules, self.time = game.rules, TimeCosts(game, pushing=False)
        self.key, self.least = (type(self), self.time.key), self.time.least
        on_road = encounters.has_road(game.rules, game.world, game.party.believed_position)
        self.start = Daytime(self.time.start, time_left, on_road)

    def step_through(self, world: World, origin: Cell, side: int) -> RiskyStep | None:
        step = self.time.step_through(world, origin, side)
        return step and self._with_risks(world, origin, step)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> RiskyStep:
        return self._with_risks(world, origin, self.time.step_by_boat(world, origin, side, speed))

    def _with_risks(self, world: World, origin: Cell, step: Step) -> RiskyStep:
        rules, place, river = self.rules, world.places[origin], bool(world.river_sides(origin))
        dcs = (encounters.flat_dc(rules, place.terrain, road_or_river=each) for each in (river, True))
        chances = (encounters.chance_against(rules, total_of(dc)) for dc in dcs)
        risks = (0, 0) if rules.encounters.safe.covers(place) else tuple(map(risk_cost, chances))
        return RiskyStep(step, world.ways_from(origin).get(step.side) in rules.travel.ways.kinds, risks)

    def advance(self, progress: Daytime, step: RiskyStep) -> tuple[int, Daytime]:
        time, credit = self.time.advance(progress.credit, step.step)
        dawns = max(0, ceil((time - progress.left) / self.time.day.time))
        left = progress.left + dawns * self.time.day.time - time
        risk = step.risks[progress.by_road or step.along_road]
        return time + dawns * risk, Daytime(credit, left, step.along_road)


def _marches(game: Pf2eGame, orders: Pf2eOrders) -> bool:
    return game.party.pushing or (bool(orders.push) and not activities.bar_to_march(game))


def _is_day_to_subsist(game: Pf2eGame) -> bool:
    """Subsist adds nothing to the stores, so a party with one activity must travel on some days all the same."""
    has_time_for_both = activities.allowance(game, pushing=False) > ACTIVITY
    return not (game.party.spent or game.party.pushing) and (has_time_for_both or game.party.day % 2 == 0)


class Pf2ePlanner(Planner[Pf2eRules, Pf2eParty, Pf2eOrders]):
    orders_model = Pf2eOrders
    time_taken_model = Pf2eTimeTaken
    progress_kinds = (*Planner.progress_kinds, Pf2eRulingKind.PROGRESS, Pf2eRulingKind.FORCED_MARCH)

    def fastest(self, game: Pf2eGame, orders: Pf2eOrders) -> AnyCostModel:
        return with_outfit(outfit_of(game), TimeCosts(game, pushing=_marches(game, orders)))

    def safest(self, game: Pf2eGame, orders: Pf2eOrders) -> AnyCostModel:
        return with_outfit(outfit_of(game), RiskCosts(game, self.time_left(game, orders, whole_day=True)))

    def time_left(self, game: Pf2eGame, orders: Pf2eOrders, *, whole_day: bool) -> int:
        return max(0, activities.allowance(game, pushing=_marches(game, orders)) - game.party.spent)

    def time_taken(self, game: Pf2eGame, orders: Pf2eOrders, steps: Sequence[Step]) -> TimeTaken:
        costs, time = TimeCosts(game, pushing=_marches(game, orders)), 0
        progress = costs.start
        for step in own_steps(self.fastest(game, orders), steps):
            cost, progress = costs.advance(progress, step)
            time += cost
        miles = len(steps) * game.rules.travel.terrain.miles
        return Pf2eTimeTaken(travel_activities=round(time / ACTIVITY, 2), miles=miles)

    def trust_reckoning(self, turn: Pf2eTurn, *, still_lost: bool) -> None:
        turn.party.encounters_due = 0  # Players do not know of it.
        lost.trust_reckoning(turn, still_lost=still_lost)

    def next_action(
        self, game: Pf2eGame, orders: Pf2eOrders, path: Sequence[Cell], *, forage: bool
    ) -> Action:
        party = game.party
        if not party.anyone_able or not activities.time_left(game):
            return Camp()
        foragers = tuple(each.id for each in party.members if each.able and not each.subsisted_today)
        if forage and foragers and _is_day_to_subsist(game):
            return Forage(foragers=foragers)
        if path:
            return Travel(path=tuple(map(Hex.at, path[:_MOST_STEPS_A_DAY])), push=_marches(game, orders))
        return Navigate() if party.lost and not party.course_set else Camp()
