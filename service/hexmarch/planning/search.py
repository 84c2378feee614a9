"""A* over hexes and stances."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

from hexmarch.engine.game import Game
from hexmarch.engine.pace import AnyPace
from hexmarch.maps.grid import Cell
from hexmarch.planning.landmarks import MOST_PLACES, Estimate, survey
from hexmarch.planning.network import SPAN, Network, Node, cell_of, network_of, node_of
from hexmarch.planning.work import STRETCH, Work

Arrival = tuple[Node, int, int, "Arrival | None"]
"""A node, the stance and the cost with which it is reached, and the arrival before."""

MOST_ARRIVALS = 400_000
MOST_IN_REACH = 10_000
SURVEYED_SIZES = range(1_000, MOST_PLACES // 2)
"""A smaller map is searched quickly enough without landmarks, and a bigger one's would take too much memory."""


class TooFar(Exception):
    """A search has used all the memory that one may."""


def cheapest_path(game: Game[Any, Any], pace: AnyPace, goal: Cell) -> Work[tuple[Cell, ...] | None]:
    grid = game.world.grid
    origin, end = node_of(grid, game.state.believed_position), node_of(grid, goal)
    with network_of(game, pace) as network:
        stance, estimate = network.stances[pace.start], _by_distance(end, pace.least)
        if (ideal := network.ideals[stance]) is not None and _has_earned_landmarks(game, network):
            network.searched = 0
            network.landmarks = yield from survey(network, grid, origin, ideal)
        if network.landmarks:
            estimate = network.landmarks.estimate(network, origin, stance, end, estimate)
        for count, arrival in enumerate(_arrivals(network, origin, stance, estimate), start=1):
            if arrival[0] == end:
                return tuple(cell_of(grid, node) for node in _way_to(arrival))
            if not count % STRETCH:
                network.searched += STRETCH
                if count > MOST_ARRIVALS:
                    raise TooFar
                yield
    return None


def costs_within(game: Game[Any, Any], pace: AnyPace, limit: int) -> Work[dict[Cell, int]]:
    """The least cost of each other hex that can be reached for no more than the limit, cheapest first."""
    grid, costs = game.world.grid, dict[Cell, int]()
    origin = node_of(grid, game.state.believed_position)
    with network_of(game, pace) as network:
        arrivals = _arrivals(network, origin, network.stances[pace.start], lambda node, stance: 0)
        for count, (node, _, cost, _) in enumerate(arrivals, start=1):
            if cost > limit:
                break
            if node != origin:
                costs.setdefault(cell_of(grid, node), cost)
            if len(costs) > MOST_IN_REACH:
                raise TooFar
            if not count % STRETCH:
                yield
    return costs


def _arrivals(network: Network, origin: Node, stance: int, estimate: Estimate) -> Iterator[Arrival]:
    """Every arrival that no other beats, in order of its cost plus its estimate."""
    exits, steps = network.exits, network.steps
    # Many arrivals share a total, so the heap holds only the totals.
    totals, waiting = [0], defaultdict[int, list[Arrival]](list)
    waiting[0].append((origin, stance, 0, None))
    beaten_from: dict[int, int] = {}
    cost_beaten, seen = beaten_from.get, set()
    while totals:
        batch = waiting[total := heappop(totals)]
        while batch:
            node, stance, so_far, _ = arrival = batch.pop()
            if node + stance in seen:
                continue
            seen.add(node + stance)
            yield arrival
            step_by = steps[stance]
            for offset, leg in exits[node]:
                cost, after, kind, lead = step_by[leg]
                cost += so_far
                target = node + offset
                beaten = cost_beaten(target + kind, inf)
                if cost < beaten:
                    if cost + lead < beaten:
                        beaten_from[target + kind] = cost + lead
                    if (guess := cost + estimate(target, after)) not in waiting:
                        heappush(totals, guess)
                    waiting[guess].append((target, after, cost, arrival))
        del waiting[total]


def _by_distance(goal: Node, least: int) -> Estimate:
    half = SPAN // 2
    centre = goal - half

    def by_distance(node: Node, stance: int) -> int:
        q, r = divmod(node - centre, SPAN)
        r -= half
        return least * ((abs(q) + abs(r) + abs(q + r)) >> 1)

    return by_distance


def _has_earned_landmarks(game: Game[Any, Any], network: Network) -> bool:
    """A survey costs as much as many searches, so it waits until the whole map has been searched a few times over."""
    hexes = len((game.world.original or game.world).places)
    return network.landmarks is None and hexes in SURVEYED_SIZES and network.searched > 3 * hexes


def _way_to(arrival: Arrival) -> list[Node]:
    nodes = []
    while arrival[3]:
        nodes.append(arrival[0])
        arrival = arrival[3]
    return nodes[::-1]
