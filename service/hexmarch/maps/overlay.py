"""Mappings that are changed by making a new one, at a cost that does not grow with their size."""

from collections.abc import Hashable, ItemsView, Iterator, Mapping, ValuesView
from itertools import chain
from typing import Any, Generic, TypeVar

from hexmarch.maps.grid import Cell

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_BUCKETS = 509


class PersistentMap(Generic[K, V]):
    """Keys are spread over buckets, and an update copies only the buckets that it touches. No value is None."""

    __slots__ = ("_buckets", "size")

    def __init__(self, buckets: tuple[dict[K, V], ...] = ({},) * _BUCKETS, size: int = 0) -> None:
        self._buckets, self.size = buckets, size

    def get(self, key: K) -> V | None:
        return self._buckets[hash(key) % _BUCKETS].get(key)

    def items(self) -> Iterator[tuple[K, V]]:
        """In no fixed order."""
        return chain.from_iterable(map(dict.items, self._buckets))

    def updated(self, changes: Mapping[K, V | None]) -> "PersistentMap[K, V]":
        """None removes a key."""
        if not changes:
            return self
        buckets, size = list(self._buckets), self.size
        for key, value in changes.items():
            number = hash(key) % _BUCKETS
            if buckets[number] is self._buckets[number]:
                buckets[number] = buckets[number].copy()
            size -= buckets[number].pop(key, None) is not None
            if value is not None:
                buckets[number][key] = value
                size += 1
        return PersistentMap(tuple(buckets), size)

    def changes_since(self, earlier: "PersistentMap[K, V]") -> dict[K, V | None]:
        """What `earlier.updated` needs to give this one. Values are compared by identity."""
        changes: dict[K, V | None] = {}
        if self is not earlier:
            for now, before in zip(self._buckets, earlier._buckets, strict=True):
                if now is not before:
                    changes.update((key, value) for key, value in now.items() if before.get(key) is not value)
                    changes.update(dict.fromkeys(before.keys() - now.keys()))
        return changes


class CellOverlay(Mapping[Cell, V]):
    """Values laid over those of a base, which is shared and never copied. Added cells come last, sorted."""

    def __init__(
        self, base: Mapping[Cell, V], laid: PersistentMap[Cell, V], added: PersistentMap[Cell, V]
    ) -> None:
        self.base, self.laid, self.added = base, laid, added

    @staticmethod
    def over(values: Mapping[Cell, V]) -> "CellOverlay[V]":
        """These values as an overlay: themselves, if they are one."""
        return values if isinstance(values, CellOverlay) else CellOverlay(values, _EMPTY, _EMPTY)

    def updated(self, changes: Mapping[Cell, V | None]) -> "CellOverlay[V]":
        """None gives a cell back what the base has, if anything."""
        outside = {cell: value for cell, value in changes.items() if cell not in self.base}
        return CellOverlay(self.base, self.laid.updated(changes), self.added.updated(outside))

    def get(self, cell: Cell, default: Any = None) -> Any:
        value = self.laid.get(cell)
        return self.base.get(cell, default) if value is None else value

    def __getitem__(self, cell: Cell) -> V:
        value = self.laid.get(cell)
        return self.base[cell] if value is None else value

    def __contains__(self, cell: Any) -> bool:
        return cell in self.base or self.added.get(cell) is not None

    def __len__(self) -> int:
        return len(self.base) + self.added.size

    def __iter__(self) -> Iterator[Cell]:
        return chain(self.base, sorted(cell for cell, _ in self.added.items()))

    def items(self) -> ItemsView[Cell, V]:
        return self._merged().items()

    def values(self) -> ValuesView[V]:
        return self._merged().values()

    def _merged(self) -> dict[Cell, V]:
        merged = dict(self.base)
        merged.update(sorted(self.added.items()))
        merged.update(self.laid.items())
        return merged


_EMPTY: PersistentMap[Any, Any] = PersistentMap()
