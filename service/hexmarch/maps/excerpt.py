"""Part of a map."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import Tile, tile_of
from hexmarch.maps.world import World


@dataclass(frozen=True)
class Box:
    cols: range
    rows: range

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and cell[0] in self.cols and cell[1] in self.rows

    def __iter__(self) -> Iterator[Cell]:
        return product(self.cols, self.rows)

    @property
    def area(self) -> int:
        return len(self.cols) * len(self.rows)

    def widened(self) -> "Box":
        return Box(
            range(self.cols.start - 1, self.cols.stop + 1), range(self.rows.start - 1, self.rows.stop + 1)
        )

    def overlaps(self, tile: Tile) -> bool:
        first = tile_of((self.cols.start, self.rows.start))
        last = tile_of((self.cols.stop - 1, self.rows.stop - 1))
        return first[0] <= tile[0] <= last[0] and first[1] <= tile[1] <= last[1]


def excerpt(world: World, box: Box) -> World:
    """The hexes in the box. Chains keep one hex beyond it, so that they can be drawn to its edge."""
    if box.area < len((world.original or world).places):
        cells = [cell for cell in box if cell in world.places]
    else:
        cells = sorted(cell for cell in world.places if cell in box)
    margin = box.widened()
    return World(
        world.name,
        world.grid,
        {cell: world.places[cell] for cell in cells},
        world.way_index.runs_within(margin, margin.overlaps),
        world.river_index.runs_within(margin, margin.overlaps),
        world.territories,
    )
