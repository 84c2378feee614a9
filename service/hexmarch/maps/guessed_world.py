"""A world as a party imagines it: what it knows, with one kind of ground wherever it has not looked."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from hexmarch.maps.chains import ChainIndex
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, River, Territory, Way, WayKind
from hexmarch.maps.world import World


class GuessedWorld(World):
    """For searches. The guessed ground has no edge, so only the known hexes can be listed."""

    def __init__(self, known: World, is_guessed: Callable[[Cell], bool], terrain: str) -> None:
        self.name, self.grid, self.original = known.name, known.grid, known.original or known
        self._known = known
        self.places = _GuessedPlaces(known.places, is_guessed, Place(terrain=terrain))

    def ways_from(self, cell: Cell) -> Mapping[int, WayKind]:
        return self._known.ways_from(cell)

    def has_way(self, cell: Cell) -> bool:
        return self._known.has_way(cell)

    def river_sides(self, cell: Cell) -> int:
        return self._known.river_sides(cell)

    def downstream_sides(self, cell: Cell) -> int:
        return self._known.downstream_sides(cell)

    @property
    def territories(self) -> Mapping[str, Territory]:  # type: ignore[override]
        return self._known.territories

    @property
    def way_index(self) -> ChainIndex[Way]:  # type: ignore[override]
        return self._known.way_index

    @property
    def river_index(self) -> ChainIndex[River]:  # type: ignore[override]
        return self._known.river_index


class _GuessedPlaces(Mapping[Cell, Place]):
    def __init__(self, known: Mapping[Cell, Place], is_guessed: Callable[[Cell], bool], guess: Place) -> None:
        self._known, self._is_guessed, self._guess = known, is_guessed, guess

    def get(self, cell: Cell, default: Any = None) -> Any:
        return self._guess if self._is_guessed(cell) else self._known.get(cell, default)

    def __getitem__(self, cell: Cell) -> Place:
        return self._guess if self._is_guessed(cell) else self._known[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)
