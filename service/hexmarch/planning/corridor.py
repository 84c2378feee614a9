"""The part of a world that lies along a path: all that another process needs to play a journey."""

from collections.abc import Iterable

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, Territory
from hexmarch.maps.seen import tile_of
from hexmarch.maps.world import World
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES, Work

MARGIN = 12
"""The most hexes that a party can cover in the period before it sees that it is lost."""


def corridor_along(world: World, path: Iterable[Cell]) -> Work[World]:
    places: dict[Cell, Place] = {}
    territories: dict[str, Territory] = {}
    distances = dict.fromkeys(path, 0)
    waiting, with_border = list(distances), set(distances)
    for count, cell in enumerate(waiting):
        places[cell], around = world.places[cell], world.grid.neighbours(cell)
        if territory := world.territory_at(cell):
            territories[territory.key] = territory
        with_border.update(around)
        for near in around if distances[cell] < MARGIN else ():
            if near not in distances and near in world.places:
                distances[near] = distances[cell] + 1
                waiting.append(near)
        if not count % HEXES_BETWEEN_PAUSES:
            yield
    # A step can depend on where a way comes from and where it ends, so each is cut only beyond the corridor's edge.
    tiles = set(map(tile_of, with_border))
    ways = world.way_index.runs_within(with_border, tiles.__contains__)
    yield
    rivers = world.river_index.runs_within(with_border, tiles.__contains__)
    return World("Corridor", world.grid, places, ways, rivers, territories)
