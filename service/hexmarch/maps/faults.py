"""Everything that makes a map faulty, each fault with its hex."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

from hexmarch.maps.grid import GRIDS, Cell, Grid, label
from hexmarch.maps.models import Chain, Map, MapHex, Territory
from hexmarch.refusals import MOST_FAULTS, Code, Refusal, UserError, suggestion


def map_faults(source: Map, terrains: Collection[str], prefix: str = "map.") -> Iterator[UserError]:
    """`prefix` is the path of the input that holds the map."""
    if not source.hexes:
        yield _fault("A map needs at least one hex.", f"{prefix}hexes")
    keys = {territory.key for territory in source.territories}
    yield from hex_faults(source.hexes, terrains, keys, f"{prefix}hexes")
    yield from chain_faults(source.ways, GRIDS[source.layout], f"{prefix}ways")
    yield from chain_faults(source.rivers, GRIDS[source.layout], f"{prefix}rivers")
    yield from territory_faults(source.territories, f"{prefix}territories")


def hex_faults(
    hexes: Sequence[MapHex], terrains: Collection[str], territories: Collection[str], field: str
) -> Iterator[UserError]:
    choices = {"terrain": terrains, "territory": territories}

    @cache
    def hint(noun: str, word: str) -> str:
        # A search for the nearest word is slow, so it stops where the list of faults is cut.
        return suggestion(word, choices[noun]) if hint.cache_info().currsize < MOST_FAULTS else ""

    seen: set[Cell] = set()
    for index, hex_ in enumerate(hexes):
        cell = hex_.cell
        if cell in seen:
            yield _fault(f"{label(cell)} is listed more than once.", f"{field}.{index}")
        seen.add(cell)
        for noun, word in (("terrain", hex_.terrain), ("territory", hex_.territory)):
            if word is not None and word not in choices[noun]:
                message = f"{label(cell)} has the unknown {noun} '{word}'. {hint(noun, word)}"
                yield _fault(message, f"{field}.{index}.{noun}")


def chain_faults(chains: Sequence[Chain], grid: Grid, field: str) -> Iterator[UserError]:
    for index, chain in enumerate(chains):
        for step, (cell, following) in enumerate(pairwise(hex_.cell for hex_ in chain.hexes), start=1):
            if grid.side_towards(cell, following) is None:
                yield _fault(not_touching(grid, cell, following), f"{field}.{index}.hexes.{step}")


def territory_faults(territories: Sequence[Territory], field: str) -> Iterator[UserError]:
    seen = set()
    for index, territory in enumerate(territories):
        if territory.key in seen:
            yield _fault(f"The territory '{territory.key}' is listed more than once.", f"{field}.{index}.key")
        seen.add(territory.key)


def off_map(cell: Cell, field: str) -> Refusal:
    return Refusal(Code.OFF_MAP, f"{label(cell)} is off the map.", field)


def not_touching(grid: Grid, cell: Cell, following: Cell) -> str:
    around = "; ".join(label(neighbour) for neighbour in grid.neighbours(cell))
    return f"{label(following)} does not touch {label(cell)}, whose neighbours in {grid.layout} are {around}."


def _fault(message: str, field: str) -> UserError:
    return UserError(code=Code.INVALID_MAP, message=message, field=field)
