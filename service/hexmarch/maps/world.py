"""A map indexed for play. It never changes, so games on one map share it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import count, repeat
from operator import attrgetter
from typing import Any

from hexmarch.maps.chains import C, ChainIndex, best_ways, outflow_bits, river_bits
from hexmarch.maps.edits import EditedList, ListPatch, Patch
from hexmarch.maps.grid import GRIDS, Cell, Grid
from hexmarch.maps.ids import with_chain_ids, with_site_ids
from hexmarch.maps.models import EncounterEntry, Map, MapHex, Place, River, Site, Territory, Way, WayKind
from hexmarch.maps.overlay import CellOverlay, PersistentMap
from hexmarch.models import FrozenModel, fields_of, to_json

Bounds = tuple[Cell, Cell]
"""The least column and row, and the greatest."""
Census = Counter[tuple[str, str | None, bool]]
"""How many hexes there are of each terrain and territory, hidden and not."""

_PLACE_FIELDS = tuple(fields_of(Place))
_place_fields = attrgetter(*_PLACE_FIELDS)
_census_key = attrgetter("terrain", "territory", "hidden")
_serials = count(1)


class Changes(FrozenModel):
    """An edit to a map. Hexes and territories are added or replaced whole. Chains are removed by their index."""

    hexes: tuple[MapHex, ...] = ()
    add_ways: tuple[Way, ...] = ()
    remove_ways: tuple[int, ...] = ()
    add_rivers: tuple[River, ...] = ()
    remove_rivers: tuple[int, ...] = ()
    territories: tuple[Territory, ...] = ()
    remove_territories: tuple[str, ...] = ()


class World:
    original: "World | None" = None
    """The world as its game began, when this one is made from it."""
    edited_bytes = 0
    """Roughly the memory that its edits take, with their stored copies."""
    _edits: PersistentMap[Cell, int] = PersistentMap()
    """For each hex that has been edited, the serial of the world that did it last."""

    def __init__(
        self,
        name: str,
        grid: Grid,
        places: Mapping[Cell, Place],
        ways: tuple[Way, ...] = (),
        rivers: tuple[River, ...] = (),
        territories: Mapping[str, Territory] | None = None,
    ) -> None:
        self.name, self.grid, self.places, self.territories = name, grid, places, territories or {}
        self.way_index, self.river_index = ChainIndex(grid, ways), ChainIndex(grid, rivers)

    @staticmethod
    def of(source: Map) -> "World":
        places = _places(source.hexes, {})
        ways, rivers = with_chain_ids(source.ways), with_chain_ids(source.rivers)
        return World(source.name, GRIDS[source.layout], places, ways, rivers, _by_key(source.territories))

    def changed(self, changes: Changes) -> "World":
        """This world with an edit, at a cost that depends neither on its size nor on earlier edits."""
        ways, rivers, territories = self._lists
        places = _places(changes.hexes, self.places)
        patch = Patch(
            {cell: new for cell, new in places.items() if new != self.places.get(cell)},
            _chain_patch(ways, changes.remove_ways, changes.add_ways),
            _chain_patch(rivers, changes.remove_rivers, changes.add_rivers),
            _territory_patch(territories, changes),
        )
        return self.patched(patch)

    def patched(self, patch: Patch) -> "World":
        return self if patch == Patch() else _EditedWorld(self, patch)

    def patch_since(self, earlier: "World") -> Patch:
        """What `earlier.patched` needs to give this world. Both must come from one original."""
        lists: Any = zip(self._lists, earlier._lists, strict=True)
        return Patch(
            CellOverlay.over(self.places).laid.changes_since(CellOverlay.over(earlier.places).laid),
            *(now.edits.changes_since(before.edits) for now, before in lists),
        )

    def chains_among(self, patch: Patch) -> list[Way | River]:
        """Its ways and rivers that the patch concerns."""
        ways, rivers, _ = self._lists
        return [*ways.among(patch.ways), *rivers.among(patch.rivers)]

    def build_indexes(self) -> None:
        """Does now the work that the first request to need each index would otherwise wait for."""
        _ = self.census, self.bounds
        self.way_index.build()
        self.river_index.build()

    def to_map(self) -> Map:
        return Map(
            name=self.name,
            layout=self.grid.layout,
            hexes=tuple(map_hex(cell, place) for cell, place in self.places.items()),
            ways=self.ways,
            rivers=self.rivers,
            territories=tuple(self.territories.values()),
        )

    @property
    def ways(self) -> tuple[Way, ...]:
        return self.way_index.chains

    @property
    def rivers(self) -> tuple[River, ...]:
        return self.river_index.chains

    def places_among(self, cells: Iterable[Cell]) -> dict[Cell, Place]:
        place_at = self.places.get
        return {cell: place for cell in cells if (place := place_at(cell)) is not None}

    def last_edit_among(self, cells: Iterable[Cell]) -> int:
        """Worlds of one original that give the same number have the same in these cells."""
        return max(map(self._edit_at.get, cells, repeat(0)), default=0) if self._edits.size else 0

    @cached_property
    def _edit_at(self) -> dict[Cell, int]:
        return dict(self._edits.items())

    def ways_from(self, cell: Cell) -> Mapping[int, WayKind]:
        """The best way that leaves the cell by each side."""
        return best_ways(self.way_index.tallies.get(cell, 0))

    def has_way(self, cell: Cell) -> bool:
        return bool(self.way_index.tallies.get(cell))

    def river_sides(self, cell: Cell) -> int:
        """The sides of the cell that a river cuts, one bit each."""
        return river_bits(self.river_index.tallies.get(cell, 0))

    def downstream_sides(self, cell: Cell) -> int:
        """Those of `river_sides` that a river flows out by."""
        return outflow_bits(self.river_index.tallies.get(cell, 0))

    def territory_at(self, cell: Cell) -> Territory | None:
        key = self.places[cell].territory
        return None if key is None else self.territories[key]

    def danger_at(self, cell: Cell) -> int:
        territory = self.territory_at(cell)
        return territory.danger_level if territory else 0

    def is_hidden(self, cell: Cell) -> bool:
        place = self.places.get(cell)
        return place is not None and place.hidden

    @cached_property
    def serial(self) -> int:
        """Tells worlds apart in this process's caches without keeping them alive."""
        return next(_serials)

    @cached_property
    def census(self) -> Census:
        return Counter(map(_census_key, self.places.values()))

    @cached_property
    def terrains(self) -> frozenset[str]:
        return frozenset(terrain for terrain, _, _ in self.census)

    @cached_property
    def has_hidden_hexes(self) -> bool:
        return any(hidden for _, _, hidden in self.census)

    @cached_property
    def bounds(self) -> Bounds:
        return _bounds(list(self.places))

    @cached_property
    def _lists(self) -> tuple[EditedList[Way], EditedList[River], EditedList[Territory]]:
        territories = tuple(self.territories.values())
        return EditedList.of(self.ways), EditedList.of(self.rivers), EditedList.of(territories)


class _EditedWorld(World):
    """Shares all that it can with the world before it, and brings that world's indexes up to date."""

    def __init__(self, before: World, patch: Patch) -> None:
        self.original = original = before.original or before
        self.name, self.grid = before.name, before.grid
        earlier = CellOverlay.over(before.places)
        self.places = places = earlier.updated(patch.places)
        self._edits = before._edits.updated(dict.fromkeys(patch.places, self.serial))

        ways, rivers, territories = before._lists
        self._lists = (
            ways.patched(patch.ways),
            rivers.patched(patch.rivers),
            territories.patched(patch.territories),
        )
        self.way_index = _reindexed(before.way_index, ways, self._lists[0], patch.ways)
        self.river_index = _reindexed(before.river_index, rivers, self._lists[1], patch.rivers)
        self.territories = _by_key(self._lists[2].items) if patch.territories else before.territories

        census = before.census.copy()
        census.update(map(_census_key, filter(None, map(places.get, patch.places))))
        census.subtract(map(_census_key, filter(None, map(earlier.get, patch.places))))
        self.census = +census

        outside = [cell for cell in patch.places if cell not in original.places]
        if any(cell not in places and _on_edge(cell, before.bounds) for cell in outside):
            self.bounds = _bounds([*original.bounds, *(cell for cell, _ in places.added.items())])
        else:
            self.bounds = _bounds([*before.bounds, *(cell for cell in outside if cell in places)])

        self.edited_bytes = before.edited_bytes
        parts: Any = (
            (earlier.laid, patch.places),
            (ways.edits, patch.ways),
            (rivers.edits, patch.rivers),
            (territories.edits, patch.territories),
        )
        for stored, changes in parts:
            self.edited_bytes += sum(_bytes(new) - _bytes(stored.get(key)) for key, new in changes.items())


def map_hex(cell: Cell, place: Place) -> MapHex:
    return MapHex(col=cell[0], row=cell[1], **place.as_dict())


def _places(hexes: Iterable[MapHex], replaced: Mapping[Cell, Place]) -> dict[Cell, Place]:
    """Hexes that hold the same things share one `Place`, which keeps a big map small."""
    distinct: dict[tuple[Any, ...], Place] = {}
    places = {}
    for hex_ in hexes:
        held = _place_fields(hex_)
        if hex_.sites:  # Their ids make the place unlike any other.
            places[hex_.cell] = with_site_ids(hex_.cell, _place_of(held), replaced.get(hex_.cell))
        else:
            places[hex_.col, hex_.row] = distinct.get(held) or distinct.setdefault(held, _place_of(held))
    return places


def _place_of(held: tuple[Any, ...]) -> Place:
    return Place(**dict(zip(_PLACE_FIELDS, held, strict=True)))


def _chain_patch(chains: EditedList[C], removed: tuple[int, ...], added: tuple[C, ...]) -> ListPatch[C]:
    gone = set(removed)
    kept = (chain for index, chain in enumerate(chains.items) if index not in gone)
    return chains.patch_for(removed, with_chain_ids(added, kept))


def _by_key(territories: Iterable[Territory]) -> dict[str, Territory]:
    return {territory.key: territory for territory in territories}


def _territory_patch(territories: EditedList[Territory], changes: Changes) -> ListPatch[Territory]:
    if not changes.territories and not changes.remove_territories:
        return {}
    given, gone = _by_key(changes.territories), set(changes.remove_territories)
    removed, replaced = [], {}
    for index, old in enumerate(territories.items):
        if old.key in gone:
            removed.append(index)
        elif (new := given.pop(old.key, old)) != old:
            replaced[territories.numbers[index]] = new
    return {**territories.patch_for(removed, list(given.values())), **replaced}


def _reindexed(
    index: ChainIndex[C], before: EditedList[C], after: EditedList[C], numbers: Iterable[int]
) -> ChainIndex[C]:
    return (
        index if after is before else index.edited(after.items, before.among(numbers), after.among(numbers))
    )


def _bounds(cells: list[Cell]) -> Bounds:
    cols, rows = {col for col, _ in cells}, {row for _, row in cells}
    return (min(cols), min(rows)), (max(cols), max(rows))


def _on_edge(cell: Cell, bounds: Bounds) -> bool:
    return any(cell[0] == col or cell[1] == row for col, row in bounds)


def _bytes(edit: object) -> int:
    match edit:
        case Place():
            sites = sum(700 + 2 * len(site.note or "") + _metadata_bytes(site) for site in edit.sites)
            return 1_500 + 2 * len(edit.note or "") + sites
        case Way() | River():
            return 700 + 700 * len(edit.hexes)
        case Territory():
            return 1_000 + sum(700 + _metadata_bytes(row) for row in edit.encounters)
    return 0


def _metadata_bytes(holder: Site | EncounterEntry) -> int:
    return 8 * len(to_json(holder.metadata)) if holder.metadata else 0
