"""A map indexed for play. It never changes, so games on one map share it."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, pairwise
from operator import attrgetter
from typing import Any

from hexmarch.maps.grid import GRIDS, Cell, Grid, opposite
from hexmarch.maps.shapes import Chain, Map, MapHex, Place, River, Territory, Way, WayKind
from hexmarch.shapes import Value

_NO_WAYS: Mapping[int, WayKind] = {}
_place_fields = attrgetter(*Place.model_fields)


class Changes(Value):
    """How a game's map differs from the one that it began with."""

    hexes: tuple[MapHex, ...] = ()
    ways: tuple[Way, ...] | None = None
    rivers: tuple[River, ...] | None = None
    territories: tuple[Territory, ...] | None = None

    def then(self, later: "Changes") -> "Changes":
        hexes = {hex_.cell: hex_ for hex_ in (*self.hexes, *later.hexes)}
        replaced = {name: value for name, value in later if value is not None}
        return self.model_copy(update={**replaced, "hexes": tuple(hexes.values())})


@dataclass(frozen=True, eq=False)
class World:
    name: str
    grid: Grid
    places: Mapping[Cell, Place]
    ways: tuple[Way, ...] = ()
    rivers: tuple[River, ...] = ()
    territories: Mapping[str, Territory] = field(default_factory=dict)
    original: "World | None" = None
    """The world as its game began, when this one has changes."""
    changes: Changes = field(default_factory=Changes)
    serial: int = field(default_factory=count().__next__, init=False)
    """Tells worlds apart in a cache without keeping them alive."""

    @classmethod
    def of(cls, source: Map) -> "World":
        places = _places(source.hexes)
        return cls(
            source.name, GRIDS[source.layout], places, source.ways, source.rivers, _by_key(source.territories)
        )

    def changed(self, later: Changes) -> "World":
        """This world with more changes laid over it, at a cost that does not depend on its size."""
        base, changes = self.original or self, self.changes.then(later)
        return World(
            base.name,
            base.grid,
            ChainMap(_places(changes.hexes), base.places),  # type: ignore[arg-type]  # never written to
            base.ways if changes.ways is None else changes.ways,
            base.rivers if changes.rivers is None else changes.rivers,
            base.territories if changes.territories is None else _by_key(changes.territories),
            base,
            changes,
        )

    def detached(self) -> "World":
        """The same hexes without the original or the indexes, to send to another process."""
        return World(self.name, self.grid, dict(self.places), self.ways, self.rivers, self.territories)

    def to_map(self) -> Map:
        # Everything here has been validated, and a second pass would be most of the work.
        return Map.model_construct(
            name=self.name,
            layout=self.grid.layout,
            hexes=tuple(map_hex(cell, place) for cell, place in self.places.items()),
            ways=self.ways,
            rivers=self.rivers,
            territories=tuple(self.territories.values()),
        )

    def ways_from(self, cell: Cell) -> Mapping[int, WayKind]:
        """The best way that leaves the cell by each side."""
        return self._way_sides.get(cell, _NO_WAYS)

    def has_way(self, cell: Cell) -> bool:
        return cell in self._way_sides

    def river_sides(self, cell: Cell) -> int:
        """The sides of the cell that a river cuts, one bit each."""
        return self._river_sides.get(cell, 0)

    def territory_at(self, cell: Cell) -> Territory | None:
        key = self.places[cell].territory
        return None if key is None else self.territories[key]

    def danger_at(self, cell: Cell) -> int:
        territory = self.territory_at(cell)
        return territory.danger_level if territory else 0

    @cached_property
    def terrains(self) -> frozenset[str]:
        return frozenset(place.terrain for place in self.places.values())

    @cached_property
    def bounds(self) -> tuple[Cell, Cell]:
        """The least column and row, and the greatest."""
        cols, rows = zip(*self.places, strict=True)
        return (min(cols), min(rows)), (max(cols), max(rows))

    @cached_property
    def _way_sides(self) -> dict[Cell, dict[int, WayKind]]:
        if self.original and self.ways is self.original.ways:
            return self.original._way_sides
        found: dict[Cell, dict[int, WayKind]] = {}
        for way in sorted(self.ways, key=lambda way: list(WayKind).index(way.kind)):
            for hex_ in way.hexes:
                found.setdefault(hex_.cell, {})
            for cell, side in self._sides_cut(way):
                found[cell].setdefault(side, way.kind)
        return found

    @cached_property
    def _river_sides(self) -> dict[Cell, int]:
        if self.original and self.rivers is self.original.rivers:
            return self.original._river_sides
        found: dict[Cell, int] = {}
        for river in self.rivers:
            for cell, side in self._sides_cut(river):
                found[cell] = found.get(cell, 0) | 1 << side
        return found

    def _sides_cut(self, chain: Chain) -> Iterator[tuple[Cell, int]]:
        for cell, following in pairwise(hex_.cell for hex_ in chain.hexes):
            if (side := self.grid.side_towards(cell, following)) is not None:
                yield cell, side
                yield following, opposite(side)


def map_hex(cell: Cell, place: Place) -> MapHex:
    return MapHex(col=cell[0], row=cell[1], **vars(place))


def _places(hexes: Iterable[MapHex]) -> dict[Cell, Place]:
    """Hexes that hold the same things share one `Place`, which keeps a big map small."""
    distinct: dict[tuple[Any, ...], Place] = {}
    places = {}
    for hex_ in hexes:
        held = _place_fields(hex_)
        if held not in distinct:
            distinct[held] = Place(**dict(zip(Place.model_fields, held, strict=True)))
        places[hex_.col, hex_.row] = distinct[held]
    return places


def _by_key(territories: Iterable[Territory]) -> dict[str, Territory]:
    return {territory.key: territory for territory in territories}
