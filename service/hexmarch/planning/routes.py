"""The fastest or the safest way to a hex, over the world that the caller knows."""

from collections.abc import Callable

from hexmarch.engine.actions import LONGEST_PATH, Travel
from hexmarch.engine.planner import AnyCostModel, Orders
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.planning.itinerary import route_along
from hexmarch.planning.questions import FindRoute, Preference, Route
from hexmarch.planning.search import TooFar, cheapest_path
from hexmarch.planning.work import Work, finish
from hexmarch.refusals import Code, Refusal

Search = Callable[[AnyGame, AnyCostModel, Cell], Work[tuple[Cell, ...] | None]]


def fastest_path(game: AnyGame, goal: Cell, action: Travel | None = None) -> tuple[Cell, ...]:
    """The path that `travel` follows to a hex, empty if the party is there. `action` is the system's own."""
    return finish(seek_fastest_path(game, goal, action))


def seek_fastest_path(game: AnyGame, goal: Cell, action: Travel | None = None) -> Work[tuple[Cell, ...]]:
    return seek_path(game, travel_costs(game, action), goal)


def travel_costs(game: AnyGame, action: Travel | None) -> AnyCostModel:
    planner = game.system.planner
    orders = planner.orders_for(action) if action else planner.at_once(planner.orders_model())
    return planner.fastest(game, planner.settle(game, orders))


def find_route(game: AnyGame, question: FindRoute) -> Work[Route]:
    orders = question.orders_in(game)
    require_fit_party(game)
    path = yield from preferred_path(game, orders, question.to.cell, question.prefer)
    return (yield from route_along(game, orders, path, "to"))


def preferred_path(game: AnyGame, orders: Orders, goal: Cell, prefer: Preference) -> Work[tuple[Cell, ...]]:
    # Even when the safest is wanted, a search for the fastest is much quicker to find that there is no way.
    path = yield from seek_path(game, game.system.planner.fastest(game, orders), goal)
    if prefer is Preference.SAFEST:
        path = yield from seek_path(game, game.system.planner.safest(game, orders), goal)
    return path


def seek_path(
    game: AnyGame, cost_model: AnyCostModel, goal: Cell, search: Search = cheapest_path
) -> Work[tuple[Cell, ...]]:
    world, origin = game.world, game.party.believed_position
    if goal == origin:
        return ()
    if goal not in world.places:
        raise no_route(f"{label(goal)} is not on the map, as far as it is known.")
    require_known_origin(game, "to")
    if not _can_enter(game, cost_model, goal):
        terrain = world.places[goal].terrain
        raise no_route(
            f"{label(goal)} is {terrain} that the party cannot enter from any known hex beside it, as it now travels."
        )
    try:
        path = yield from search(game, cost_model, goal)
    except TooFar:
        raise no_route(f"There are too many ways to {label(goal)} to compare: choose a nearer hex.") from None
    if path is None:
        raise no_route(f"No known way leads from {label(origin)} to {label(goal)}.")
    if len(path) > LONGEST_PATH:
        raise no_route(
            f"The way to {label(goal)} is {len(path):,} hexes long, and a route may have {LONGEST_PATH:,}:"
            f" go first to {label(path[LONGEST_PATH // 2])}, which lies on it."
        )
    return path


def require_fit_party(game: AnyGame) -> None:
    if not game.party.anyone_able:
        raise Refusal(Code.MEMBER_UNABLE, "Nobody is fit to travel, so no journey can be timed.")


def require_known_origin(game: AnyGame, field: str | None) -> None:
    if (origin := game.party.believed_position) not in game.world.places:
        message = (
            f"The party takes itself to be at {label(origin)}, which is not on the map as far as it is known."
        )
        raise Refusal(Code.NO_ROUTE, f"{message} Travel by `path` until it has its bearings.", field)


def _can_enter(game: AnyGame, cost_model: AnyCostModel, goal: Cell) -> bool:
    """Spares a search of the whole map for a peak or a lake."""
    world = game.world
    return any(
        cell in world.places and cost_model.step_through(world, cell, opposite(side)) is not None
        for side, cell in enumerate(world.grid.neighbours(goal))
    )


def no_route(message: str) -> Refusal:
    return Refusal(Code.NO_ROUTE, message, "to")
