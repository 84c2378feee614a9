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

    def within(self, other: "Box") -> "Box":
        return Box(_shared(self.cols, other.cols), _shared(self.rows, other.rows))

    def widened(self) -> "Box":
        return Box(
            range(self.cols.start - 1, self.cols.stop + 1), range(self.rows.start - 1, self.rows.stop + 1)
        )

    def overlaps(self, tile: Tile) -> bool:
        first = tile_of((self.cols.start, self.rows.start))
        last = tile_of((self.cols.stop - 1, self.rows.stop - 1))
        return first[0] <= tile[0] <= last[0] and first[1] <= tile[1] <= last[1]


def _shared(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def cells_in(world: World, box: Box) -> list[Cell]:
    """Those that have a hex, by column and row."""
    if box.area < len((world.original or world).places):
        return [cell for cell in box if cell in world.places]
    return sorted(cell for cell in world.places if cell in box)


def without_hexes(world: World, box: Box | None) -> World:
    """Chains keep one hex beyond the box, so that they can be drawn to its edge."""
    if not box:
        return World(world.name, world.grid, {}, world.ways, world.rivers, world.territories)
    margin = box.widened()
    ways = world.way_index.runs_within(margin, margin.overlaps)
    rivers = world.river_index.runs_within(margin, margin.overlaps)
    return World(world.name, world.grid, {}, ways, rivers, world.territories)


def excerpt(world: World, box: Box) -> World:
    rest, places = without_hexes(world, box), world.places_among(cells_in(world, box))
    return World(rest.name, rest.grid, places, rest.ways, rest.rivers, rest.territories)
