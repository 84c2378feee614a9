"""A path, day by day, as the referee plays it when nothing goes wrong."""

from collections.abc import Sequence
from typing import Any

from hexmarch.engine.game import Game
from hexmarch.engine.pace import Orders
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.state import Subsystem
from hexmarch.maps.faults import not_touching
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.shapes import Hex
from hexmarch.planning.journey import Journey, rehearsal
from hexmarch.planning.questions import MOST_DAYS, Moment, Route, Stage
from hexmarch.planning.work import STRETCH, Work
from hexmarch.refusals import Code, Refusal

_PROGRESS = (RulingKind.MOVE, RulingKind.PORTAGE, RulingKind.CLIMB)


def route_along(game: Game[Any, Any], orders: Orders, path: Sequence[Cell], field: str) -> Work[Route]:
    legs = yield from _legs(game, orders, path)
    days = yield from _play(game, orders, path, field)
    stages, here = [], Hex.at(game.state.believed_position)
    for day, rulings in enumerate(days, start=game.state.day):
        hexes = tuple(each.hex for each in rulings if each.kind is RulingKind.MOVE and each.hex)
        here = hexes[-1] if hexes else here
        stages.append(Stage(day=day, hexes=hexes, ends_at=here, rulings=tuple(rulings)))
    end = days[-1][-1] if path else game.state
    return Route(
        hexes=tuple(hex_ for stage in stages for hex_ in stage.hexes),
        arrival=Moment(day=end.day, period=end.period),
        itinerary=tuple(stages),
        **game.system.guide.time_taken(game, orders, legs),
    )


def _legs(game: Game[Any, Any], orders: Orders, path: Sequence[Cell]) -> Work[list[Any]]:
    """Refuses a path that the party could not travel."""
    world, pace = game.world, game.system.guide.pace(game, orders)
    origin, stance, legs = game.state.believed_position, pace.start, []
    for index, cell in enumerate(path):
        field = f"path.{index}"
        if (side := world.grid.side_towards(origin, cell)) is None:
            raise Refusal(Code.NOT_ADJACENT, not_touching(world.grid, origin, cell), field)
        if cell not in world.places:
            raise Refusal(Code.OFF_MAP, f"{label(cell)} is not on the map, as far as it is known.", field)
        leg = pace.leg(world, origin, side)
        if leg is None or (step := pace.step(stance, leg)) is None:
            terrain = world.places[cell].terrain
            raise Refusal(
                Code.IMPASSABLE,
                f"The party cannot go from {label(origin)} to {label(cell)} ({terrain}).",
                field,
            )
        origin, stance = cell, step[1]
        legs.append(leg)
        if not index % STRETCH:
            yield
    return legs


def _play(game: Game[Any, Any], orders: Orders, path: Sequence[Cell], field: str) -> Work[list[list[Ruling]]]:
    """Each day's progress, with every rule that rolls dice left out."""
    today = game.state.day
    outlook = game.rules.calm_weather if game.state.runs(Subsystem.WEATHER) else game.state.weather
    calm = rehearsal(game, b"", still_lost=False)
    calm.state.skip = tuple(Subsystem)
    for member in calm.state.members:
        member.diseases = ()
    journey, days = Journey(calm, orders, path), list[list[Ruling]]()
    while journey.ahead:
        state = journey.game.state
        if state.day >= today + MOST_DAYS:
            raise Refusal(
                Code.NO_ROUTE, f"The way takes more than {MOST_DAYS:,} days: choose a nearer hex.", field
            )
        if state.day > today:
            state.weather = outlook
        for ruling in journey.go_on():
            if ruling.kind in _PROGRESS:
                days += [[] for _ in range(ruling.day - today + 1 - len(days))]
                days[-1].append(ruling)
        yield
    return days
