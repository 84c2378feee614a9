"""What the next step takes. Travel and route-finding both run on these functions, which touch no state."""

from enum import Enum, IntEnum, auto
from functools import cache
from typing import Annotated, NamedTuple

from pydantic import Field

from hexmarch.engine.ruleset import Rule
from hexmarch.maps.banks import ANY_BANK, bank_after, touches
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.maps.models import WayKind
from hexmarch.maps.world import World
from hexmarch.systems.spags.passes import barred_entrances
from hexmarch.systems.spags.rule_schema.travel import Going, MovementRules

PERIOD = 27_720
"""A period in ticks: every rate from 1 to 12 divides it, so that costs stay exact under house rules."""
UNITS = 6
"""A period in the units that rulings speak of."""
GOINGS = tuple(Going)


class Slope(IntEnum):
    LEVEL = 0
    FOOT = 1
    """In a mountain entered from below, with the climb still to make."""
    RIDGE = 2
    """The last step was from mountain to mountain."""


class MovementState(NamedTuple):
    """Everything about the steps so far that affects the next one. It is stored as a list, in this order."""

    spent: Annotated[int, Field(ge=0, le=PERIOD)] = 0
    """Ticks used of the open period."""
    last_going: Annotated[int, Field(ge=0, le=2)] = 0
    """The going of the period's last step, as an index into `GOINGS`."""
    bank: Annotated[int, Field(ge=1, le=ANY_BANK)] = ANY_BANK
    """The sides of the hex, one bit each, that the party can reach without crossing a river."""
    slope: Slope = Slope.LEVEL
    way_back: int = 0
    """The side by which the foot of a pass was entered."""
    periods_paid: int = 0
    """Periods already paid of a portage or climb that takes several."""
    entrance: Annotated[int, Field(ge=0, lt=64)] = 0
    """In a mountain, the side by which it was entered, as a bit. None is set if the party was placed there."""

    def in_new_period(self) -> "MovementState":
        return self._replace(spent=0, last_going=0) if self.spent else self


class Leg(NamedTuple):
    """All that matters about a step between two hexes."""

    side: int
    going: int
    """An index into `GOINGS`."""
    from_mountain: bool
    to_mountain: bool
    rivers_ahead: int
    """The sides of the hex entered, one bit each, with a river that takes a portage to cross."""
    barred_entrances: int
    """The sides of a mountain, one bit each, whose passes do not lead out by this step."""
    boat_ticks: int = 0
    """What it costs, if it is made by boat."""

    def is_open_to(self, movement: MovementState) -> bool:
        return not movement.entrance & self.barred_entrances


class Move(Enum):
    """Every move but STEP ends its period."""

    HALT = auto()
    PORTAGE = auto()
    CLIMB = auto()
    STEP = auto()
    LAST_STEP = auto()
    HARDER_STEP = auto()
    ENTER_PASS = auto()
    DESCENT = auto()


STEPS = frozenset({Move.STEP, Move.LAST_STEP, Move.HARDER_STEP, Move.ENTER_PASS, Move.DESCENT})


def step_costs(rules: MovementRules, *, stride: bool) -> tuple[int, ...]:
    rates = rules.stride if stride else rules.rates
    return PERIOD // rates.easy, PERIOD // rates.regular, PERIOD // rates.difficult


def obstacle(rules: MovementRules, world: World, origin: Cell, target: Cell) -> str | None:
    """Why a step between two touching hexes of the map cannot be made."""
    if world.grid.side_towards(origin, target) in world.ways_from(origin):
        return None
    ahead = world.places[target].terrain
    if ahead in rules.mountain.terrains:
        return f"{label(target)} is a mountain with no pass from {label(origin)}."
    if world.places[origin].terrain in rules.mountain.terrains:
        return f"{label(origin)} is a mountain with no pass to {label(target)}."
    if ahead in rules.water.terrains:
        return f"{label(target)} is {ahead} with no way over it from {label(origin)}."
    return None


def going_of(rules: MovementRules, terrain: str, way: WayKind | None) -> tuple[Going, Rule]:
    """The class of a step that has no obstacle, and the rule that gives it."""
    if terrain in rules.mountain.terrains:
        return rules.mountain.going, rules.mountain
    if way:
        along = {WayKind.ROAD: rules.road, WayKind.TRAIL: rules.trail, WayKind.PATH: rules.path}[way]
        return along.going, along
    ground = rules.terrain if terrain in rules.terrain.going else rules.grassland
    return ground.going[terrain], ground


def free_crossing(rules: MovementRules, world: World, cell: Cell) -> Rule | None:
    """The rule that lets a party change bank in this hex for nothing."""
    place = world.places[cell]
    if place.crossing and rules.crossing.on:
        return rules.crossing
    if (place.settlement or place.terrain in rules.mountain.terrains) and rules.settled_crossing.on:
        return rules.settled_crossing
    return None


def dividing_rivers(rules: MovementRules, world: World, cell: Cell) -> int:
    sides = world.river_sides(cell)
    return sides if sides and rules.portage.periods and not free_crossing(rules, world, cell) else 0


def leg_of(rules: MovementRules, world: World, origin: Cell, side: int) -> Leg | None:
    """The step through this side, or None if it cannot be made."""
    target = world.grid.neighbour(origin, side)
    if target not in world.places or obstacle(rules, world, origin, target):
        return None
    ahead, mountains = world.places[target].terrain, rules.mountain.terrains
    going, _ = going_of(rules, ahead, world.ways_from(origin).get(side))
    from_mountain = world.places[origin].terrain in mountains
    return Leg(
        side,
        GOINGS.index(going),
        from_mountain,
        ahead in mountains,
        dividing_rivers(rules, world, target),
        barred_entrances(rules, world, origin, side) if from_mountain else 0,
    )


def next_move(
    rules: MovementRules, costs: tuple[int, ...], movement: MovementState, leg: Leg
) -> tuple[Move, MovementState]:
    """The next thing that a party must do to make this step, and its movement state afterwards."""
    if leg.boat_ticks:
        costs, movement = (leg.boat_ticks,) * len(costs), MovementState(movement.spent, movement.last_going)
    portage = not touches(movement.bank, leg.side)
    climb = movement.slope is Slope.FOOT and not (leg.side == movement.way_back and rules.turning_back.on)
    descent = movement.slope is Slope.RIDGE and not leg.to_mountain and rules.descent.on
    if movement.spent:
        fits = PERIOD - movement.spent >= min(costs[leg.going], costs[movement.last_going])
        if portage or climb or descent or not fits:
            return Move.HALT, movement.in_new_period()
    if portage or climb:
        move, periods = (
            (Move.PORTAGE, rules.portage.periods) if portage else (Move.CLIMB, rules.climb.periods)
        )
        if movement.periods_paid + 1 < periods:
            return move, movement._replace(periods_paid=movement.periods_paid + 1)
        return move, movement._replace(bank=ANY_BANK, periods_paid=0) if portage else MovementState(
            bank=movement.bank, entrance=movement.entrance
        )
    return _step(rules, costs, movement, leg, descent=descent)


def _step(
    rules: MovementRules, costs: tuple[int, ...], movement: MovementState, leg: Leg, *, descent: bool
) -> tuple[Move, MovementState]:
    bank = bank_after(movement.bank, leg.side, leg.rivers_ahead)
    entrance = 1 << opposite(leg.side) if leg.to_mountain else 0
    if leg.to_mountain and not leg.from_mountain:
        if not rules.climb.periods:
            return Move.ENTER_PASS, MovementState(bank=bank, entrance=entrance)
        return Move.ENTER_PASS, MovementState(
            bank=bank, slope=Slope.FOOT, way_back=opposite(leg.side), entrance=entrance
        )
    slope = Slope.RIDGE if leg.to_mountain else Slope.LEVEL
    spent = movement.spent + costs[leg.going]
    if descent:
        move = Move.DESCENT
    elif movement.spent and leg.going > movement.last_going and rules.harder.on:
        move = Move.HARDER_STEP
    elif PERIOD - spent < min(costs):
        move = Move.LAST_STEP
    else:
        return Move.STEP, MovementState(spent, leg.going, bank, slope, entrance=entrance)
    return move, MovementState(bank=bank, slope=slope, entrance=entrance)


@cache
def in_units(ticks: int) -> float:
    return round(UNITS * ticks / PERIOD, 2)
