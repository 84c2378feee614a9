"""The effects of changes to the map, and to what a party has seen of it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from hexmarch.engine.effects import Effect, EffectKind
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World

MOST_NAMED = 200
"""An effect of a larger edit names no hexes, as reading the whole map again is then the better way."""


def sight_effects(before: SeenHexes, after: SeenHexes, world: World) -> Iterator[Effect]:
    for kind, more, fewer in (
        (EffectKind.HEXES_SEEN, after, before),
        (EffectKind.HEXES_HIDDEN, before, after),
    ):
        tiles = {
            tile: bits & ~fewer.tiles.get(tile, 0) for tile, bits in more.tiles.items() - fewer.tiles.items()
        }
        if hexes := tuple([Hex.at(cell) for cell in SeenHexes(tiles) if cell in world.places]):
            yield Effect(kind=kind, amount=len(hexes) if more is after else -len(hexes), hexes=hexes)


def edit_effects(before: World, after: World, known_before: World, known_after: World) -> Iterator[Effect]:
    """The last two are the same worlds as players know them."""
    patch = after.patch_since(before)
    old_names, new_names = (
        {(hex_.cell, chain.name) for chain in world.chains_among(patch) for hex_ in chain.hexes}
        for world in (before, after)
    )
    cells = sorted({*patch.places, *(cell for cell, _ in old_names | new_names)})
    renamed = {cell for cell, _ in old_names ^ new_names}
    if not cells and not patch.territories:
        return
    changed = list(islice(_differing(known_before, known_after, cells, renamed), MOST_NAMED + 1))
    if patch.territories and known_before.territories != known_after.territories:
        yield Effect(kind=EffectKind.MAP)
    elif changed:
        yield Effect(kind=EffectKind.MAP, hexes=_named(changed))
    yield Effect(kind=EffectKind.SECRET_MAP, hexes=() if patch.territories else _named(cells))


def _differing(before: World, after: World, cells: Iterable[Cell], renamed: set[Cell]) -> Iterator[Cell]:
    for cell in cells:
        old, new = before.places.get(cell), after.places.get(cell)
        if old != new or (new and (cell in renamed or _lines(before, cell) != _lines(after, cell))):
            yield cell


def _lines(world: World, cell: Cell) -> object:
    return world.has_way(cell), world.ways_from(cell), world.river_sides(cell), world.downstream_sides(cell)


def _named(cells: list[Cell]) -> tuple[Hex, ...]:
    return tuple(map(Hex.at, cells)) if len(cells) <= MOST_NAMED else ()
