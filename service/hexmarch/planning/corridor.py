"""The part of a world that lies along a path: all that another process needs to play a journey."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hexmarch.maps.grid import GRIDS, SIDES, Cell, Layout
from hexmarch.maps.shapes import Hex, Place, River, Territory, Way, WayKind
from hexmarch.maps.world import World
from hexmarch.planning.work import STRETCH, Work

MARGIN = 12
"""The most hexes that a party can cover in the period before it sees that it is lost."""


@dataclass
class Corridor:
    """Ways and rivers are held a step at a time, so that cutting them costs nothing for their length."""

    layout: Layout
    places: dict[Cell, Place] = field(default_factory=dict)
    territories: dict[str, Territory] = field(default_factory=dict)
    ways: list[tuple[WayKind, tuple[Cell, ...]]] = field(default_factory=list)
    rivers: list[tuple[Cell, Cell]] = field(default_factory=list)

    def add(self, world: World, cell: Cell) -> None:
        self.places[cell], around = world.places[cell], world.grid.neighbours(cell)
        if territory := world.territory_at(cell):
            self.territories[territory.key] = territory
        if world.has_way(cell):
            steps = [(kind, (cell, around[side])) for side, kind in world.ways_from(cell).items()]
            self.ways += steps or [(WayKind.PATH, (cell,))]
        if sides := world.river_sides(cell):
            self.rivers += [(cell, around[side]) for side in SIDES if sides >> side & 1]

    def world(self) -> World:
        ways = tuple(Way(kind=kind, hexes=_hexes(cells)) for kind, cells in self.ways)
        rivers = tuple(River(hexes=_hexes(cells)) for cells in self.rivers)
        return World("Corridor", GRIDS[self.layout], self.places, ways, rivers, self.territories)


def _hexes(cells: Iterable[Cell]) -> tuple[Hex, ...]:
    return tuple(map(Hex.at, cells))


def corridor_along(world: World, path: Iterable[Cell]) -> Work[Corridor]:
    corridor, distances = Corridor(world.grid.layout), dict.fromkeys(path, 0)
    waiting = list(distances)
    for count, cell in enumerate(waiting):
        corridor.add(world, cell)
        for near in world.grid.neighbours(cell) if distances[cell] < MARGIN else ():
            if near not in distances and near in world.places:
                distances[near] = distances[cell] + 1
                waiting.append(near)
        if not count % STRETCH:
            yield
    return corridor
