"""SPAGS's movement, as planning sees it."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Annotated

from hexmarch.engine import lost
from hexmarch.engine import planner as shared
from hexmarch.engine.actions import Action
from hexmarch.engine.planner import AnyCostModel, Planner, risk_cost
from hexmarch.engine.presentation import TIME, Show
from hexmarch.engine.transport.costs import AmphibiousCosts, own_steps, with_outfit
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.world import World
from hexmarch.systems.spags import clock, supplies
from hexmarch.systems.spags.camping import Camp
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.danger import riskiest_hex
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.movement import (
    PERIOD,
    STEPS,
    UNITS,
    Leg,
    Move,
    MovementState,
    leg_of,
    next_move,
    step_costs,
)
from hexmarch.systems.spags.navigation import Navigate
from hexmarch.systems.spags.party import SpagsGame, SpagsParty, SpagsTurn
from hexmarch.systems.spags.ruleset import SpagsRules
from hexmarch.systems.spags.transport import boat_leg, riding_costs, ticks_at
from hexmarch.systems.spags.travel import Travel, has_stride
from hexmarch.systems.spags.vocabulary import SpagsRulingKind

_HEXES_AT_ONCE = 12
"""A forecast travels this many hexes an action, so that a long path is not checked whole at every halt."""


class Orders(shared.Orders):
    by_night: bool = False
    """True to go on through the night, rather than camp."""


class TimeTaken(shared.TimeTaken):
    periods: Annotated[int, Show(TIME, "{} period(s)")]
    """The periods in which the party travels, without those in camp."""


class TimeCosts(AmphibiousCosts[MovementState, Leg]):
    """Costs are ticks of travel. A night in camp falls between two periods, so it changes no route's rank."""

    unit = PERIOD // UNITS

    def __init__(self, game: SpagsGame, orders: Orders) -> None:
        self.rules = game.rules.movement
        outfit, on_foot = outfit_of(game), step_costs(self.rules, stride=has_stride(game))
        self.key = self.costs = riding_costs(self.rules, on_foot, outfit)
        self.least = min(*self.costs, ticks_at(outfit.fastest_boat if outfit else 0))
        movement = _known_movement(game.party)
        self.start = movement.in_new_period() if _camps_now(game, orders) else movement

    def step_through(self, world: World, origin: Cell, side: int) -> Leg | None:
        return leg_of(self.rules, world, origin, side)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> Leg:
        return boat_leg(side, speed)

    def moves(self, movement: MovementState, leg: Leg) -> Iterator[tuple[Move, MovementState]]:
        move = None
        while move not in STEPS:
            move, movement = next_move(self.rules, self.costs, movement, leg)
            yield move, movement

    def advance(self, progress: MovementState, step: Leg) -> tuple[int, MovementState] | None:
        if not step.is_open_to(progress):
            return None
        moves = list(self.moves(progress, step))
        periods_ended, after = sum(move is not Move.STEP for move, _ in moves), moves[-1][1]
        return periods_ended * PERIOD + after.spent - progress.spent, after

    def dominance(self, progress: MovementState) -> tuple[Hashable, int]:
        # What fits in a period depends on the going of its last step, so a path is sure to be no worse than
        # another only if it leads by all that is left of its period.
        return progress.in_new_period(), -progress.spent % PERIOD

    def optimistic(self, progress: MovementState) -> MovementState:
        return progress


RiskProgress = tuple[MovementState, int, int]
"""The movement state, the period of the day, and the highest risk of any hex visited so far in that period."""
RiskStep = tuple[Leg, int, int]
"""The step, and the risk of a period spent in the hex that it leaves and in the one that it enters."""


class RiskCosts(AmphibiousCosts[RiskProgress, RiskStep]):
    """Costs are the risk of an Event in every period that the way uses, nights in camp included."""

    def __init__(self, game: SpagsGame, orders: Orders) -> None:
        self.rules, self.timing = game.rules, TimeCosts(game, orders)
        self.last_period = _last_period_of_travel(game, orders)
        self.key, self.least = (self.timing.key, self.last_period), self.timing.least
        at = riskiest_hex(game) if self.timing.start.spent and not game.party.lost else None
        self.start = self.timing.start, game.party.period, self._risk(game.world, at) if at else 0

    def step_through(self, world: World, origin: Cell, side: int) -> RiskStep | None:
        leg = self.timing.step_through(world, origin, side)
        return leg and self._with_risks(world, origin, leg)

    def step_by_boat(self, world: World, origin: Cell, side: int, speed: float) -> RiskStep:
        return self._with_risks(world, origin, boat_leg(side, speed))

    def _with_risks(self, world: World, origin: Cell, leg: Leg) -> RiskStep:
        return leg, self._risk(world, origin), self._risk(world, world.grid.neighbour(origin, leg.side))

    def _risk(self, world: World, cell: Cell) -> int:
        if self.rules.places.safe.covers(world.places[cell]):
            return 0
        return risk_cost(self.rules.events.chance.percent_by_danger[world.danger_at(cell)] / 100)

    def advance(self, progress: RiskProgress, step: RiskStep) -> tuple[int, RiskProgress] | None:
        (movement, period, risk), (leg, here, there) = progress, step
        if (timed := self.timing.advance(movement, leg)) is None:
            return None
        cost, after = timed
        for move, _ in self.timing.moves(movement, leg):
            # A night counts only once the party goes on after it: one spent at the goal is no part of the way.
            if period > self.last_period:
                cost, period = cost + (self.rules.periods_a_day - self.last_period) * here, 1
            # A period's risk is paid as it rises, since one that is left open is still rolled for.
            highest = max(risk, here, there if move in STEPS else 0)
            cost += highest - risk
            period, risk = (period, highest) if move is Move.STEP else (period + 1, 0)
        return cost, (after, period, risk)


class SpagsPlanner(Planner[SpagsRules, SpagsParty, Orders]):
    orders_model = Orders
    time_taken_model = TimeTaken
    progress_kinds = (*Planner.progress_kinds, SpagsRulingKind.PORTAGE, SpagsRulingKind.CLIMB)

    def fastest(self, game: SpagsGame, orders: Orders) -> AnyCostModel:
        return with_outfit(outfit_of(game), TimeCosts(game, orders))

    def safest(self, game: SpagsGame, orders: Orders) -> AnyCostModel:
        return with_outfit(outfit_of(game), RiskCosts(game, orders))

    def at_once(self, orders: Orders) -> Orders:
        return orders.replace(by_night=True)

    def time_left(self, game: SpagsGame, orders: Orders, *, whole_day: bool) -> int:
        last = game.rules.periods_a_day if _camps_now(game, orders) else _last_period_of_travel(game, orders)
        return (last - game.party.period + 1 if whole_day else 1) * PERIOD - game.party.movement.spent

    def time_taken(self, game: SpagsGame, orders: Orders, steps: Sequence[Leg]) -> TimeTaken:
        timing = TimeCosts(game, orders)
        movement, ticks = timing.start, timing.start.spent if steps else 0
        for leg in own_steps(self.fastest(game, orders), steps):
            step = timing.advance(movement, leg)
            assert step is not None  # Planning has refused any path with a step that cannot be made.
            cost, movement = step
            ticks += cost
        return TimeTaken(periods=-(-ticks // PERIOD))

    def trust_reckoning(self, turn: SpagsTurn, *, still_lost: bool) -> None:
        party = turn.party
        if party.lost or party.reckoned:
            party.movement, party.riskiest_hex_left = _known_movement(party), None
        lost.trust_reckoning(turn, still_lost=still_lost)

    def next_action(self, game: SpagsGame, orders: Orders, path: Sequence[Cell], *, forage: bool) -> Action:
        party = game.party
        able = tuple(member.id for member in party.members if member.able)
        if _camps_now(game, orders) or not able or (party.lost and party.course_set):
            return _camp_until_dawn(game)
        at_dawn = party.period == 1 and not party.movement.spent
        if at_dawn and forage and not supplies.is_provided_for(game):
            return Forage(foragers=able)
        return Navigate() if party.lost else _travel_on(game, orders, path)


def _travel_on(game: SpagsGame, orders: Orders, path: Sequence[Cell]) -> Action:
    if _last_period_of_travel(game, orders) < game.rules.periods_a_day:
        return Travel(path=tuple(map(Hex.at, path[:_HEXES_AT_ONCE])))
    # Travel does not stop at dawn, which is when the party may forage, so go a hex at a time and wait for it.
    if game.party.period == game.rules.periods_a_day:
        timing, here = TimeCosts(game, orders), game.party.position
        costs = with_outfit(outfit_of(game), timing)
        step = costs.step_through(game.world, here, game.world.grid.neighbours(here).index(path[0]))
        leg = step and own_steps(costs, [step])[0]
        if leg and next(timing.moves(timing.start, leg))[0] is Move.HALT:
            return Wait()
    return Travel(path=(Hex.at(path[0]),))


def _camp_until_dawn(game: SpagsGame) -> Action:
    periods = clock.whole_periods_to_dawn(game)
    return Camp(periods=periods) if periods else Wait()


def _known_movement(party: SpagsParty) -> MovementState:
    """Leaves out a lost party's bank and slope, which would give away the hex that it is truly in."""
    movement = party.movement
    return MovementState(movement.spent, movement.last_going) if party.lost or party.reckoned else movement


def _last_period_of_travel(game: SpagsGame, orders: Orders) -> int:
    """Where house rules leave a season no daylight, the party has to go by night."""
    daylight, whole_day = game.rules.clock.daylight.periods[game.season], game.rules.periods_a_day
    return whole_day if orders.by_night else min(daylight, whole_day) or whole_day


def _camps_now(game: SpagsGame, orders: Orders) -> bool:
    return game.party.period > _last_period_of_travel(game, orders)
