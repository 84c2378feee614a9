"""Fifth edition's movement, as routes and forecasts see it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from hexmarch.engine import lost
from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.planner import AnyCostModel, Orders, Planner, TimeTaken, risk_cost
from hexmarch.engine.presentation import TIME, Show
from hexmarch.engine.transport.costs import AmphibiousCosts, own_steps, with_outfit
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.world import World
from hexmarch.systems.srd5 import encounters, foraging, health, movement
from hexmarch.systems.srd5.movement import HOUR
from hexmarch.systems.srd5.navigation import Navigate
from hexmarch.systems.srd5.night import Camp
from hexmarch.systems.srd5.party import Headway, Srd5Game, Srd5Party, Srd5Turn
from hexmarch.systems.srd5.ruleset import Srd5Rules
from hexmarch.systems.srd5.travel import ChosenPace, ExtraHours, Travel, require_extra_hours
from hexmarch.systems.srd5.vocabulary import Srd5RulingKind

_HEXES_AT_ONCE = 12
"""A forecast travels this many hexes an action, so that a long path is not checked whole at every halt."""
_TOO_TIRED = 3
"""A forecast's party camps while anyone has this many levels of exhaustion that rest would end."""


class Srd5Orders(Orders):
    pace: ChosenPace = None
    """The pace on every day. Today's if left out, or else `normal`."""
    extra_hours: ExtraHours = None
    """The hours past the eighth on every day."""


class Srd5TimeTaken(TimeTaken):
    travel_hours: Annotated[float, Show(TIME, "{} hour(s)")]
    """The hours on the move."""


class Leg(NamedTuple):
    seconds: int
    side: int


Lead = tuple[Headway, ...]
"""The headway that the party starts with, if any. After its first step it has none."""


class TimeCosts(AmphibiousCosts[Lead, Leg]):
    """Costs are seconds on the move. As headway is kept overnight, nights change no route's rank."""

    unit = HOUR

    def __init__(self, game: Srd5Game, orders: Srd5Orders) -> None:
        self.rules, self.gait = game.rules, movement.gait_of(game, orders.pace)
        # A lost party's headway is through the side that it has truly veered to.
        self.start = (game.party.headway,) if game.party.headway and not game.party.lost else ()
        self.key = self.gait
        terrains, outfit = self.rules.terrains, outfit_of(game)
        way = next(iter(self.rules.travel.road.kinds), None)
        steps = [movement.step_into(self.rules, self.gait, each, way) for each in terrains]
        if outfit and outfit.fleets:
            steps.append(movement.step_by_vessel(self.rules, self.gait, outfit.fastest_boat))
        # Headway can bring the first step below this, but no search needs a bound on where it starts.
        self.least = min(step.seconds for step in steps)

    def step_through(self, world: World, origin: Cell, side: int) -> Leg | None:
        step = movement.step_through(self.rules, self.gait, world, origin, side)
        return step and Leg(step.seconds, side)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> Leg:
        step = movement.step_by_vessel(self.rules, self.gait, speed)
        return Leg(step.seconds, side)

    def advance(self, progress: Lead, step: Leg) -> tuple[int, Lead]:
        return step.seconds - sum(
            [each.worth(step.seconds) for each in progress if each.side == step.side]
        ), ()

    def optimistic(self, progress: Lead) -> Lead:
        return ()


RiskProgress = tuple[Lead, int]
"""The headway, and the seconds of the day's travel so far."""
RiskStep = tuple[Leg, int, int]
"""The step, and the risk of one check in the hex that it leaves and in the one that it enters."""


class RiskCosts(AmphibiousCosts[RiskProgress, RiskStep]):
    """Costs are the risk of every check on the way, the nights' included, and then time."""

    def __init__(self, game: Srd5Game, orders: Srd5Orders) -> None:
        self.rules, self.time = game.rules, TimeCosts(game, orders)
        self.day = (game.rules.travel.day.hours + (orders.extra_hours or 0)) * HOUR
        self.key, self.least = (self.time.key, self.day), self.time.least
        self.start = self.time.start, self.day - movement.seconds_left(game, orders.extra_hours or 0)

    def step_through(self, world: World, origin: Cell, side: int) -> RiskStep | None:
        leg = self.time.step_through(world, origin, side)
        return leg and self._with_risks(world, origin, side, leg)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> RiskStep:
        return self._with_risks(world, origin, side, self.time.step_by_boat(world, origin, side, speed))

    def _with_risks(self, world: World, origin: Cell, side: int, leg: Leg) -> RiskStep:
        return leg, self._risk(world, origin), self._risk(world, world.grid.neighbour(origin, side))

    def _risk(self, world: World, cell: Cell) -> int:
        rules = self.rules.encounters
        if rules.safe.covers(world.places[cell]):
            return 0
        return risk_cost(rules.checks.chance_by_danger[world.danger_at(cell)] / rules.checks.sides)

    def advance(self, progress: RiskProgress, step: RiskStep) -> tuple[int, RiskProgress]:
        (headway, spent), (leg, here, there) = progress, step
        cost = seconds = self.time.advance(headway, leg)[0]
        while spent + seconds > self.day:
            cost += (self._checks(spent, self.day) + 1) * here
            seconds, spent = seconds - (self.day - spent), 0
        return cost + self._checks(spent, spent + seconds) * there, ((), spent + seconds)

    def _checks(self, start: int, end: int) -> int:
        return encounters.checks_in(self.rules, end) - encounters.checks_in(self.rules, start)


class Srd5Planner(Planner[Srd5Rules, Srd5Party, Srd5Orders]):
    orders_model = Srd5Orders
    time_taken_model = Srd5TimeTaken
    progress_kinds = (*Planner.progress_kinds, Srd5RulingKind.HEADWAY)

    def settle(self, game: Srd5Game, orders: Srd5Orders) -> Srd5Orders:
        require_extra_hours(game, orders.extra_hours)
        return orders.replace(pace=orders.pace or movement.pace_wanted(game))

    def fastest(self, game: Srd5Game, orders: Srd5Orders) -> AnyCostModel:
        return with_outfit(outfit_of(game), TimeCosts(game, orders))

    def safest(self, game: Srd5Game, orders: Srd5Orders) -> AnyCostModel:
        return with_outfit(outfit_of(game), RiskCosts(game, orders))

    def time_left(self, game: Srd5Game, orders: Srd5Orders, *, whole_day: bool) -> int:
        return movement.seconds_left(game, orders.extra_hours or 0)

    def time_taken(self, game: Srd5Game, orders: Srd5Orders, steps: Sequence[Leg]) -> TimeTaken:
        costs, legs = TimeCosts(game, orders), own_steps(self.fastest(game, orders), steps)
        seconds = sum(costs.advance(() if index else costs.start, leg)[0] for index, leg in enumerate(legs))
        return Srd5TimeTaken(travel_hours=movement.in_hours(seconds))

    def trust_reckoning(self, turn: Srd5Turn, *, still_lost: bool) -> None:
        if turn.party.lost:
            turn.party.headway = None
        lost.trust_reckoning(turn, still_lost=still_lost)

    def next_action(
        self, game: Srd5Game, orders: Srd5Orders, path: Sequence[Cell], *, forage: bool
    ) -> Action:
        party = game.party
        spent = game.runs(Subsystem.HEALTH) and any(
            health.levels_that_rest_ends(member) >= _TOO_TIRED for member in party.living
        )
        if party.anyone_able and not spent and self.time_left(game, orders, whole_day=True):
            if party.lost and not party.course_set:
                return Navigate()
            if path and not party.lost:
                hexes = tuple(map(Hex.at, path[:_HEXES_AT_ONCE]))
                return Travel(path=hexes, pace=orders.pace, extra_hours=orders.extra_hours)
        if forage and foraging.has_time(game):
            return Camp(
                foragers=tuple(each.id for each in party.members if each.able and not each.foraged_today)
            )
        return Camp()
