"""The parts of a map that can be walked between: over open ground, and elsewhere only along a way."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place
from hexmarch.maps.world import World

IsOpen = Callable[[str], bool]
"""Whether a terrain can be crossed with no way."""


def walkable_parts(world: World, places: Mapping[Cell, Place], is_open: IsOpen) -> Iterator[list[Cell]]:
    is_open = cache(is_open)
    left = {cell: is_open(place.terrain) for cell, place in places.items()}
    for start in places:
        if start not in left:
            continue
        reached = [(start, left.pop(start))]
        for cell, in_the_open in reached:
            ways = world.ways_from(cell)
            for side, near in enumerate(world.grid.neighbours(cell)):
                if near in left and (side in ways or (in_the_open and left[near])):
                    reached.append((near, left.pop(near)))
        yield [cell for cell, _ in reached]


def default_start(world: World, is_open: IsOpen) -> Cell | None:
    """In the largest part that has either, the first settlement or else the first open ground."""
    is_open, places = cache(is_open), world.places
    starts = [cell for cell, place in places.items() if place.settlement]
    starts += [cell for cell, place in places.items() if not place.settlement and is_open(place.terrain)]
    sizes = {cell: len(part) for part in walkable_parts(world, places, is_open) for cell in part}
    return max(starts, key=sizes.__getitem__, default=None)
