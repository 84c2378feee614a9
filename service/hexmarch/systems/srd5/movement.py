"""The pace that a step allows, and the time that it takes. Travel and planning both call this."""

from typing import NamedTuple

from hexmarch.engine.ruleset import Rule
from hexmarch.engine.wording import spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.world import World
from hexmarch.systems.srd5.party import LONGEST_STEP, Srd5Game, Srd5Member
from hexmarch.systems.srd5.ruleset import Srd5Rules
from hexmarch.systems.srd5.transport import faces_headwind
from hexmarch.systems.srd5.vocabulary import PACES, Pace, slower

HOUR = 3_600
"""Time is kept in seconds."""


class Gait(NamedTuple):
    """All about a party that bears on how long a step takes."""

    pace: Pace
    """The pace that it wants, or the best that its slowest member allows."""
    on_skis: bool
    acclimatised: bool
    headwind: bool


class Step(NamedTuple):
    seconds: int
    pace: Pace | None
    """None by vessel."""
    rules: tuple[Rule, ...]
    """Those that had a part in it, beside the table of paces."""


def speed_now(rules: Srd5Rules, member: Srd5Member) -> int:
    return max(0, member.speed - member.speed_lost - rules.health.exhaustion.feet * member.exhaustion)


def laggard(game: Srd5Game) -> tuple[Srd5Member, Rule] | None:
    """Whoever holds the party to a slow pace, and by which rule."""
    rules = game.rules.travel
    for member in game.party.living:
        speed = speed_now(game.rules, member)
        if speed * 2 <= member.speed:
            return member, rules.slowed
        if speed <= rules.burdens.feet or not member.able:
            return member, rules.burdens
    return None


def pace_wanted(game: Srd5Game) -> Pace:
    return game.party.pace or game.rules.travel.usual_pace.pace


def gait_of(game: Srd5Game, pace: Pace | None = None) -> Gait:
    living = game.party.living
    return Gait(
        Pace.slow if laggard(game) else pace or pace_wanted(game),
        on_skis=all("skis" in member.equipment for member in living),
        acclimatised=all(member.acclimatised for member in living),
        headwind=faces_headwind(game),
    )


def step_into(rules: Srd5Rules, gait: Gait, terrain: str, way: str | None) -> Step:
    travel, skis = rules.travel, rules.terrain.skis
    top = rules.ground(terrain).top_pace
    cited: list[Rule] = [rules.terrain.table]
    if terrain in skis.terrains and not gait.on_skis:
        top = slower(top, skis.pace_without)
        cited.append(skis)
    if way in travel.road.kinds:
        top = PACES[min(PACES.index(top) + 1, len(PACES) - 1)]
        cited.append(travel.road)
    pace = slower(gait.pace, top)
    # Rounding down lets a day hold every hex that its miles do.
    seconds = travel.hex.miles * travel.day.hours * HOUR // travel.pace.paces[pace].miles_a_day
    if terrain in rules.terrain.altitude.terrains and not gait.acclimatised:
        seconds *= 2
        cited.append(rules.terrain.altitude)
    return Step(seconds, pace, tuple(cited))


def step_by_vessel(rules: Srd5Rules, gait: Gait, miles_an_hour: float) -> Step:
    seconds = rules.travel.hex.miles * HOUR * (2 if gait.headwind else 1) / miles_an_hour
    cited = (rules.table.boats, *([rules.transport.headwind] if gait.headwind else []))
    return Step(int(min(seconds, LONGEST_STEP)), None, cited)


def step_through(rules: Srd5Rules, gait: Gait, world: World, origin: Cell, side: int) -> Step | None:
    """None if it cannot be made."""
    place, way = world.places.get(world.grid.neighbour(origin, side)), world.ways_from(origin).get(side)
    if place is None or not (way or rules.is_open_ground(place.terrain)):
        return None
    return step_into(rules, gait, place.terrain, way)


def obstacle(rules: Srd5Rules, gait: Gait, world: World, origin: Cell, cell: Cell) -> str | None:
    side = world.grid.side_towards(origin, cell)
    assert side is not None
    if step_through(rules, gait, world, origin, side):
        return None
    return f"{label(cell)} is {spoken(world.places[cell].terrain)}, which needs a vessel or a way across."


def seconds_left(game: Srd5Game, extra_hours: int = 0) -> int:
    """Of today's travel."""
    party = game.party
    hours = game.rules.travel.day.hours + extra_hours - party.hours_aside
    return 0 if party.night else max(0, hours * HOUR - party.spent)


def in_hours(seconds: int) -> float:
    return round(seconds / HOUR, 2)


def duration(seconds: int) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours and minutes else f"{hours} h" if hours else f"{minutes} min"
