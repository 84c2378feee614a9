"""A* over pairs of a hex and the party's progress on reaching it."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import islice

from hexmarch.engine.planner import AnyCostModel
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import Cell
from hexmarch.planning.landmarks import MOST_PLACES, find_landmarks
from hexmarch.planning.network import SPAN, Estimate, Network, Node, cell_of, network_of, node_of
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work

Arrival = tuple[Node, int, int, "Arrival | None", int]
"""A node, the progress and the cost with which it is reached, the arrival before, and the node plus its group."""

MOST_ARRIVALS = 400_000
MOST_IN_REACH = 10_000
LANDMARK_MAP_SIZES = range(1_000, MOST_PLACES // 2)
"""A smaller map is searched quickly enough without landmarks, and a bigger one's would take too much memory."""
_GUIDED_ARRIVALS = 8
"""About how many a search with landmarks examines for each hex of the way."""


class TooFar(Exception):
    """A search has used all the memory that one may."""


def cheapest_path(game: AnyGame, cost_model: AnyCostModel, goal: Cell) -> Work[tuple[Cell, ...] | None]:
    grid = game.world.grid
    origin, end = node_of(grid, game.party.believed_position), node_of(grid, goal)
    with network_of(game, cost_model) as network:
        progress, estimate = network.progresses[cost_model.start], by_distance(end, cost_model.least)
        stand_in = network.stand_in_for(progress)
        if stand_in is not None and _has_earned_landmarks(game, network):
            network.avoidable = 0
            network.landmarks = yield from find_landmarks(network, grid, origin, stand_in)
        if network.landmarks:
            estimate = network.landmarks.estimate(network, origin, progress, end, estimate)
        found = arrivals(network, origin, progress, estimate)
        unavoidable = _GUIDED_ARRIVALS * grid.distance(game.party.believed_position, goal)
        for count in range(0, MOST_ARRIVALS, HEXES_BETWEEN_PAUSES):
            arrival = None
            for arrival in islice(found, HEXES_BETWEEN_PAUSES):
                if arrival[0] == end:
                    return tuple([cell_of(grid, node) for node in way_to(arrival)])
            if arrival is None:
                return None
            if count > unavoidable:
                network.avoidable += HEXES_BETWEEN_PAUSES
            yield
    raise TooFar


def costs_within(game: AnyGame, cost_model: AnyCostModel, limit: int) -> Work[dict[Cell, int]]:
    """The least cost of each other hex that can be reached for no more than the limit, cheapest first."""
    grid, costs = game.world.grid, dict[Cell, int]()
    origin = node_of(grid, game.party.believed_position)
    with network_of(game, cost_model) as network:
        found = arrivals(network, origin, network.progresses[cost_model.start], lambda node, progress: 0)
        for count, (node, _, cost, *_) in enumerate(found, start=1):
            if cost > limit:
                break
            if node != origin:
                costs.setdefault(cell_of(grid, node), cost)
            if len(costs) > MOST_IN_REACH:
                raise TooFar
            if not count % HEXES_BETWEEN_PAUSES:
                yield
    return costs


def arrivals(
    network: Network, origin: Node, progress: int, estimate: Callable[[Node, int], float]
) -> Iterator[Arrival]:
    """Every arrival that no other beats, in order of its cost plus its estimate."""
    pattern_at, known_moves = network.pattern_at, network.moves
    # Many arrivals share a total, so the heap holds only the totals.
    totals: list[float] = [0]
    waiting: dict[float, list[Arrival]] = {0: [(origin, progress, 0, None, origin)]}
    # For each node and group, the cost from which an arrival is dominated by another.
    beaten_from: dict[int, int] = {}
    seen = set()
    while totals:
        batch = waiting[total := heappop(totals)]
        while batch:
            node, progress, so_far, _, slot = arrival = batch.pop()
            if (state := node + progress) in seen or so_far > beaten_from.get(slot, 0):
                continue
            seen.add(state)
            yield arrival
            try:
                moves = known_moves[pattern_at[node] + progress]
            except KeyError:
                moves = network.moves_from(node, progress)
            for cost, offset, after, to_group, margin in moves:
                cost += so_far
                beaten = beaten_from.get(slot := node + to_group)
                if beaten is None or cost + margin < beaten:
                    beaten_from[slot] = cost + margin
                elif cost >= beaten:
                    continue
                target = node + offset
                if (guess := cost + estimate(target, after)) in waiting:
                    waiting[guess].append((target, after, cost, arrival, slot))
                else:
                    waiting[guess] = [(target, after, cost, arrival, slot)]
                    heappush(totals, guess)
        del waiting[total]


def by_distance(goal: Node, least: int) -> Estimate:
    half = SPAN // 2
    centre = goal - half

    def estimate(node: Node, progress: int) -> int:
        q, r = divmod(node - centre, SPAN)
        r -= half
        if q < 0:
            q, r = -q, -r
        return least * (q + r if r >= 0 else q if q + r > 0 else -r)

    return estimate


def _has_earned_landmarks(game: AnyGame, network: Network) -> bool:
    """Finding them costs as much as many searches, so it waits until the map has been searched a few times over."""
    hexes = len((game.world.original or game.world).places)
    return network.landmarks is None and hexes in LANDMARK_MAP_SIZES and network.avoidable > 2 * hexes


def way_to(arrival: Arrival) -> list[Node]:
    nodes = []
    while arrival[3]:
        nodes.append(arrival[0])
        arrival = arrival[3]
    return nodes[::-1]
