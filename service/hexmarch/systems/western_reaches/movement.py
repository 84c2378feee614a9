"""What a day allows and what a step costs. Nothing here reads a party, so a planner can call it."""

from typing import NamedTuple

from hexmarch.engine.ruleset import Rule
from hexmarch.engine.wording import listed, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Season
from hexmarch.maps.world import World
from hexmarch.systems.western_reaches.ruleset import ReachesRules


class Cost(NamedTuple):
    points: int
    rule: Rule


def allowance(rules: ReachesRules, method: str, *, pushing: bool) -> int:
    """The points of movement in a day."""
    points = rules.movement.methods.points.get(method, 0)
    return points + points * rules.movement.push.percent // 100 if pushing else points


def is_storm(rules: ReachesRules, weather: str) -> bool:
    return weather in rules.weather.storm.kinds


def is_harsh(rules: ReachesRules, world: World, season: Season, weather: str, cell: Cell) -> bool:
    territory = world.territory_at(cell)
    if territory is None or not rules.weather.harsh.on:
        return False
    return season in territory.harsh_in or (is_storm(rules, weather) and season in territory.harsh_in_storms)


def is_stormbound(rules: ReachesRules, world: World, season: Season, weather: str, cell: Cell) -> bool:
    """Whether a party in this hex can neither leave it nor forage."""
    return is_storm(rules, weather) and is_harsh(rules, world, season, weather, cell)


def course(rules: ReachesRules, world: World, method: str, origin: Cell, cell: Cell) -> str | None:
    """What a step between touching hexes follows: a kind of way on land, `river` afloat, or nothing."""
    side = world.grid.side_towards(origin, cell)
    assert side is not None
    if method in rules.movement.water.methods:
        return "river" if world.river_sides(origin) >> side & 1 else None
    return world.ways_from(origin).get(side)


def obstacle(rules: ReachesRules, world: World, method: str, origin: Cell, cell: Cell) -> str | None:
    """Why a step between two touching hexes of the map cannot be made by this method, if it cannot."""
    water, terrain = rules.movement.water, world.places[cell].terrain
    if method not in water.methods:
        if terrain not in water.terrains:
            return None
        means = f"only {listed(map(spoken, water.methods), 'or')}" if water.methods else "no method"
        return f"{label(cell)} is {spoken(terrain)}, which {means} can enter. Set `method` each day."
    touches_water = terrain in water.terrains or world.places[origin].terrain in water.terrains
    if touches_water or course(rules, world, method, origin, cell):
        return None
    return f"No river leads from {label(origin)} to {label(cell)}, and {spoken(method)} keeps to the water."


def is_landing(rules: ReachesRules, world: World, method: str, cell: Cell) -> bool:
    """Whether entering this hex by this method brings a boat ashore, which ends the day's movement."""
    water = rules.movement.water
    return method in water.methods and not (
        world.places[cell].terrain in water.terrains or world.river_sides(cell)
    )


def step_cost(rules: ReachesRules, world: World, method: str, weather: str, origin: Cell, cell: Cell) -> Cost:
    """The cost of a step that has no `obstacle`."""
    terrain, water = world.places[cell].terrain, rules.movement.water
    afloat = method in water.methods
    if not afloat and course(rules, world, method, origin, cell):
        return Cost(rules.movement.costs.way, rules.movement.costs)
    river_or_shore = afloat and terrain not in water.terrains
    return _class_cost(rules, weather, "normal" if river_or_shore else rules.movement.terrain.going[terrain])


def least_cost(rules: ReachesRules, method: str, weather: str) -> int:
    """The least that any step could cost, whatever the hex ahead holds and whatever leads into it."""
    least = min(_class_cost(rules, weather, going).points for going in ("normal", "difficult"))
    return least if method in rules.movement.water.methods else min(least, rules.movement.costs.way)


def _class_cost(rules: ReachesRules, weather: str, going: str) -> Cost:
    costs, storm = rules.movement.costs, rules.weather.storm
    if going == "difficult":
        return Cost(costs.difficult, costs)
    return Cost(storm.normal_cost, storm) if is_storm(rules, weather) else Cost(costs.normal, costs)
