"""Exact costs to and from the map's far corners, which bound every other cost far better than distance does.

If the way from a hex to a landmark costs 40, and from the goal only 10, then the hex is at least 30 from the goal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from itertools import product
from math import dist

from hexmarch.maps.grid import Cell, Grid
from hexmarch.planning.network import Estimate, Lazy, Network, Node, cell_of, node_of
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work

Table = tuple[int, ...]
"""A value for each place, which is a node with an optimistic progress. No step lowers it by more than it costs."""
Links = list[list[tuple[int, int]]]
"""For each place, the places that one step links it to, each with the step's cost."""

MOST_PLACES = 50_000
_UNREACHED = 2**60
_LANDMARKS_A_SIDE = 4


@dataclass(frozen=True)
class Landmarks:
    places: dict[int, int]
    """Each place that a party can come to, as the sum of its node and progress, and its index in the tables."""
    to_landmarks: Sequence[Table] = ()
    from_landmarks: Sequence[Table] = ()
    """These costs are negated, so that no step lowers them by more than it costs."""
    bearings: Sequence[Table] = ()
    """How far each place lies in each of six directions, at the least that a step costs."""

    def estimate(
        self, network: Network, origin: Node, progress: int, goal: Node, floor: Estimate
    ) -> Estimate:
        """By the tables that say most about this journey, or by `floor` if they do not cover it."""
        places, stand_ins, stand_in = self.places, network.stand_ins, network.stand_in_for(progress)
        start = None if stand_in is None else places.get(origin + stand_in)
        ends = [places[goal + each] for each in network.progresses.things if goal + each in places]
        if start is None or not ends:
            return floor
        (a, a_level), (b, b_level) = _best_two(self.to_landmarks, start, ends)
        (c, c_level), (d, d_level) = _best_two(self.from_landmarks, start, ends)
        (e, e_level), (f, f_level) = _best_two(self.bearings, start, ends)

        def by_landmarks(node: Node, progress: int) -> int:
            # Written out, since a call of `max` would take longer than all the rest.
            place = places[node + stand_ins[progress]]
            best = 0
            if (bound := a[place] - a_level) > best:
                best = bound
            if (bound := b[place] - b_level) > best:
                best = bound
            if (bound := c[place] - c_level) > best:
                best = bound
            if (bound := d[place] - d_level) > best:
                best = bound
            if (bound := e[place] - e_level) > best:
                best = bound
            if (bound := f[place] - f_level) > best:
                best = bound
            return best

        return by_landmarks


def _best_two(tables: Sequence[Table], start: int, ends: list[int]) -> list[tuple[Table, int]]:
    """The two tables that give the start the highest bound, each with its highest value at the goal."""
    levels = [(table, max(map(table.__getitem__, ends))) for table in tables]
    return sorted(levels, key=lambda each: each[1] - each[0][start])[:2]


def find_landmarks(network: Network, grid: Grid, origin: Node, stand_in: int) -> Work[Landmarks]:
    """Covers all that can be reached from the origin, or nothing if that is too much."""
    places, waiting = {origin + stand_in: 0}, [(origin, stand_in)]
    forward: Links = [[]]
    backward: Links = [[]]
    least = _UNREACHED
    for place, (node, progress) in enumerate(waiting):
        if not place % HEXES_BETWEEN_PAUSES:
            yield
        if len(places) > MOST_PLACES:
            return Landmarks({})
        for cost, offset, after, _, _ in network.moves_from(node, progress):
            target = places.setdefault(node + offset + after, len(places))
            if target == len(waiting):
                waiting.append((node + offset, after))
                forward.append([])
                backward.append([])
            forward[place].append((target, cost))
            backward[target].append((place, cost))
            least = min(least, cost)
    cells = [cell_of(grid, node) for node, _ in waiting]
    to_landmarks, from_landmarks = [], []
    for landmark in (yield from _outermost(cells)):
        node = node_of(grid, landmark)
        there = [places[node + each] for each in network.progresses.things if node + each in places]
        to_landmarks.append((yield from _costs(backward, there, sign=1)))
        from_landmarks.append((yield from _costs(forward, there, sign=-1)))
    return Landmarks(places, to_landmarks, from_landmarks, (yield from _bearings(grid, cells, least)))


def _outermost(cells: list[Cell]) -> Work[list[Cell]]:
    """The nearest to each of some spots, evenly spaced around their bounds."""
    cols, rows = (
        [low + (high - low) * part // _LANDMARKS_A_SIDE for part in range(_LANDMARKS_A_SIDE + 1)]
        for low, high in ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    )
    found = []
    for col, row in product(cols, rows):
        if col in (cols[0], cols[-1]) or row in (rows[0], rows[-1]):
            yield
            found.append(min(cells, key=partial(dist, (col, row))))
    return found


def _bearings(grid: Grid, cells: list[Cell], least: int) -> Work[list[Table]]:
    """The distance between two hexes is the greatest of the differences in these."""
    axials, tables = list(map(grid.axial, cells)), []
    for by_q, by_r in ((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)):
        yield
        shared = Lazy(least.__mul__)  # Equal values are one object, which keeps the table small.
        tables.append(tuple([shared[by_q * q + by_r * r] for q, r in axials]))
    return tables


def _costs(links: Links, sources: list[int], sign: int) -> Work[Table]:
    """Dijkstra's algorithm. Many places share a cost, so the heap holds only the costs."""
    costs, table = [_UNREACHED] * len(links), [sign * _UNREACHED] * len(links)
    levels, waiting, done = [0], {0: list(sources)}, 0
    for source in sources:
        costs[source] = 0
    while levels:
        so_far = heappop(levels)
        value = sign * so_far
        for place in waiting[so_far]:
            if costs[place] == so_far:
                table[place] = value
                for target, cost in links[place]:
                    cost += so_far
                    if cost < costs[target]:
                        costs[target] = cost
                        if cost in waiting:
                            waiting[cost].append(target)
                        else:
                            waiting[cost] = [target]
                            heappush(levels, cost)
        if (done := done + len(waiting.pop(so_far))) > 8 * HEXES_BETWEEN_PAUSES:
            done = 0
            yield
    return tuple(table)
