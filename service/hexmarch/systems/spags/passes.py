"""A pass is followed only forwards or back, which matters where several ways share a mountain hex."""

from collections import defaultdict

from cachetools import LRUCache, cached

from hexmarch.maps.grid import SIDES, Cell
from hexmarch.maps.world import World
from hexmarch.systems.spags.rule_schema.travel import MovementRules


def is_fork(rules: MovementRules, world: World, cell: Cell) -> bool:
    return len(world.ways_from(cell)) > 2 and world.places[cell].terrain in rules.mountain.terrains


def barred_entrances(rules: MovementRules, world: World, cell: Cell, exit_side: int) -> int:
    """The sides, one bit each, from which a party that has entered this hex cannot leave it by this one."""
    if rules.junction.on or not is_fork(rules, world, cell):
        return 0
    # An edited map whose ways are unchanged uses the exits that were cached for its original.
    owner = world.original if world.original and world.ways is world.original.ways else world
    exits = _exits_by_entrance(owner)[cell]
    return sum(1 << entrance for entrance, open_sides in exits.items() if exit_side not in open_sides)


@cached(LRUCache(64), key=lambda world: world.serial)
def _exits_by_entrance(world: World) -> dict[Cell, dict[int, set[int]]]:
    """For each hex that ways leave by more than two sides: the sides open to a party that enters by each."""
    found = defaultdict[Cell, dict[int, set[int]]](dict)
    for way in world.ways:
        cells = [hex_.cell for hex_ in way.hexes]
        sides = defaultdict[Cell, set[int]](set)
        for index, cell in enumerate(cells):
            if len(world.ways_from(cell)) > 2:
                near = (world.grid.side_towards(cell, each) for each in cells[max(0, index - 1) : index + 2])
                sides[cell].update(side for side in near if side is not None)
        for cell, own in sides.items():
            ends_here = (cell == cells[0]) != (cell == cells[-1])
            for entrance in own:
                found[cell].setdefault(entrance, set()).update(SIDES if ends_here else own)
    return dict(found)
