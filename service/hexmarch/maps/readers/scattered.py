"""Refuses a map whose hexes do not touch, which is nearly always one that was misread."""

from collections.abc import Set
from itertools import pairwise

from hexmarch.maps.grid import Cell, Grid
from hexmarch.maps.readers.file_limits import unreadable
from hexmarch.maps.readers.models import MapFormat

_FEWEST_TO_JUDGE = 3
_PIXEL_GAP = 10


def require_touching(cells: Set[Cell], grid: Grid, format_: MapFormat) -> None:
    alone = sum(cells.isdisjoint(grid.neighbours(cell)) for cell in cells)
    if len(cells) < _FEWEST_TO_JUDGE or 2 * alone <= len(cells):
        return
    fault = (
        "No two hexes touch" if alone == len(cells) else f"{alone} of the {len(cells)} hexes touch no other"
    )
    gaps = [
        after - before
        for axis in (0, 1)
        for before, after in pairwise(sorted({cell[axis] for cell in cells}))
    ]
    if min(gaps) >= _PIXEL_GAP:
        cause = "The x and y look like pixels. Give each hex its column and row."
    elif format_ in (MapFormat.TEXT_MAPPER, MapFormat.TILED):
        cause = "It may hold only labels or places, with its terrain in another file."
    else:
        cause = (
            "If this key lists only the notable hexes, lay it over your map with `addKey` or `--key`. "
            "If not, check that the numbers are columns and rows, and not years, pages or dice rolls."
        )
    raise unreadable(f"{fault}, so a party could not travel. {cause}")
