"""Part of a map."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, product
from typing import TypeVar

from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Chain
from hexmarch.maps.world import World

C = TypeVar("C", bound=Chain)


@dataclass(frozen=True)
class Box:
    cols: range
    rows: range

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and cell[0] in self.cols and cell[1] in self.rows

    def __iter__(self) -> Iterator[Cell]:
        return product(self.cols, self.rows)

    def widened(self) -> "Box":
        return Box(
            range(self.cols.start - 1, self.cols.stop + 1), range(self.rows.start - 1, self.rows.stop + 1)
        )


def runs_within(chains: Iterable[C], cells: Container[Cell]) -> tuple[C, ...]:
    """Each stretch of these chains that lies in these cells, as a chain of its own."""
    return tuple(
        chain.model_copy(update={"hexes": tuple(run)})
        for chain in chains
        for inside, run in groupby(chain.hexes, lambda hex_: hex_.cell in cells)
        if inside
    )


def excerpt(world: World, box: Box) -> World:
    """The hexes in the box. Chains keep one hex beyond it, so that they can be drawn to its edge."""
    if len(box.cols) * len(box.rows) < len((world.original or world).places):
        cells = [cell for cell in box if cell in world.places]
    else:
        cells = sorted(cell for cell in world.places if cell in box)
    margin = box.widened()
    return World(
        world.name,
        world.grid,
        {cell: world.places[cell] for cell in cells},
        runs_within(world.ways, margin),
        runs_within(world.rivers, margin),
        world.territories,
    )
