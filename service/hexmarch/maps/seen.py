"""The cells that a party has seen, in tiles of bits, so that a step changes only a few bytes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from hexmarch.maps.grid import Cell

TILE = 32
Tile = tuple[int, int]


@dataclass(frozen=True, eq=False)
class SeenHexes:
    """A cell beyond the map's edge can be seen too: the party then knows that nothing is there."""

    tiles: Mapping[Tile, int] = field(default_factory=dict)

    def __contains__(self, cell: Any) -> bool:
        col, row = cell
        return bool(self.tiles.get((col // TILE, row // TILE), 0) >> col % TILE * TILE + row % TILE & 1)

    def __iter__(self) -> Iterator[Cell]:
        for (across, down), bits in sorted(self.tiles.items()):
            while bits:
                col, row = divmod((bits & -bits).bit_length() - 1, TILE)
                yield across * TILE + col, down * TILE + row
                bits &= bits - 1

    def bits_in(self, cols: range, rows: range) -> tuple[int, ...]:
        """These columns, which must lie in one tile, of each tile that the rows pass through."""
        (across, first), mask = divmod(cols.start, TILE), (1 << len(cols) * TILE) - 1
        downs = range(rows.start // TILE, (rows.stop - 1) // TILE + 1)
        return tuple([self.tiles.get((across, down), 0) >> first * TILE & mask for down in downs])

    def marked(self, cells: Iterable[Cell], *, seen: bool = True) -> "SeenHexes":
        """A copy with these cells seen or unseen, or this very object if that changes nothing."""
        changed: dict[Tile, int] = {}
        for cell in cells:
            tile, bit = _locate(cell)
            bits = changed.get(tile, self.tiles.get(tile, 0))
            if bool(bits & bit) != seen:
                changed[tile] = bits ^ bit
        return SeenHexes({**self.tiles, **changed}) if changed else self


def tile_of(cell: Cell) -> Tile:
    return cell[0] // TILE, cell[1] // TILE


def _locate(cell: Cell) -> tuple[Tile, int]:
    (across, col), (down, row) = divmod(cell[0], TILE), divmod(cell[1], TILE)
    return (across, down), 1 << col * TILE + row


@lru_cache(maxsize=64)
def union(*sets: SeenHexes) -> SeenHexes:
    """The same sets give the very same object, so that what is made from it can be cached."""
    tiles: dict[Tile, int] = {}
    for each in sets:
        for tile, bits in each.tiles.items():
            if bits:
                tiles[tile] = tiles.get(tile, 0) | bits
    return SeenHexes(tiles)


NO_HEXES = SeenHexes()
