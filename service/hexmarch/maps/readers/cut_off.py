"""Finds what cannot be reached on foot when mountains and water are entered only along a way."""

from itertools import islice
from typing import NamedTuple

from hexmarch.maps.grid import GRIDS
from hexmarch.maps.models import Hex, Map, MapHex
from hexmarch.maps.readers.models import CutOff
from hexmarch.maps.walkable import walkable_parts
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
    places = {
        hex_.cell: hex_
        for hex_ in source.hexes
        if hex_.terrain not in _BARRIERS
        or (hex_.name or hex_.settlement or hex_.sites)
        or world.has_way(hex_.cell)
    }
    walked = walkable_parts(world, places, lambda terrain: terrain not in _BARRIERS)
    parts = [Part([places[cell] for cell in cells]) for cells in walked]
    parts.sort(key=lambda part: (-len(part.hexes), part.lone_barrier))
    rest = parts[1:] if parts and not parts[0].lone_barrier else parts
    return sorted(rest, key=lambda part: not any(hex_.settlement for hex_ in part.hexes))


def _names(hex_: MapHex) -> list[str]:
    return [hex_.name] if hex_.name else [site.name for site in hex_.sites]
