"""Finds where ways cross rivers. A way that only shares hexes with a river keeps to one bank."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, pairwise

from hexmarch.maps.banks import ANY_BANK, bank_after, touches
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Crossing, WayKind
from hexmarch.maps.world import World


def missing_crossings(world: World, is_free: Callable[[Cell], bool]) -> dict[Cell, Crossing]:
    """`is_free` says where a party can already change bank."""
    added: dict[Cell, Crossing] = {}

    # Roads go first, so that a trail uses a road's bridge and adds no ford beside it.
    ways = [
        ([hex_.cell for hex_ in way.hexes], Crossing.BRIDGE if way.kind is WayKind.ROAD else Crossing.FORD)
        for way in sorted(world.ways, key=lambda way: way.kind is not WayKind.ROAD)
    ]
    follow = partial(_follow, world, is_free, added)
    for cells, crossing in ways:
        follow(cells, crossing)

    ending: defaultdict[Cell, set[int]] = defaultdict(set)
    passing: defaultdict[Cell, set[int]] = defaultdict(set)
    best: dict[Cell, Crossing] = {}
    for cells, crossing in ways:
        there, back = follow(cells, crossing), follow(cells[::-1], crossing)[::-1]
        for index, cell in enumerate(cells):
            if world.river_sides(cell):
                (passing if 0 < index < len(cells) - 1 else ending)[cell].add(there[index] & back[index])
                best.setdefault(cell, crossing)
    for cell, ends in ending.items():
        if not is_free(cell) and _meet_over_water(ends, passing[cell]):
            added.setdefault(cell, best[cell])
    return added


def _follow(
    world: World,
    is_free: Callable[[Cell], bool],
    added: dict[Cell, Crossing],
    cells: Sequence[Cell],
    crossing: Crossing,
) -> list[int]:
    """The bank that a way is on in each of its hexes. Adds a crossing where it has to change bank."""
    banks = [ANY_BANK]
    for cell, following in pairwise(cells):
        side = world.grid.neighbours(cell).index(following)
        if cell in added or is_free(cell):
            banks[-1] = ANY_BANK
        elif not touches(banks[-1], side):
            added[cell], banks[-1] = crossing, ANY_BANK
        banks.append(bank_after(banks[-1], side, world.river_sides(following)))
    return banks


def _meet_over_water(ends: set[int], passing: set[int]) -> bool:
    """Whether a way that ends in a hex has the river between it and the way that it joins there."""
    if any(not one & other for one, other in combinations(ends, 2)):
        return True
    return bool(passing) and any(not any(end & bank for bank in passing) for end in ends)
