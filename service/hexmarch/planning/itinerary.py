"""A path, day by day, as the referee plays it when nothing goes wrong."""

from collections.abc import Sequence
from typing import Any

from hexmarch.engine.campaign import SUBSYSTEMS, Game, Subsystem
from hexmarch.engine.planner import Orders
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.system import AnyGame
from hexmarch.maps.faults import not_touching
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex
from hexmarch.planning.playthrough import Playthrough, rehearsal
from hexmarch.planning.questions import MOST_DAYS, Moment, Route, Stage
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work
from hexmarch.refusals import Code, Refusal


def route_along(game: AnyGame, orders: Orders, path: Sequence[Cell], field: str) -> Work[Route]:
    steps = yield from _checked_steps(game, orders, path)
    days = yield from _play(game, orders, path, field)
    stages, here = [], Hex.at(game.party.believed_position)
    for day, rulings in enumerate(days, start=game.party.day):
        hexes = tuple(each.hex for each in rulings if each.kind == RulingKind.MOVE and each.hex)
        here = hexes[-1] if hexes else here
        stages.append(Stage(day=day, hexes=hexes, ends_at=here, rulings=tuple(rulings)))
    end = days[-1][-1] if path else game.party
    return Route(
        hexes=tuple(hex_ for stage in stages for hex_ in stage.hexes),
        arrival=Moment(day=end.day, period=end.period),
        itinerary=tuple(stages),
        **game.system.planner.time_taken(game, orders, steps).as_dict(),
    )


def _checked_steps(game: AnyGame, orders: Orders, path: Sequence[Cell]) -> Work[list[Any]]:
    """Refuses a path that the party could not travel."""
    world, cost_model = game.world, game.system.planner.fastest(game, orders)
    origin, progress, steps = game.party.believed_position, cost_model.start, []
    for index, cell in enumerate(path):
        field = f"path.{index}"
        if (side := world.grid.side_towards(origin, cell)) is None:
            raise Refusal(Code.NOT_ADJACENT, not_touching(world.grid, origin, cell), field)
        if cell not in world.places:
            raise Refusal(Code.OFF_MAP, f"{label(cell)} is not on the map, as far as it is known.", field)
        step = cost_model.step_through(world, origin, side)
        if step is None or (advanced := cost_model.advance(progress, step)) is None:
            terrain = world.places[cell].terrain
            raise Refusal(
                Code.IMPASSABLE,
                f"The party cannot go from {label(origin)} to {label(cell)} ({terrain}).",
                field,
            )
        origin, progress = cell, advanced[1]
        steps.append(step)
        if not index % HEXES_BETWEEN_PAUSES:
            yield
    return steps


def _play(game: AnyGame, orders: Orders, path: Sequence[Cell], field: str) -> Work[list[list[Ruling]]]:
    """Each day's progress, with every rule that rolls dice left out."""
    start, progress_kinds = game.party, game.system.planner.progress_kinds
    outlook = game.rules.calm_weather if game.runs(Subsystem.WEATHER) else start.weather
    by_hand = game.campaign.replace(options=game.options.replace(skip=tuple(SUBSYSTEMS.enum)))
    journey = Playthrough(rehearsal(Game(by_hand, game.party_number), b"", still_lost=False), orders, path)
    days: list[list[Ruling]] = []
    while journey.ahead:
        day = journey.game.party.day
        if day >= start.day + MOST_DAYS:
            raise Refusal(
                Code.NO_ROUTE, f"The way takes more than {MOST_DAYS:,} days: choose a nearer hex.", field
            )
        if day > start.day and journey.game.party.weather != outlook:
            journey.game = _with_weather(journey.game, outlook)
        for ruling in journey.go_on():
            if ruling.kind in progress_kinds:
                days += [[] for _ in range(ruling.day - start.day + 1 - len(days))]
                days[-1].append(ruling)
        yield
    return days


def _with_weather(game: AnyGame, weather: str) -> AnyGame:
    parties = {game.party_number: game.party.replace(weather=weather)}
    return Game(game.campaign.replace(parties=parties), game.party_number)
