"""A world as players know it. It is a view: each hex is filtered when it is asked for, so making one is free."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from hexmarch.maps.chains import C, ChainIndex
from hexmarch.maps.grid import Cell
from hexmarch.maps.ids import with_chain_ids
from hexmarch.maps.models import Place, River, Territory, Way, WayKind
from hexmarch.maps.seen import SeenHexes, Tile
from hexmarch.maps.world import World

_territories_by_tile: WeakKeyDictionary[World, dict[Tile, tuple[int, set[str | None]]]] = WeakKeyDictionary()


class PlayerWorld(World):
    """No notes, hidden sites or encounter tables, and no unseen hex that is hidden or under fog."""

    def __init__(self, world: World, seen: SeenHexes, *, fog: bool) -> None:
        self.name, self.grid, self.original = world.name, world.grid, world.original or world
        self.truth, self._seen, self.fog = world, seen, fog
        self._known = _KnownCells(world, seen, fog=fog)
        self._knows_every_hex = not fog and not world.has_hidden_hexes
        self.sight = None if self._knows_every_hex else seen
        """What has been seen, if that makes a difference."""
        self._open_territories: dict[str, Territory] = {}
        self.places = _KnownPlaces(world, self._known)

    def ways_from(self, cell: Cell) -> Mapping[int, WayKind]:
        ways = self.truth.ways_from(cell)
        if not ways or self._knows_every_hex:
            return ways
        known = self._known_sides(cell)
        return {side: kind for side, kind in ways.items() if known >> side & 1}

    def has_way(self, cell: Cell) -> bool:
        return self.truth.has_way(cell) and cell in self._known

    def river_sides(self, cell: Cell) -> int:
        sides = self.truth.river_sides(cell)
        return sides if not sides or self._knows_every_hex else sides & self._known_sides(cell)

    def downstream_sides(self, cell: Cell) -> int:
        sides = self.truth.downstream_sides(cell)
        return sides and sides & self.river_sides(cell)

    def territory_at(self, cell: Cell) -> Territory | None:
        key = self.places[cell].territory
        return None if key is None else self._open_territory(key)

    @cached_property
    def territories(self) -> Mapping[str, Territory]:  # type: ignore[override]
        named = {key for _, key, hidden in self.truth.census if not hidden and not self.fog}
        if self.truth.territories and not self._knows_every_hex:
            named.update(_territories_seen(self.truth, self._seen))
        return {key: self._open_territory(key) for key in self.truth.territories if key in named}

    @cached_property
    def way_index(self) -> ChainIndex[Way]:  # type: ignore[override]
        return self._known_part(self.truth.way_index)

    @cached_property
    def river_index(self) -> ChainIndex[River]:  # type: ignore[override]
        return self._known_part(self.truth.river_index)

    def _known_part(self, index: ChainIndex[C]) -> ChainIndex[C]:
        if self._knows_every_hex:
            return index
        runs = index.runs_within(self._known, lambda tile: not self.fog or tile in self._seen.tiles)
        # The whole chain's id would tell players which stretches meet where they have not looked.
        return ChainIndex(self.grid, with_chain_ids([run.replace(id=None) for run in runs]))

    def _known_sides(self, cell: Cell) -> int:
        """The sides with a known cell on both hands, one bit each."""
        if cell not in self._known:
            return 0
        return sum(1 << side for side, near in enumerate(self.grid.neighbours(cell)) if near in self._known)

    def _open_territory(self, key: str) -> Territory:
        if key not in self._open_territories:
            self._open_territories[key] = self.truth.territories[key].replace(
                encounters=(), encounters_alone=False
            )
        return self._open_territories[key]


class _KnownCells:
    """A cell off the map can be known too, and a way or river is shown as far as that."""

    def __init__(self, world: World, seen: SeenHexes, *, fog: bool) -> None:
        self._world, self._seen, self.fog = world, seen, fog

    def __contains__(self, cell: Any) -> bool:
        return (not self.fog and not self._world.is_hidden(cell)) or cell in self._seen

    @cached_property
    def by_sight(self) -> dict[Cell, Place]:
        """The hexes that players know only because the party has seen them."""
        found = ((cell, self._world.places.get(cell)) for cell in self._seen)
        return {cell: place for cell, place in found if place is not None and (self.fog or place.hidden)}


class _KnownPlaces(Mapping[Cell, Place]):
    def __init__(self, world: World, known: _KnownCells) -> None:
        self._world, self._known = world, known
        self._opened: dict[int, Place] = {}

    def get(self, cell: Cell, default: Any = None) -> Any:
        place = self._world.places.get(cell)
        if place is None or ((self._known.fog or place.hidden) and cell not in self._known):
            return default
        if place.note is None and not (place.sites or place.hidden or place.stop):
            return place
        # Hexes that share a place must still share one, as routes and replies are cached by its identity.
        return self._opened.get(id(place)) or self._opened.setdefault(id(place), without_secrets(place))

    def __getitem__(self, cell: Cell) -> Place:
        place: Place | None = self.get(cell)
        if place is None:
            raise KeyError(cell)
        return place

    def __contains__(self, cell: Any) -> bool:
        return cell in self._world.places and cell in self._known

    def __iter__(self) -> Iterator[Cell]:
        if self._known.fog:
            return iter(self._known.by_sight)
        cells = iter(self._world.places)
        return filter(self._known.__contains__, cells) if self._world.has_hidden_hexes else cells

    def __len__(self) -> int:
        census = () if self._known.fog else self._world.census.items()
        return len(self._known.by_sight) + sum(count for (_, _, hidden), count in census if not hidden)


def _territories_seen(world: World, seen: SeenHexes) -> Iterator[str | None]:
    """Remembered by tile, so that a step in the fog costs only the tiles that it changes."""
    found = _territories_by_tile.setdefault(world, {})
    for tile, bits in seen.tiles.items():
        if tile not in found or found[tile][0] != bits:
            places = filter(None, map(world.places.get, SeenHexes({tile: bits})))
            found[tile] = bits, {place.territory for place in places}
        yield from found[tile][1]


def without_secrets(place: Place) -> Place:
    if place.note is None and not (place.sites or place.hidden or place.stop):
        return place
    sites = tuple(site.replace(note=None) for site in place.sites if not site.hidden)
    return place.replace(note=None, sites=sites, hidden=False, stop=False)
