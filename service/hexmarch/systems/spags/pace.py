"""SPAGS's movement, as planning sees it."""

from collections.abc import Hashable, Iterator, Sequence

from hexmarch.engine.actions import Action, Camp, Forage, Navigate, Travel, Wait
from hexmarch.engine.pace import AnyPace, Guide, Orders, Pace, risk_cost
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Hex
from hexmarch.maps.world import World
from hexmarch.systems.spags import clock, navigation, supplies
from hexmarch.systems.spags.danger import riskiest_hex
from hexmarch.systems.spags.movement import (
    PERIOD,
    STEPS,
    UNITS,
    Footing,
    Leg,
    Move,
    leg_of,
    next_move,
    step_costs,
)
from hexmarch.systems.spags.ruleset import SpagsRules
from hexmarch.systems.spags.state import SpagsGame, SpagsState, SpagsTurn
from hexmarch.systems.spags.travel import has_stride

_HEXES_AT_ONCE = 12
"""A path sent in parts is travelled just as the whole would be."""


class March(Pace[Footing, Leg]):
    """Costs are ticks of travel. A night in camp falls between two periods, so it changes no route's rank."""

    unit = PERIOD // UNITS

    def __init__(self, game: SpagsGame, orders: Orders) -> None:
        self.rules = game.rules.movement
        self.key = self.costs = step_costs(self.rules, stride=has_stride(game))
        self.least = min(self.costs)
        footing = _known_footing(game.state)
        self.start = footing.in_new_period() if _camps_now(game, orders) else footing

    def leg(self, world: World, origin: Cell, side: int) -> Leg | None:
        return leg_of(self.rules, world, origin, side)

    def moves(self, footing: Footing, leg: Leg) -> Iterator[tuple[Move, Footing]]:
        move = None
        while move not in STEPS:
            move, footing = next_move(self.rules, self.costs, footing, leg)
            yield move, footing

    def step(self, stance: Footing, leg: Leg) -> tuple[int, Footing] | None:
        if not leg.is_open_to(stance):
            return None
        moves = list(self.moves(stance, leg))
        periods_ended, after = sum(move is not Move.STEP for move, _ in moves), moves[-1][1]
        return periods_ended * PERIOD + after.spent - stance.spent, after

    def rivalry(self, stance: Footing) -> tuple[Hashable, int]:
        # Within a period the last step's class matters, so only the period's end is sure to be a lead.
        return stance.in_new_period(), -stance.spent % PERIOD

    def ideal(self, stance: Footing) -> Footing:
        return stance


WaryStance = tuple[Footing, int, int]
"""With the period of the day, and the risk of the riskiest hex so far in that period, if it is open."""
WaryLeg = tuple[Leg, int, int]
"""With the risk of a period in the hex that is left, and in the one that is entered."""


class WaryMarch(Pace[WaryStance, WaryLeg]):
    """Costs are the risk of an Event in every period that the way uses, nights in camp included."""

    def __init__(self, game: SpagsGame, orders: Orders) -> None:
        self.rules, self.march = game.rules, March(game, orders)
        self.last_period = _last_period_of_travel(game, orders)
        self.key, self.least = (self.march.key, self.last_period), self.march.least
        at = riskiest_hex(game) if self.march.start.spent and not game.state.lost else None
        self.start = self.march.start, game.state.period, self._risk(game.world, at) if at else 0

    def leg(self, world: World, origin: Cell, side: int) -> WaryLeg | None:
        leg = self.march.leg(world, origin, side)
        return leg and (leg, self._risk(world, origin), self._risk(world, world.grid.neighbour(origin, side)))

    def _risk(self, world: World, cell: Cell) -> int:
        if self.rules.places.safe.covers(world.places[cell]):
            return 0
        return risk_cost(self.rules.events.chance.percent_by_danger[world.danger_at(cell)] / 100)

    def step(self, stance: WaryStance, leg: WaryLeg) -> tuple[int, WaryStance] | None:
        (footing, period, risk), (step, here, there) = stance, leg
        if (timed := self.march.step(footing, step)) is None:
            return None
        cost, after = timed
        for move, _ in self.march.moves(footing, step):
            # A night counts only once the party goes on after it: one spent at the goal is no part of the way.
            if period > self.last_period:
                cost, period = cost + (self.rules.periods_a_day - self.last_period) * here, 1
            # A period's risk is paid as it rises, since one that is left open is still rolled for.
            highest = max(risk, here, there if move in STEPS else 0)
            cost += highest - risk
            period, risk = (period, highest) if move is Move.STEP else (period + 1, 0)
        return cost, (after, period, risk)


class SpagsGuide(Guide[SpagsRules, SpagsState]):
    def pace(self, game: SpagsGame, orders: Orders) -> AnyPace:
        game.system.refuse_fields(Travel(method=orders.method, push=orders.push), "method", "push")
        return March(game, orders)

    def wary_pace(self, game: SpagsGame, orders: Orders) -> AnyPace:
        return WaryMarch(game, orders)

    def time_left(self, game: SpagsGame, orders: Orders, *, whole_day: bool) -> int:
        last = game.rules.periods_a_day if _camps_now(game, orders) else _last_period_of_travel(game, orders)
        return (last - game.state.period + 1 if whole_day else 1) * PERIOD - game.state.footing.spent

    def time_taken(self, game: SpagsGame, orders: Orders, legs: Sequence[Leg]) -> dict[str, int]:
        march = March(game, orders)
        footing, ticks = march.start, march.start.spent if legs else 0
        for leg in legs:
            step = march.step(footing, leg)
            assert step is not None  # Planning has refused any path with a step that cannot be made.
            cost, footing = step
            ticks += cost
        return {"periods": -(-ticks // PERIOD)}

    def trust_reckoning(self, turn: SpagsTurn, *, still_lost: bool) -> None:
        state = turn.state
        if state.lost or state.reckoned:
            state.footing, state.position = _known_footing(state), state.believed_position
            state.lost = state.reckoned = state.riskiest_hex_left = None
            if still_lost:
                navigation.get_lost(turn)

    def next_action(self, game: SpagsGame, orders: Orders, path: Sequence[Cell]) -> Action:
        state = game.state
        able = tuple(member.id for member in state.members if member.able)
        if _camps_now(game, orders) or not able or (state.lost and state.course_set):
            return _camp_until_dawn(game)
        at_dawn = state.period == 1 and not state.footing.spent
        if at_dawn and orders.call_for_foraging(state) and not supplies.is_provided_for(game):
            return Forage(foragers=able)
        return Navigate() if state.lost else _march_on(game, orders, path)


def _march_on(game: SpagsGame, orders: Orders, path: Sequence[Cell]) -> Action:
    if _last_period_of_travel(game, orders) < game.rules.periods_a_day:
        return Travel(path=tuple(map(Hex.at, path[:_HEXES_AT_ONCE])))
    # Travel does not stop for dawn, which is when the party looks to its stores.
    if game.state.period == game.rules.periods_a_day:
        march, here = March(game, orders), game.state.position
        leg = march.leg(game.world, here, game.world.grid.neighbours(here).index(path[0]))
        if leg and next(march.moves(march.start, leg))[0] is Move.HALT:
            return Wait()
    return Travel(path=(Hex.at(path[0]),))


def _camp_until_dawn(game: SpagsGame) -> Action:
    periods = clock.whole_periods_to_dawn(game)
    return Camp(periods=periods) if periods else Wait()


def _known_footing(state: SpagsState) -> Footing:
    """A lost party's bank and slope are those of a hex that it does not know it is in."""
    footing = state.footing
    return Footing(footing.spent, footing.last_going) if state.lost or state.reckoned else footing


def _last_period_of_travel(game: SpagsGame, orders: Orders) -> int:
    """Where house rules leave a season no daylight, the party has to go by night."""
    daylight, whole_day = game.rules.clock.daylight.periods[game.state.season], game.rules.periods_a_day
    return whole_day if orders.by_night else min(daylight, whole_day) or whole_day


def _camps_now(game: SpagsGame, orders: Orders) -> bool:
    return game.state.period > _last_period_of_travel(game, orders)
