"""How a game's map differs from the one that it began with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Generic, TypeVar

from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Place, River, Territory, Way
from hexmarch.maps.overlay import PersistentMap

T = TypeVar("T")


class Removed(Enum):
    """Stands in for an item of the original list that has been taken out."""

    REMOVED = "REMOVED"


ListPatch = Mapping[int, T | Removed | None]


@dataclass(frozen=True)
class Patch:
    """Edits in the form in which they are stored and undone. None stands for whatever the original map has."""

    places: Mapping[Cell, Place | None] = field(default_factory=dict)
    ways: ListPatch[Way] = field(default_factory=dict)
    rivers: ListPatch[River] = field(default_factory=dict)
    territories: ListPatch[Territory] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class EditedList(Generic[T]):
    """Each item keeps its number when others are removed, so that an edit to one is stored alone."""

    original: tuple[T, ...]
    items: tuple[T, ...]
    numbers: Sequence[int]
    """The number of each of `items`. Those of the original count from 0."""
    edits: PersistentMap[int, T | Removed] = field(default_factory=PersistentMap)

    @classmethod
    def of(cls, original: tuple[T, ...]) -> "EditedList[T]":
        return cls(original, original, range(len(original)))

    def patch_for(self, removed: Iterable[int], added: Sequence[T]) -> dict[int, T | Removed | None]:
        """`removed` are places in `items`."""
        first_added = len(self.original)
        gone = (self.numbers[index] for index in removed)
        patch: dict[int, T | Removed | None] = {
            number: Removed.REMOVED if number < first_added else None for number in gone
        }
        patch.update(enumerate(added, max(first_added, self.numbers[-1] + 1 if self.numbers else 0)))
        return patch

    def patched(self, patch: ListPatch[T]) -> "EditedList[T]":
        if not patch:
            return self
        edits = self.edits.updated(patch)
        numbered: dict[int, T | Removed] = dict(enumerate(self.original))
        numbered.update(sorted(edits.items()))
        kept = {number: item for number, item in numbered.items() if not isinstance(item, Removed)}
        return EditedList(self.original, tuple(kept.values()), tuple(kept), edits)

    def among(self, numbers: Iterable[int]) -> list[T]:
        """The items that have these numbers."""
        found = (
            self.edits.get(number) or (self.original[number] if number < len(self.original) else None)
            for number in numbers
        )
        return [item for item in found if item is not None and not isinstance(item, Removed)]
