"""A world and a pace as a graph. It is filled in as searches touch it, and kept for later ones."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import proxy, ref

from cachetools import LRUCache

from hexmarch.engine.game import Game
from hexmarch.engine.pace import AnyPace
from hexmarch.maps.grid import SIDES, Cell, Grid
from hexmarch.maps.world import World

if TYPE_CHECKING:
    from hexmarch.planning.landmarks import Landmarks

K = TypeVar("K")
V = TypeVar("V")

Node = int
"""A hex's axial coordinates as one number, so that a step is an addition."""
Exits = tuple[tuple[int, int], ...]
"""For each step out of a hex: what it adds to the node, and its leg's number."""
Step = tuple[Any, int, int, int]
"""The cost, which is infinite if the step cannot be made; the next stance and its kind; and the lead that it needs."""

SPAN = 1_000_003
"""More than twice any axial coordinate. An odd number spreads the nodes evenly over a dictionary."""
LAYER = SPAN * SPAN
"""Stances and kinds are numbered in multiples of this, so that one added to a node names the pair."""
CACHE_BYTES = 40_000_000


class Lazy(dict[K, V]):
    """Works out each value when it is first asked for. A hit costs no more than in a plain dictionary."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


class Numbering(dict[Hashable, int]):
    """Gives things small numbers, which are quicker to look up by than the things are."""

    def __init__(self, spacing: int = 1) -> None:
        self._spacing = spacing
        self.things: dict[int, Any] = {}

    def __missing__(self, thing: Hashable) -> int:
        number = self[thing] = len(self) * self._spacing
        self.things[number] = thing
        return number


def node_of(grid: Grid, cell: Cell) -> Node:
    q, r = grid.axial(cell)
    return q * SPAN + r


def cell_of(grid: Grid, node: Node) -> Cell:
    q, r = divmod(node + SPAN // 2, SPAN)
    return grid.cell((q, r - SPAN // 2))


class Network:
    def __init__(self, game: Game[Any, Any], pace: AnyPace) -> None:
        self._world: World = proxy(game.world)
        self._rules = game.rules  # Held so that its id, which is in this network's key, is not used again.
        self._pace = pace
        self._legs, self._kinds, self.stances = Numbering(), Numbering(LAYER), Numbering(LAYER)
        grid = game.world.grid
        self._offsets = [node_of(grid, cell) - node_of(grid, (0, 0)) for cell in grid.neighbours((0, 0))]
        self._alike: dict[Hashable, tuple[int, int] | None] = {}
        self._patterns: dict[Exits, Exits] = {}
        self.exits = Lazy(self._exits)
        self.steps: Lazy[int, Lazy[int, Step]] = Lazy(
            lambda stance: Lazy(lambda leg: self._step(stance, leg))
        )
        self.ideals = Lazy(self._ideal)
        self.landmarks: Landmarks | None = None
        self.searched = 0
        """The arrivals that searches have made for want of landmarks."""

    @property
    def weight(self) -> int:
        """Roughly the bytes that it keeps alive, a game's own rules included."""
        entries = len(self.exits) + 2 * (len(self._alike) + len(self._patterns))
        entries += 2 * sum(map(len, self.steps.values()))
        entries += 3 * len(self.landmarks.places if self.landmarks else ())
        return min(300_000 + 100 * entries, CACHE_BYTES)

    def _ideal(self, stance: int) -> int | None:
        ideal = self._pace.ideal(self.stances.things[stance])
        return None if ideal is None else self.stances[ideal]

    def _exits(self, node: Node) -> Exits:
        world = self._world
        origin = cell_of(world.grid, node)
        place_at, rivers_at, ways = world.places.get, world.river_sides, world.ways_from(origin)
        here, rivers_here, found = id(place_at(origin)), rivers_at(origin), []
        around = world.grid.neighbours(origin)
        # Where ways meet, a step can depend on how they run, so it is like no other.
        alike = self._alike if len(ways) <= 2 else {}
        # Of equally good steps a search takes the last first, and a party would sooner keep to a way.
        for side in sorted(SIDES, key=ways.__contains__) if ways else SIDES:
            target = around[side]
            # Most steps are like one already seen, since hexes that hold the same things share a place.
            likeness = (here, rivers_here, side, ways.get(side), id(place_at(target)), rivers_at(target))
            if likeness not in alike:
                leg = self._pace.leg(world, origin, side)
                alike[likeness] = None if leg is None else (self._offsets[side], self._legs[leg])
            if way_out := alike[likeness]:
                found.append(way_out)
        exits = tuple(found)
        return self._patterns.setdefault(exits, exits)

    def _step(self, stance: int, leg: int) -> Step:
        step = self._pace.step(self.stances.things[stance], self._legs.things[leg])
        if step is None:
            return inf, stance, 0, 0
        cost, after = step
        kind, lead = self._pace.rivalry(after)
        return cost, self.stances[after], self._kinds[kind], lead


_networks: LRUCache[Hashable, Network] = LRUCache(CACHE_BYTES, lambda network: network.weight)


@contextmanager
def network_of(game: Game[Any, Any], pace: AnyPace) -> Iterator[Network]:
    """An edited world is a new object, so no network is ever out of date. None keeps its world alive."""
    key = (ref(game.world), id(game.rules), type(pace), pace.key)
    network = _networks.get(key) or _networks.setdefault(key, Network(game, pace))
    try:
        yield network
    finally:
        _networks[key] = network  # It has grown, and is weighed again.
