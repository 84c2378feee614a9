"""Stands for a `Map` in a reply, without making a model of every hex."""

from collections import namedtuple
from dataclasses import replace
from functools import cached_property
from typing import Any

from hexmarch.maps.excerpt import Box, excerpt
from hexmarch.maps.shapes import Map, MapHex, Place
from hexmarch.maps.world import World
from hexmarch.sessions.lasting import Lasting

_Row = namedtuple("_Row", list(MapHex.model_fields))  # type: ignore[misc]


class MapView(Lasting):
    def __init__(self, known: World, box: Box | None) -> None:
        """A world never changes, and what each role knows is a world of its own."""
        self._known, self._box = known, box
        self.identity = (known.serial, box)

    @cached_property
    def _world(self) -> World:
        return excerpt(self._known, self._box) if self._box else self._known

    @cached_property
    def _rest(self) -> Map:
        return replace(self._world, places={}).to_map()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rest, name)

    @property
    def hexes(self) -> list[Any]:
        return [
            tuple.__new__(_Row, (*cell, *vars(place).values())) for cell, place in self._world.places.items()
        ]

    def to_json(self) -> bytes:
        places = self._world.places
        distinct: dict[int, Place] = {id(place): place for place in places.values()}
        fields = {identity: place.to_json().removeprefix(b"{") for identity, place in distinct.items()}
        hexes = b",".join(
            [b'{"col":%d,"row":%d,%b' % (*cell, fields[id(place)]) for cell, place in places.items()]
        )
        # No name can hold this text unescaped.
        return self._rest.to_json().replace(b'"hexes":[]', b'"hexes":[%b]' % hexes, 1)
