"""What a step costs. Nothing here changes a party, so a planner can call it."""

from typing import NamedTuple, get_args

from hexmarch.engine.ruleset import Passage
from hexmarch.engine.transport.outfit import Outfit, Stretch
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import WayKind
from hexmarch.maps.world import World
from hexmarch.systems.pf2e.activities import allowance, at_speed
from hexmarch.systems.pf2e.party import ACTIVITY, Pf2eGame
from hexmarch.systems.pf2e.rule_schema import Going
from hexmarch.systems.pf2e.ruleset import Pf2eRules

_CLASSES: tuple[Going, ...] = get_args(Going)


class Leg(NamedTuple):
    time: int
    going: Going
    road: WayKind | None = None
    passage: Passage | None = None
    """None overland."""


class Day(NamedTuple):
    """The party's time for a day, and whether that is one of forced march."""

    time: int
    pushing: bool

    @classmethod
    def of(cls, game: Pf2eGame, *, pushing: bool) -> "Day":
        return cls(allowance(game, pushing=pushing), pushing)


def time_for(rules: Pf2eRules, going: Going) -> int:
    return rules.travel.costs.activities[going] * ACTIVITY


def obstacle(rules: Pf2eRules, world: World, origin: Cell, target: Cell) -> str | None:
    terrain = world.places[target].terrain
    return (
        None
        if rules.is_open_ground(terrain)
        else f"{label(target)} is {spoken(terrain)}, which needs a vessel."
    )


def overland(rules: Pf2eRules, world: World, origin: Cell, side: int) -> Leg | None:
    """None if the step cannot be made."""
    place = world.places.get(world.grid.neighbour(origin, side))
    if place is None or not rules.is_open_ground(place.terrain):
        return None
    going, way = rules.travel.terrain.going[place.terrain], world.ways_from(origin).get(side)
    if way not in rules.travel.ways.kinds:
        return Leg(time_for(rules, going), going)
    going = _CLASSES[max(0, _CLASSES.index(going) - 1)]
    return Leg(time_for(rules, going), going, way)


def time_at(rules: Pf2eRules, going: Going, speed: float, day: Day) -> int:
    """A step at a vessel's Speed, in the party's own time. Rounding down lets the day hold all its steps."""
    return max(1, time_for(rules, going) * day.time // at_speed(rules, speed, pushing=day.pushing))


def by_vessel(rules: Pf2eRules, outfit: Outfit, stretch: Stretch, speed: float, day: Day) -> Leg:
    floats = any((stretch.passage, speed) in fleet.speeds for fleet in outfit.fleets)
    passage = stretch.passage if floats else Passage.LAND
    going = rules.travel.afloat.upstream if passage is Passage.UPSTREAM else "open"
    return Leg(time_at(rules, going, speed, day), going, passage=passage)
