"""Stands for a `Map` in a reply, without making a model of every hex."""

from collections import namedtuple
from collections.abc import Iterator, Mapping
from typing import Any

from anyio import to_thread
from msgspec.structs import astuple

from hexmarch.maps.excerpt import Box, excerpt
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Map, Place
from hexmarch.maps.world import World
from hexmarch.models import fields_of
from hexmarch.sessions.cacheable import CacheableReply

_Row = namedtuple("_Row", ["col", "row", *fields_of(Place)])  # type: ignore[misc]


_FEW_HEXES = 10_000


class _Rows:
    """A map's hexes, each made only as a reply is written."""

    def __init__(self, places: Mapping[Cell, Place]) -> None:
        self._places = places

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Any]:
        return (tuple.__new__(_Row, (*cell, *astuple(place))) for cell, place in self._places.items())


class MapView(CacheableReply):
    def __init__(self, known: World, box: Box | None) -> None:
        """A world never changes, and what each role knows is a world of its own."""
        self._known, self._box = known, box
        self._prepared: tuple[Mapping[Cell, Place], Map] | None = None
        self.identity = (known.serial, box)

    async def ready(self) -> "MapView":
        """Works a large one out in a thread. A small one is left until it is read, as its encoding may be cached."""
        whole = len((self._known.original or self._known).places)
        if min(whole, self._box.area if self._box else whole) > _FEW_HEXES:
            await to_thread.run_sync(self._parts)
        return self

    def _parts(self) -> tuple[Mapping[Cell, Place], Map]:
        """The hexes, and the map without them."""
        if self._prepared is None:
            world = excerpt(self._known, self._box) if self._box else self._known
            rest = World(world.name, world.grid, {}, world.ways, world.rivers, world.territories)
            self._prepared = world.places, rest.to_map()
        return self._prepared

    def __getattr__(self, name: str) -> Any:
        return getattr(self._parts()[1], name)

    @property
    def hexes(self) -> _Rows:
        return _Rows(self._parts()[0])

    def to_json(self) -> bytes:
        fields: dict[int, bytes] = {}
        (places, rest), rows = self._parts(), []
        for (col, row), place in places.items():
            if (held := fields.get(id(place))) is None:
                held = fields[id(place)] = place.to_json().removeprefix(b"{")
            rows.append(b'{"col":%d,"row":%d,%b' % (col, row, held))
        # No name can hold this text unescaped. The largest maps are 50 MB, so the hexes are copied only once.
        before, _, after = rest.to_json().partition(b'"hexes":[]')
        rows = rows or [b""]
        rows[0] = before + b'"hexes":[' + rows[0]
        rows[-1] += b"]" + after
        return b",".join(rows)
