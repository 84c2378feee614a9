"""A map's ways or rivers, indexed by hex and by tile."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Generic, TypeVar

from hexmarch.maps.grid import SIDES, Cell, Grid, opposite
from hexmarch.maps.models import Chain, Way, WayKind
from hexmarch.maps.overlay import CellOverlay
from hexmarch.maps.seen import Tile, tile_of

C = TypeVar("C", bound=Chain)

Tally = int
"""A hex's counters, packed into one number so that a chain is added or taken away by arithmetic.

Counter 0 counts the chains in the hex. Then, for each kind of chain, six count those that leave by each side.
Rivers have six more, which count those that flow out by each side.
"""

_COUNTER_BITS = 32
_FIRST_COUNTER = {kind: 1 + 6 * rank for rank, kind in enumerate(WayKind)}
_RIVER_COUNTER = 1
_OUTFLOW_COUNTER = 7


class ChainIndex(Generic[C]):
    def __init__(self, grid: Grid, chains: tuple[C, ...]) -> None:
        self._grid, self.chains = grid, chains

    @cached_property
    def tallies(self) -> Mapping[Cell, Tally]:
        return dict(self._tallied(self.chains))

    def build(self) -> None:
        _ = self.tallies, self._stretches

    def edited(self, chains: tuple[C, ...], removed: Iterable[C], added: Iterable[C]) -> "ChainIndex[C]":
        """The index of `chains`, which differ from these by `removed` and `added`."""
        difference = self._tallied(added)
        difference.subtract(self._tallied(removed))
        tallies = CellOverlay.over(self.tallies)
        index = ChainIndex(self._grid, chains)
        index.tallies = tallies.updated({cell: tallies.get(cell, 0) + by for cell, by in difference.items()})
        return index

    def runs_within(self, cells: Container[Cell], may_hold: Callable[[Tile], bool]) -> tuple[C, ...]:
        """Each stretch that lies in these cells, as a chain of its own. `may_hold` rules out whole tiles."""
        steps = sorted(
            (number, step)
            for tile, stretches in self._stretches.items()
            if may_hold(tile)
            for number, stretch in stretches
            for step in stretch
            if self.chains[number].hexes[step].cell in cells
        )
        runs = []
        # Within a run, a step's number and its place in the list rise together.
        for (number, _), run in groupby(enumerate(steps), lambda each: (each[1][0], each[1][1] - each[0])):
            chain = self.chains[number]
            runs.append(chain.replace(hexes=tuple(chain.hexes[step] for _, (_, step) in run)))
        return tuple(runs)

    @cached_property
    def _stretches(self) -> dict[Tile, list[tuple[int, range]]]:
        """For each tile, the chains that enter it and their steps in it."""
        found = defaultdict(list)
        for number, chain in enumerate(self.chains):
            start = 0
            for tile, hexes in groupby(chain.hexes, lambda hex_: tile_of(hex_.cell)):
                stop = start + len(list(hexes))
                found[tile].append((number, range(start, stop)))
                start = stop
        return found

    def _tallied(self, chains: Iterable[C]) -> Counter[Cell]:
        tallies: Counter[Cell] = Counter()
        for chain in chains:
            first = _FIRST_COUNTER[chain.kind] if isinstance(chain, Way) else _RIVER_COUNTER
            cells = [hex_.cell for hex_ in chain.hexes]
            tallies.update(cells)
            for cell, following in pairwise(cells):
                if (side := self._grid.side_towards(cell, following)) is not None:
                    tallies[cell] += 1 << _COUNTER_BITS * (first + side)
                    tallies[following] += 1 << _COUNTER_BITS * (first + opposite(side))
                    if not isinstance(chain, Way):
                        tallies[cell] += 1 << _COUNTER_BITS * (_OUTFLOW_COUNTER + side)
        return tallies


@lru_cache(maxsize=4096)
def best_ways(tally: Tally) -> Mapping[int, WayKind]:
    """The best way that leaves by each side."""
    best: dict[int, WayKind] = {}
    for kind, first in _FIRST_COUNTER.items():
        for side in _sides_counted(tally, first):
            best.setdefault(side, kind)
    return best


@lru_cache(maxsize=4096)
def river_bits(tally: Tally) -> int:
    """The sides that a river cuts, one bit each."""
    return sum(1 << side for side in _sides_counted(tally, _RIVER_COUNTER))


@lru_cache(maxsize=4096)
def outflow_bits(tally: Tally) -> int:
    """The sides that a river flows out by, one bit each."""
    return sum(1 << side for side in _sides_counted(tally, _OUTFLOW_COUNTER))


def _sides_counted(tally: Tally, first: int) -> Iterator[int]:
    return (side for side in SIDES if (tally >> _COUNTER_BITS * (first + side)) % (1 << _COUNTER_BITS))
