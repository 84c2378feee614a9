"""Exact costs to and from the map's far corners, which bound every other cost far better than distance does.

If the way from a hex to a landmark costs 40, and from the goal only 10, then the hex is at least 30 from the goal.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import product
from math import dist, inf

from hexmarch.maps.grid import Grid
from hexmarch.planning.network import Estimate, Network, Node, cell_of, node_of
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work

Table = Sequence[int]
"""A value for each place, which is a node with an optimistic progress. No step lowers it by more than it costs."""
Links = list[list[tuple[int, int]]]
"""For each place, the places that one step links it to, each with the step's cost."""

MOST_PLACES = 50_000
_UNREACHED = 2**60


@dataclass(frozen=True)
class Landmarks:
    places: dict[int, int]
    """Each place that a party can come to, as the sum of its node and progress, and its index in the tables."""
    to_landmarks: Sequence[Table] = ()
    from_landmarks: Sequence[Table] = ()
    """These costs are negated, so that no step lowers them by more than it costs."""

    def estimate(
        self, network: Network, origin: Node, progress: int, goal: Node, floor: Estimate
    ) -> Estimate:
        """By the tables that say most about this journey, or by `floor` if they do not cover it."""
        places, optimistic = self.places, network.optimistic
        stand_in = optimistic[progress]
        start = None if stand_in is None else places.get(origin + stand_in)
        ends = [places[goal + each] for each in network.progresses.things if goal + each in places]
        if start is None or not ends:
            return floor
        (a, a_level), (b, b_level) = _best_two(self.to_landmarks, start, ends)
        (c, c_level), (d, d_level) = _best_two(self.from_landmarks, start, ends)

        def by_landmarks(node: Node, progress: int) -> int:
            place = places[node + optimistic[progress]]  # type: ignore[operator]  # a stand-in leads only to stand-ins
            return max(a[place] - a_level, b[place] - b_level, c[place] - c_level, d[place] - d_level, 0)

        return by_landmarks


def _best_two(tables: Sequence[Table], start: int, ends: list[int]) -> list[tuple[Table, int]]:
    """The two tables that give the start the highest bound, each with its highest value at the goal."""
    levels = [(table, max(table[end] for end in ends)) for table in tables]
    return sorted(levels, key=lambda each: each[1] - each[0][start])[:2]


def find_landmarks(network: Network, grid: Grid, origin: Node, stand_in: int) -> Work[Landmarks]:
    """Covers all that can be reached from the origin, or nothing if that is too much."""
    places, waiting = {origin + stand_in: 0}, [(origin, stand_in)]
    forward: Links = [[]]
    backward: Links = [[]]
    for place, (node, progress) in enumerate(waiting):
        if not place % HEXES_BETWEEN_PAUSES:
            yield
        if len(places) > MOST_PLACES:
            return Landmarks({})
        for offset, step in network.exits[node]:
            cost, after, *_ = network.transitions[progress][step]
            if cost < inf:
                target = places.setdefault(node + offset + after, len(places))
                if target == len(waiting):
                    waiting.append((node + offset, after))
                    forward.append([])
                    backward.append([])
                forward[place].append((target, cost))
                backward[target].append((place, cost))
    to_landmarks, from_landmarks = [], []
    for landmark in (yield from _outermost(grid, {node for node, _ in waiting})):
        there = [
            places[landmark + progress]
            for progress in network.progresses.things
            if landmark + progress in places
        ]
        to_landmarks.append(array("q", (yield from _costs(backward, there))))
        from_landmarks.append(array("q", [-cost for cost in (yield from _costs(forward, there))]))
    return Landmarks(places, to_landmarks, from_landmarks)


def _outermost(grid: Grid, nodes: Iterable[Node]) -> Work[list[Node]]:
    """The nearest to each corner of their bounds, and to the middle of each edge."""
    cells = [cell_of(grid, node) for node in nodes]
    cols, rows = ((min(axis), (min(axis) + max(axis)) // 2, max(axis)) for axis in zip(*cells, strict=True))
    spots, found = list(product(cols, rows)), []
    spots.remove((cols[1], rows[1]))
    for spot in spots:
        yield
        found.append(node_of(grid, min(cells, key=partial(dist, spot))))
    return found


def _costs(links: Links, sources: list[int]) -> Work[list[int]]:
    """Dijkstra's algorithm."""
    costs, done = [_UNREACHED] * len(links), 0
    waiting = sorted((0, source) for source in sources)
    for source in sources:
        costs[source] = 0
    while waiting:
        so_far, place = heappop(waiting)
        if so_far == costs[place]:
            if not (done := done + 1) % (16 * HEXES_BETWEEN_PAUSES):
                yield
            for target, cost in links[place]:
                if so_far + cost < costs[target]:
                    costs[target] = so_far + cost
                    heappush(waiting, (so_far + cost, target))
    return costs
