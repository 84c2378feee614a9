"""Updates a large mapping without copying it, and leaves the original as it was."""

from collections.abc import ItemsView, Iterator, Mapping
from itertools import chain
from typing import Any

_CHEAP_TO_COPY = 200


class _Overlay(Mapping[str, bytes]):
    """A few recent values over a base that many overlays share."""

    __slots__ = ("base", "recent")

    def __init__(self, base: Mapping[str, bytes], recent: dict[str, bytes]) -> None:
        self.base, self.recent = base, recent

    def __getitem__(self, name: str) -> bytes:
        return self.recent[name] if name in self.recent else self.base[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.recent[name] if name in self.recent else self.base.get(name, default)

    def __iter__(self) -> Iterator[str]:
        return chain(self.base, self._added())

    def __len__(self) -> int:
        return len(self.base) + len(self._added())

    def _added(self) -> list[str]:
        return [name for name in self.recent if name not in self.base]

    def items(self) -> ItemsView[str, bytes]:
        # Copying is far quicker than looking up each name in turn.
        return {**self.base, **self.recent}.items()


def overlaid(values: Mapping[str, bytes], changes: dict[str, bytes]) -> Mapping[str, bytes]:
    """Both in one. Neither may be changed afterwards, as the result can share them."""
    base, recent = (values.base, values.recent | changes) if type(values) is _Overlay else (values, changes)
    # The square root balances copying the recent values every time against copying the base now and then.
    if len(base) <= _CHEAP_TO_COPY or len(recent) ** 2 > len(base):
        return {**base, **recent}
    return _Overlay(base, recent)
