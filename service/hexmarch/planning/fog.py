"""The best way that a party knows to a hex, where some of it lies through ground that it has not seen."""

from collections.abc import Callable
from functools import partial
from math import inf

from hexmarch.engine.actions import LONGEST_PATH, Travel
from hexmarch.engine.campaign import Game
from hexmarch.engine.planner import AnyCostModel
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import Cell, Grid, label
from hexmarch.maps.guessed_world import GuessedWorld
from hexmarch.maps.models import FARTHEST, Place
from hexmarch.maps.world import World
from hexmarch.planning.network import Lazy, Network, Node, cell_of, node_of
from hexmarch.planning.routes import no_route, seek_path, travel_costs
from hexmarch.planning.search import MOST_ARRIVALS, TooFar, arrivals, by_distance, way_to
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work
from hexmarch.refusals import Refusal

MOST_GUESSES = 10_000
"""How many arrivals in unseen hexes a search may examine. The fog has no known edge to end it."""
_SAMPLE_STEPS = 60
_CAUTION = 1.1
"""The fog is estimated a little above its cost, so that a search crosses it in a line and does not spread."""


def seek_best_known_path(
    game: AnyGame, knows: Callable[[Cell], bool], goal: Cell, action: Travel
) -> Work[tuple[Cell, ...]]:
    """A way over known ground if there is one, and otherwise one that takes unseen ground to be easy.

    `game` holds only what the caller knows, so neither the path nor a refusal can tell them anything.
    """
    cost_model, world, origin = travel_costs(game, action), game.world, game.party.position
    try:
        return (yield from seek_path(game, cost_model, goal))
    except Refusal:
        if origin in world.places and not game.options.fog and knows(goal):
            raise
    if (distance := world.grid.distance(origin, goal)) > LONGEST_PATH:
        raise no_route(f"{label(goal)} is {distance:,} hexes away, and a route may have {LONGEST_PATH:,}.")

    def is_guessed(cell: Cell) -> bool:
        # A lost party stands on something, even where it reckons that it has left the map.
        unknown = not knows(cell) or (cell == origin and cell not in world.places)
        return unknown and max(map(abs, cell)) <= FARTHEST

    step_cost, terrain = min((_step_cost(cost_model, world.grid, each), each) for each in game.rules.terrains)
    if step_cost == inf:
        raise no_route("No ground can be crossed without a way, as the party now travels.")
    guessed = Lazy(is_guessed).__getitem__
    imagined = Game(game.campaign.replace(world=GuessedWorld(world, guessed, terrain)), game.party_number)
    search = partial(_search, is_guessed=guessed, step_cost=int(step_cost * _CAUTION) + 1)
    return (yield from seek_path(imagined, cost_model, goal, search))


def _step_cost(cost_model: AnyCostModel, grid: Grid, terrain: str) -> float:
    """What a hex costs on a long march over nothing but this terrain."""
    plain = World("", grid, dict.fromkeys(grid.within((0, 0), 1), Place(terrain=terrain)))
    if (step := cost_model.step_through(plain, (0, 0), 0)) is None:
        return inf
    total, progress = 0, cost_model.start
    for _ in range(_SAMPLE_STEPS):
        if (advanced := cost_model.advance(progress, step)) is None:
            return inf
        total, progress = total + advanced[0], advanced[1]
    return total / _SAMPLE_STEPS


def _off_line(grid: Grid, start: Cell, end: Cell, cell: Cell) -> int:
    """In proportion to the cell's distance from the line through the other two."""
    (start_q, start_r), (end_q, end_r), (q, r) = map(grid.axial, (start, end, cell))
    return abs((end_q - start_q) * (r - start_r) - (end_r - start_r) * (q - start_q))


def _search(
    game: AnyGame, cost_model: AnyCostModel, goal: Cell, *, is_guessed: Callable[[Cell], bool], step_cost: int
) -> Work[tuple[Cell, ...] | None]:
    """Every known hex that could help is weighed, while from an unseen one the party counts on no more roads."""
    grid, network = game.world.grid, Network(game, cost_model)
    origin, end = node_of(grid, game.party.position), node_of(grid, goal)
    in_fog: Lazy[Node, bool] = Lazy(lambda node: is_guessed(cell_of(grid, node)))
    over_known, over_fog = by_distance(end, cost_model.least), by_distance(end, step_cost)

    def estimate(node: Node, progress: int) -> float:
        if not in_fog[node]:
            return over_known(node, progress)
        # Countless ways through the fog tie. The least of nudges keeps the search to the straightest.
        return (
            over_fog(node, progress) + _off_line(grid, game.party.position, goal, cell_of(grid, node)) / 2**30
        )

    guesses = 0
    found = arrivals(network, origin, network.progresses[cost_model.start], estimate)
    for count, arrival in enumerate(found, start=1):
        if arrival[0] == end:
            return tuple(cell_of(grid, node) for node in way_to(arrival))
        guesses += in_fog[arrival[0]]
        if guesses > MOST_GUESSES or count > MOST_ARRIVALS:
            raise TooFar
        if not count % HEXES_BETWEEN_PAUSES:
            yield
    return None
