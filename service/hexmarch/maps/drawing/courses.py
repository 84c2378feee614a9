"""The curves of rivers and ways inside each hex. They meet each edge square on, so they join smoothly."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from hexmarch.maps.drawing.surface import Surface, whim
from hexmarch.maps.drawing.svg import xy
from hexmarch.maps.grid import SIDES, Cell, opposite
from hexmarch.maps.models import WayKind

_WAY_LANE, _RIVER_LANE, _MEANDER = 10, -6, 8
_RANKS = {kind: rank for rank, kind in enumerate(WayKind)}


class Arm(NamedTuple):
    """A Bézier curve from an edge of a hex to the point where the hex's lines meet."""

    edge: complex
    leaving: complex
    arriving: complex
    hub: complex

    @property
    def data(self) -> str:
        return f"M{xy(self.edge)}C{xy(self.leaving, self.arriving, self.hub)}"

    def point(self, t: float) -> complex:
        u = 1 - t
        return u**3 * self.edge + 3 * u * t * (u * self.leaving + t * self.arriving) + t**3 * self.hub

    def heading(self, t: float) -> complex:
        return self.point(t) - self.point(t - 0.05)


Arms = dict[int, Arm]
"""The arms of one hex, by side."""


class Courses:
    def __init__(self, surface: Surface) -> None:
        self._surface, self._world = surface, surface.world
        self._hands = dict(self._hands_of_ways())
        self.rivers = {
            cell: self._river(cell)
            for cell, place in surface.places.items()
            if self._world.river_sides(cell) and place.terrain != "water"
        }
        self.ways = {cell: self._way(cell) for cell in surface.places if self._world.ways_from(cell)}

    def _river(self, cell: Cell) -> Arms:
        shifts = {side: self._river_shift(cell, side) for side in self._wet_sides(cell)}
        return self._arms(cell, shifts, dict.fromkeys(shifts, 0), sway=5)

    def _river_shift(self, cell: Cell, side: int) -> float:
        if hand := self._hands.get((cell, side)):
            return hand * _RIVER_LANE
        if side >= 3:
            return -_MEANDER * whim(*self._surface.grid.neighbour(cell, side), opposite(side))
        return _MEANDER * whim(*cell, side)

    def _way(self, cell: Cell) -> Arms:
        kinds = self._world.ways_from(cell)
        shifts = {side: _WAY_LANE * self._hands.get((cell, side), 0.0) for side in sorted(kinds)}
        return self._arms(cell, shifts, {side: _RANKS[kind] for side, kind in kinds.items()}, sway=3)

    def _arms(self, cell: Cell, shifts: dict[int, float], ranks: dict[int, int], sway: float) -> Arms:
        """The best and straightest two sides make one curve, and the others join it at its middle."""
        centre, middles = self._surface.centres[cell], self._surface.middles
        edges = {side: centre + middles[side] * (1 + shift / 35 * 1j) for side, shift in shifts.items()}
        pulls = {side: edge - middles[side] * 0.3 for side, edge in edges.items()}
        crowded = self._world.has_way(cell) and self._world.river_sides(cell)
        aside = 0 if crowded else sway * complex(whim(*cell, 7), whim(*cell, 8))
        hub, arrivals = centre, {}
        if len(edges) > 1:
            one, other = min(
                combinations(edges, 2),
                key=lambda pair: (ranks[pair[0]] + ranks[pair[1]], abs(3 - abs(pair[0] - pair[1]))),
            )
            near, far = (edges[side] - middles[side] * 0.65 for side in (one, other))
            if not self._surface.places[cell].settlement:
                hub = (edges[one] + edges[other] + 3 * (near + far)) / 8 + aside
            along = (edges[other] + far - near - edges[one]) / 8
            arrivals = {one: hub - along, other: hub + along}
        return {
            side: Arm(edge, pulls[side], arrivals.get(side, (pulls[side] + hub) / 2), hub)
            for side, edge in edges.items()
        }

    def _hands_of_ways(self) -> Iterator[tuple[tuple[Cell, int], int]]:
        """Where a way and a river share an edge: 1 if the way keeps clockwise of the river, else -1."""
        grid = self._surface.grid
        for way in self._world.ways:
            cells = [hex_.cell for hex_ in way.hexes]
            steps = [
                (cell, side)
                for cell, to in pairwise(cells)
                if (side := grid.side_towards(cell, to)) is not None
            ]
            for shared, run in groupby(steps, key=lambda step: step[1] in self._wet_sides(step[0])):
                if shared:
                    beside = list(run)
                    back = [(grid.neighbour(cell, side), opposite(side)) for cell, side in beside]
                    hand = self._bank(*beside[0]) or -self._bank(*back[-1]) or 1
                    for out, home in zip(beside, back, strict=True):
                        yield from ((out, hand), (home, -hand))

    def _bank(self, cell: Cell, shared: int) -> int:
        """The hand from which a way comes to a shared side, or 0 if either would do."""

        def turns(sides: Sequence[int]) -> list[int]:
            return [(side - shared) % 6 for side in sides if side != shared]

        way, river = turns(list(self._world.ways_from(cell))), turns(self._wet_sides(cell))
        if not way or not river:
            return 0
        return 1 if min(way) < min(river) else -1

    def _wet_sides(self, cell: Cell) -> list[int]:
        cut = self._world.river_sides(cell)
        return [side for side in SIDES if cut >> side & 1]
