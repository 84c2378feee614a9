"""Finds where ways cross rivers. A way that only shares hexes with a river keeps to one bank."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import combinations, pairwise

from hexmarch.maps.banks import ANY_BANK, bank_after, touches
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Crossing, Map, Place, WayKind
from hexmarch.maps.world import World


def with_settlement_crossings(source: Map) -> Map:
    """The map with a crossing wherever a way crosses a river at a settlement or in a pass."""
    world = World.of(source)
    added = {
        cell: crossing
        for cell, crossing in missing_crossings(world).items()
        if _is_settlement_or_pass(world.places[cell])
    }
    hexes = (hex_.replace(crossing=added[hex_.cell]) if hex_.cell in added else hex_ for hex_ in source.hexes)
    return source.replace(hexes=tuple(hexes))


def missing_crossings(world: World) -> dict[Cell, Crossing]:
    """A bridge for a road or at a settlement, and otherwise a ford."""
    added: dict[Cell, Crossing] = {}

    # Roads go first, so that a trail uses a road's bridge and adds no ford beside it.
    ways = [
        ([hex_.cell for hex_ in way.hexes], Crossing.BRIDGE if way.kind is WayKind.ROAD else Crossing.FORD)
        for way in sorted(world.ways, key=lambda way: way.kind is not WayKind.ROAD)
    ]
    follow = partial(_follow, world, added)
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
        if not _needs_none(world, cell) and _meet_over_water(ends, passing[cell]):
            added.setdefault(cell, best[cell])
    return {cell: Crossing.BRIDGE if world.places[cell].settlement else kind for cell, kind in added.items()}


def _needs_none(world: World, cell: Cell) -> bool:
    return cell not in world.places or world.places[cell].crossing is not None


def _is_settlement_or_pass(place: Place) -> bool:
    return place.settlement is not None or place.terrain == "mountain"


def _follow(
    world: World, added: dict[Cell, Crossing], cells: Sequence[Cell], crossing: Crossing
) -> list[int]:
    """The bank that a way is on in each of its hexes. Adds a crossing where it has to change bank.

    A way that follows the river could cross in any of those hexes, and does so at a settlement or pass if it can.
    """
    banks = [ANY_BANK]
    preferred, bank_if_crossed = cells[0] if cells else (0, 0), 0
    for cell, following in pairwise(cells):
        side, rivers_ahead = world.grid.neighbours(cell).index(following), world.river_sides(following)
        if cell in added or _needs_none(world, cell):
            banks[-1] = ANY_BANK
        elif world.river_sides(cell) and _is_settlement_or_pass(world.places[cell]):
            preferred, bank_if_crossed = cell, ANY_BANK
        if not touches(banks[-1], side):
            if touches(bank_if_crossed, side):
                added[preferred], banks[-1] = crossing, bank_if_crossed
            else:
                added[cell], banks[-1] = crossing, ANY_BANK
        banks.append(bank_after(banks[-1], side, rivers_ahead))
        bank_if_crossed = bank_after(bank_if_crossed, side, rivers_ahead)
    return banks


def _meet_over_water(ends: set[int], passing: set[int]) -> bool:
    """Whether a way that ends in a hex has the river between it and the way that it joins there."""
    if any(not one & other for one, other in combinations(ends, 2)):
        return True
    return bool(passing) and any(not any(end & bank for bank in passing) for end in ends)
