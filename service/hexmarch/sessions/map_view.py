"""Stands for a `Map` in a reply, without making a model of every hex."""

from collections import namedtuple
from functools import cached_property
from typing import Any

from msgspec.structs import astuple

from hexmarch.maps.excerpt import Box, excerpt
from hexmarch.maps.models import Map, Place
from hexmarch.maps.world import World
from hexmarch.models import fields_of
from hexmarch.sessions.cacheable import CacheableReply

_Row = namedtuple("_Row", ["col", "row", *fields_of(Place)])  # type: ignore[misc]


class MapView(CacheableReply):
    def __init__(self, known: World, box: Box | None) -> None:
        """A world never changes, and what each role knows is a world of its own."""
        self._known, self._box = known, box
        self.identity = (known.serial, box)

    @cached_property
    def _world(self) -> World:
        return excerpt(self._known, self._box) if self._box else self._known

    @cached_property
    def _rest(self) -> Map:
        world = self._world
        return World(world.name, world.grid, {}, world.ways, world.rivers, world.territories).to_map()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rest, name)

    @property
    def hexes(self) -> list[Any]:
        return [tuple.__new__(_Row, (*cell, *astuple(place))) for cell, place in self._world.places.items()]

    def to_json(self) -> bytes:
        fields: dict[int, bytes] = {}
        rows = []
        for (col, row), place in self._world.places.items():
            if (held := fields.get(id(place))) is None:
                held = fields[id(place)] = place.to_json().removeprefix(b"{")
            rows.append(b'{"col":%d,"row":%d,%b' % (col, row, held))
        hexes = b",".join(rows)
        # No name can hold this text unescaped.
        return self._rest.to_json().replace(b'"hexes":[]', b'"hexes":[%b]' % hexes, 1)
