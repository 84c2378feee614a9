"""A* over pairs of a hex and the party's progress on reaching it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf

from hexmarch.engine.planner import AnyCostModel
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import Cell
from hexmarch.planning.landmarks import MOST_PLACES, find_landmarks
from hexmarch.planning.network import SPAN, Estimate, Network, Node, cell_of, network_of, node_of
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work

Arrival = tuple[Node, int, int, "Arrival | None"]
"""A node, the progress and the cost with which it is reached, and the arrival before."""

MOST_ARRIVALS = 400_000
MOST_IN_REACH = 10_000
LANDMARK_MAP_SIZES = range(1_000, MOST_PLACES // 2)
"""A smaller map is searched quickly enough without landmarks, and a bigger one's would take too much memory."""


class TooFar(Exception):
    """A search has used all the memory that one may."""


def cheapest_path(game: AnyGame, cost_model: AnyCostModel, goal: Cell) -> Work[tuple[Cell, ...] | None]:
    grid = game.world.grid
    origin, end = node_of(grid, game.party.believed_position), node_of(grid, goal)
    with network_of(game, cost_model) as network:
        progress, estimate = network.progresses[cost_model.start], by_distance(end, cost_model.least)
        if (stand_in := network.optimistic[progress]) is not None and _has_earned_landmarks(game, network):
            network.searched = 0
            network.landmarks = yield from find_landmarks(network, grid, origin, stand_in)
        if network.landmarks:
            estimate = network.landmarks.estimate(network, origin, progress, end, estimate)
        for count, arrival in enumerate(arrivals(network, origin, progress, estimate), start=1):
            if arrival[0] == end:
                return tuple(cell_of(grid, node) for node in way_to(arrival))
            if not count % HEXES_BETWEEN_PAUSES:
                network.searched += HEXES_BETWEEN_PAUSES
                if count > MOST_ARRIVALS:
                    raise TooFar
                yield
    return None


def costs_within(game: AnyGame, cost_model: AnyCostModel, limit: int) -> Work[dict[Cell, int]]:
    """The least cost of each other hex that can be reached for no more than the limit, cheapest first."""
    grid, costs = game.world.grid, dict[Cell, int]()
    origin = node_of(grid, game.party.believed_position)
    with network_of(game, cost_model) as network:
        found = arrivals(network, origin, network.progresses[cost_model.start], lambda node, progress: 0)
        for count, (node, _, cost, _) in enumerate(found, start=1):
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
    exits, transitions = network.exits, network.transitions
    # Many arrivals share a total, so the heap holds only the totals.
    totals, waiting = list[float]([0]), defaultdict[float, list[Arrival]](list)
    waiting[0].append((origin, progress, 0, None))
    # For each node and group, the cost from which an arrival is dominated by an earlier one.
    beaten_from: dict[int, int] = {}
    cost_beaten, seen = beaten_from.get, set()
    while totals:
        batch = waiting[total := heappop(totals)]
        while batch:
            node, progress, so_far, _ = arrival = batch.pop()
            if node + progress in seen:
                continue
            seen.add(node + progress)
            yield arrival
            transition_by = transitions[progress]
            for offset, step in exits[node]:
                cost, after, group, margin = transition_by[step]
                cost += so_far
                target = node + offset
                beaten = cost_beaten(target + group, inf)
                if cost < beaten:
                    if cost + margin < beaten:
                        beaten_from[target + group] = cost + margin
                    if (guess := cost + estimate(target, after)) not in waiting:
                        heappush(totals, guess)
                    waiting[guess].append((target, after, cost, arrival))
        del waiting[total]


def by_distance(goal: Node, least: int) -> Estimate:
    half = SPAN // 2
    centre = goal - half

    def estimate(node: Node, progress: int) -> int:
        q, r = divmod(node - centre, SPAN)
        r -= half
        return least * ((abs(q) + abs(r) + abs(q + r)) >> 1)

    return estimate


def _has_earned_landmarks(game: AnyGame, network: Network) -> bool:
    """Finding them costs as much as many searches, so it waits until the map has been searched a few times over."""
    hexes = len((game.world.original or game.world).places)
    return network.landmarks is None and hexes in LANDMARK_MAP_SIZES and network.searched > 3 * hexes


def way_to(arrival: Arrival) -> list[Node]:
    nodes = []
    while arrival[3]:
        nodes.append(arrival[0])
        arrival = arrival[3]
    return nodes[::-1]
