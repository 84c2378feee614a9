"""A world and a cost model as a graph. It is filled in as searches touch it, and kept for later ones."""

from collections.abc import Callable, Hashable, Iterator, Sized
from contextlib import contextmanager
from math import inf
from typing import Any, Protocol, TypeVar
from weakref import proxy, ref

from cachetools import LRUCache

from hexmarch.engine.planner import AnyCostModel
from hexmarch.engine.system import AnyGame
from hexmarch.maps.grid import SIDES, Cell, Grid
from hexmarch.maps.world import World

K = TypeVar("K")
V = TypeVar("V")

Node = int
"""A hex's axial coordinates as one number, so that a step is an addition."""
Exits = tuple[tuple[int, int], ...]
"""For each step out of a hex: what it adds to the node, and the number of the cost model's step."""
Transition = tuple[Any, int, int, int]
"""What a step does from a given progress: its cost, which is infinite if it cannot be made; the number of the
progress after it; and the group's number and the margin that `CostModel.dominance` gives for that."""
Estimate = Callable[[Node, int], int]
"""A lower bound on the cost to the goal, from a node and the number of a progress."""

SPAN = 1_000_003
"""More than twice any axial coordinate. An odd number spreads the nodes evenly over a dictionary."""
LAYER = SPAN * SPAN
"""Progresses and groups are numbered in multiples of this, so that adding one to a node gives a key for the pair."""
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


class Estimator(Protocol):
    """What a network keeps to guide its searches: its `Landmarks`, which are themselves found by searching it."""

    @property
    def places(self) -> Sized: ...

    def estimate(
        self, network: "Network", origin: Node, progress: int, goal: Node, floor: Estimate
    ) -> Estimate: ...


class Network:
    def __init__(self, game: AnyGame, cost_model: AnyCostModel) -> None:
        self._world: World = proxy(game.world)
        self._rules = game.rules  # Held so that its id, which is in this network's key, is not used again.
        self._cost_model = cost_model
        self._steps, self._groups, self.progresses = Numbering(), Numbering(LAYER), Numbering(LAYER)
        grid = game.world.grid
        self._offsets = [node_of(grid, cell) - node_of(grid, (0, 0)) for cell in grid.neighbours((0, 0))]
        self._alike: dict[Hashable, tuple[int, int] | None] = {}
        self._patterns: dict[Exits, Exits] = {}
        self.exits = Lazy(self._exits)
        self.transitions: Lazy[int, Lazy[int, Transition]] = Lazy(
            lambda progress: Lazy(lambda step: self._transition(progress, step))
        )
        self.optimistic = Lazy(self._optimistic)
        self.landmarks: Estimator | None = None
        self.searched = 0
        """How many arrivals searches have examined without landmarks."""

    @property
    def weight(self) -> int:
        """Roughly the bytes that it keeps alive, a game's own rules included."""
        entries = len(self.exits) + 2 * (len(self._alike) + len(self._patterns))
        entries += 2 * sum(map(len, self.transitions.values()))
        entries += 3 * len(self.landmarks.places if self.landmarks else ())
        return min(300_000 + 100 * entries, CACHE_BYTES)

    def _optimistic(self, progress: int) -> int | None:
        stand_in = self._cost_model.optimistic(self.progresses.things[progress])
        return None if stand_in is None else self.progresses[stand_in]

    def _exits(self, node: Node) -> Exits:
        world = self._world
        origin = cell_of(world.grid, node)
        place_at, rivers_at, ways = world.places.get, world.river_sides, world.ways_from(origin)
        here, rivers_here, found = id(place_at(origin)), rivers_at(origin), []
        around = world.grid.neighbours(origin)
        # Where ways meet, a step can depend on how they run, so it is never shared with another hex.
        alike = self._alike if len(ways) <= 2 and origin not in self._cost_model.special_hexes else {}
        flow = rivers_here and world.downstream_sides(origin)
        # Of equally good steps a search takes the last first, and a party would sooner keep to a way.
        for side in sorted(SIDES, key=ways.__contains__) if ways else SIDES:
            target = around[side]
            # Most steps are like one already seen, since hexes that hold the same things share a place.
            likeness = (
                here,
                rivers_here,
                flow,
                side,
                ways.get(side),
                id(place_at(target)),
                rivers_at(target),
            )
            if likeness not in alike:
                step = self._cost_model.step_through(world, origin, side)
                alike[likeness] = None if step is None else (self._offsets[side], self._steps[step])
            if way_out := alike[likeness]:
                found.append(way_out)
        exits = tuple(found)
        return self._patterns.setdefault(exits, exits)

    def _transition(self, progress: int, step: int) -> Transition:
        advanced = self._cost_model.advance(self.progresses.things[progress], self._steps.things[step])
        if advanced is None:
            return inf, progress, 0, 0
        cost, after = advanced
        group, margin = self._cost_model.dominance(after)
        return cost, self.progresses[after], self._groups[group], margin


_networks: LRUCache[Hashable, Network] = LRUCache(CACHE_BYTES, lambda network: network.weight)


@contextmanager
def network_of(game: AnyGame, cost_model: AnyCostModel) -> Iterator[Network]:
    """An edited world is a new object, so no network is ever out of date. None keeps its world alive."""
    key = (ref(game.world), id(game.rules), type(cost_model), cost_model.key)
    network = _networks.get(key) or _networks.setdefault(key, Network(game, cost_model))
    try:
        yield network
    finally:
        _networks[key] = network  # It has grown, and is weighed again.
