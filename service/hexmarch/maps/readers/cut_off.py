"""Finds what cannot be reached on foot when mountains and water are entered only along a way."""

from itertools import islice
from typing import NamedTuple

from hexmarch.maps.grid import GRIDS, Cell
from hexmarch.maps.models import Hex, Map, MapHex
from hexmarch.maps.readers.models import CutOff
from hexmarch.maps.world import World

_BARRIERS = ("mountain", "water")
_MOST_NAMES = 20


class Part(NamedTuple):
    """Hexes that can be walked between."""

    hexes: list[MapHex]

    @property
    def lone_barrier(self) -> bool:
        return len(self.hexes) == 1 and self.hexes[0].terrain in _BARRIERS

    def described(self) -> CutOff:
        chief = max(self.hexes, key=lambda hex_: (bool(hex_.settlement), bool(hex_.name)))
        names = (name for hex_ in self.hexes for name in _names(hex_))
        return CutOff(
            hex=Hex.at(chief.cell),
            hexes=len(self.hexes),
            names=tuple(islice(names, _MOST_NAMES)),
            reason=f"No way leads into this {chief.terrain} hex."
            if self.lone_barrier
            else "Mountains, water or a gap in the map lie all around, with no way through.",
        )


def cut_off(source: Map) -> list[Part]:
    """Every part but the largest, settled ones first. Empty mountains and open water are not places."""
    world = World(source.name, GRIDS[source.layout], {}, source.ways)
    left = {
        hex_.cell: hex_
        for hex_ in reversed(source.hexes)
        if hex_.terrain not in _BARRIERS
        or (hex_.name or hex_.settlement or hex_.sites)
        or world.has_way(hex_.cell)
    }
    parts = []
    while left:
        parts.append(Part(_spread(left.popitem()[1], left, world)))
    parts.sort(key=lambda part: (-len(part.hexes), part.lone_barrier))
    rest = parts[1:] if parts and not parts[0].lone_barrier else parts
    return sorted(rest, key=lambda part: not any(hex_.settlement for hex_ in part.hexes))


def _spread(start: MapHex, left: dict[Cell, MapHex], world: World) -> list[MapHex]:
    """Takes out of `left` all that can be walked to from `start`."""
    reached = [start]
    for hex_ in reached:
        cell, in_the_open = hex_.cell, hex_.terrain not in _BARRIERS
        ways = world.ways_from(cell)
        for side, near in enumerate(world.grid.neighbours(cell)):
            if near in left and (side in ways or (in_the_open and left[near].terrain not in _BARRIERS)):
                reached.append(left.pop(near))
    return reached


def _names(hex_: MapHex) -> list[str]:
    return [hex_.name] if hex_.name else [site.name for site in hex_.sites]
