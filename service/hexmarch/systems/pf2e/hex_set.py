"""A set of hexes that is small enough to keep on the party, however long the campaign: a bit for each hex."""

from typing import Annotated

from pydantic import Field

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import MOST_HEXES, Coordinate

_SIDE = 7
_Tile = tuple[Coordinate, Coordinate, Annotated[int, Field(ge=0, lt=2 ** (_SIDE * _SIDE))]]
"""A square's column and row, and its bits. They fit the integers that JSON carries exactly."""
HexSet = Annotated[tuple[_Tile, ...], Field(max_length=MOST_HEXES)]


def only(cell: Cell) -> HexSet:
    (col, across), (row, down) = divmod(cell[0], _SIDE), divmod(cell[1], _SIDE)
    return ((col, row, 1 << across * _SIDE + down),)


def holds(hexes: HexSet, cell: Cell) -> bool:
    col, row, bit = only(cell)[0]
    return any(bits & bit for each_col, each_row, bits in hexes if each_col == col and each_row == row)


def union(first: HexSet, second: HexSet) -> HexSet:
    tiles: dict[Cell, int] = {}
    for col, row, bits in (*first, *second):
        tiles[col, row] = tiles.get((col, row), 0) | bits
    return tuple((col, row, bits) for (col, row), bits in sorted(tiles.items()))
