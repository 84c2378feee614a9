"""A map's hexes in sections that keep their identity until they change, so that what is made of one can be kept."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hexmarch.maps.excerpt import Box, cells_in
from hexmarch.maps.grid import Cell
from hexmarch.maps.player_world import PlayerWorld
from hexmarch.maps.seen import TILE, SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import to_json

_STRIP = 4
"""The columns of a section. It divides `TILE`."""
_SECTION = _STRIP * TILE
_STRIP_HEIGHTS = range(8, 513)
"""Lower strips would be too many, and taller ones too slow to make in one go."""
_SPARSE = 4
"""A box with this many cells for each hex of the map is mostly empty."""


class Section(NamedTuple):
    identity: Hashable
    """Sections that share it hold the same hexes, as the same role knows them."""
    cells: Iterable[Cell]
    """Some may have no known hex."""


def sections_of(known: World, box: Box | None) -> list[Section]:
    """The hexes of a box, by column and row, or else all of them in the order of `places`."""
    view = known if isinstance(known, PlayerWorld) else None
    truth = view.truth if view else known
    original, sight = truth.original or truth, view.sight if view else None
    under_fog = sight if view and view.fog else None

    def section(cells: Iterable[Cell], which: Hashable) -> Section:
        return Section((original.serial, truth.last_edit_among(cells), view and view.fog, which), cells)

    def in_strips(boxes: Iterable[Box]) -> list[Section]:
        strips = (
            (strip, sight.bits_in(strip.cols, strip.rows) if sight else ())
            for each in boxes
            for strip in _strips(each)
        )
        return [section(strip, (strip, bits)) for strip, bits in strips if not under_fog or any(bits)]

    if box:
        (west, north), (east, south) = truth.bounds
        box = box.within(Box(range(west, east + 1), range(north, south + 1)))
        if len(box.rows) in _STRIP_HEIGHTS and box.area <= _SPARSE * len(original.places):
            return in_strips([box])
        cells = cells_in(known, box)
    elif under_fog:
        return in_strips(_tiles(under_fog))
    elif sight:
        cells = list(known.places)
    else:
        # The original's hexes keep their order. Those that were added follow, and shift as others come and go.
        settled = len(original.places) // _SECTION
        return [
            section(some, number if number < settled else to_json(some))
            for number, some in enumerate(_batches(truth.places))
        ]
    return [Section((known.serial, box, number), some) for number, some in enumerate(_batches(cells))]


def _batches(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    remaining = iter(cells)
    while some := list(islice(remaining, _SECTION)):
        yield some


def _strips(box: Box) -> Iterator[Box]:
    cols = box.cols
    for first in range(cols.start - cols.start % _STRIP, cols.stop, _STRIP):
        yield Box(range(max(first, cols.start), min(first + _STRIP, cols.stop)), box.rows)


def _tiles(seen: SeenHexes) -> Iterator[Box]:
    for tile in sorted(seen.tiles):
        yield Box(*(range(number * TILE, (number + 1) * TILE) for number in tile))
