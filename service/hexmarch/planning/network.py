"""A world and a cost model as a graph. It is filled in as searches touch it, and kept for later ones."""

from collections.abc import Callable, Hashable, Iterator, Sized
from contextlib import contextmanager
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
Exits = tuple[int, ...]
"""The number of each step out of a hex."""
Move = tuple[int, int, int, int, int]
"""What a step does from a given progress: its cost; what it adds to the node; the number of the progress after it;
what it adds to the node with the number of that progress's group; and the margin that goes with the group."""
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
        self._groups, self.progresses = Numbering(LAYER), Numbering(LAYER)
        self._steps, self._patterns, self._grounds = Numbering(), Numbering(), Numbering(len(SIDES))
        grid = game.world.grid
        self._offsets = [node_of(grid, cell) - node_of(grid, (0, 0)) for cell in grid.neighbours((0, 0))]
        self._ground_at: dict[Node, int] = {}
        self._alike: dict[Hashable, dict[int, int | None]] = {}
        self._step_moves: dict[int, Move | None] = {}
        self._priced = 0
        # These three are plain dictionaries, which a search reads in half the time that a subclass takes.
        self.pattern_at: dict[Node, int] = {}
        """Hexes with the same steps out of them share a number."""
        self.moves: dict[int, tuple[Move, ...]] = {}
        """By the sum of a pattern and a progress."""
        self.stand_ins: dict[int, Any] = {}
        """What `stand_in_for` has given, which covers each progress that a move leads to."""
        self.landmarks: Estimator | None = None
        self.avoidable = 0
        """How many of the arrivals that searches have examined landmarks would have spared them."""

    @property
    def weight(self) -> int:
        """Roughly the bytes that it keeps alive, a game's own rules included."""
        entries = len(self.pattern_at) + len(self._ground_at) + self._priced + 4 * len(self._alike)
        entries += 2 * (len(self._grounds) + len(self._patterns) + len(self.moves))
        entries += 3 * len(self._step_moves) + 5 * len(self.landmarks.places if self.landmarks else ())
        return min(300_000 + 100 * entries, CACHE_BYTES)

    def stand_in_for(self, progress: int) -> int | None:
        """The number of what `CostModel.optimistic` gives."""
        if progress not in self.stand_ins:
            stand_in = self._cost_model.optimistic(self.progresses.things[progress])
            self.stand_ins[progress] = None if stand_in is None else self.progresses[stand_in]
        number: int | None = self.stand_ins[progress]
        return number

    def moves_from(self, node: Node, progress: int) -> tuple[Move, ...]:
        if (pattern := self.pattern_at.get(node)) is None:
            pattern = self.pattern_at[node] = self._patterns[self._exits(node)]
        if (moves := self.moves.get(pattern + progress)) is None:
            known, found = self._step_moves, []
            for step in self._patterns.things[pattern]:
                if (key := step + progress) not in known:
                    known[key] = self._move(progress, step)
                if move := known[key]:
                    found.append(move)
            moves = self.moves[pattern + progress] = tuple(found)
        return moves

    def _ground(self, node: Node, cell: Cell) -> int:
        """Hexes that hold the same things share a place, and with the same rivers they share this number."""
        world = self._world
        ground = self._ground_at[node] = self._grounds[id(world.places.get(cell)), world.river_sides(cell)]
        return ground

    def _exits(self, node: Node) -> Exits:
        world, offsets, ground_at = self._world, self._offsets, self._ground_at.get
        origin = cell_of(world.grid, node)
        if (here := ground_at(node)) is None:
            here = self._ground(node, origin)
        ways, flow, found = world.ways_from(origin), world.downstream_sides(origin), []
        # Where ways meet, a step can depend on how they run, so it is never shared with another hex.
        shared = self._alike if len(ways) <= 2 and origin not in self._cost_model.special_hexes else {}
        cross_country = shared.setdefault((here, flow), {})
        # Of equally good steps a search takes the last first, and a party would sooner keep to a way.
        for side in sorted(SIDES, key=ways.__contains__) if ways else SIDES:
            if (there := ground_at(target := node + offsets[side])) is None:
                there = self._ground(target, world.grid.neighbour(origin, side))
            # Most steps are like one already seen.
            alike = shared.setdefault((here, flow, ways[side]), {}) if side in ways else cross_country
            if (likeness := there + side) not in alike:
                step = self._cost_model.step_through(world, origin, side)
                alike[likeness] = None if step is None else self._steps[offsets[side], step]
                self._priced += 1
            if (number := alike[likeness]) is not None:
                found.append(number)
        return tuple(found)

    def _move(self, progress: int, number: int) -> Move | None:
        offset, step = self._steps.things[number]
        if (advanced := self._cost_model.advance(self.progresses.things[progress], step)) is None:
            return None
        cost, after = advanced[0], self.progresses[advanced[1]]
        group, margin = self._cost_model.dominance(advanced[1])
        self.stand_in_for(after)
        return cost, offset, after, offset + self._groups[group], margin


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
