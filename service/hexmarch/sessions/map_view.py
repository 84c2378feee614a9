"""Stands for a `Map` in a reply, without making a model of every hex."""

from collections import namedtuple
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, final

from anyio import to_thread
from msgspec.structs import astuple

from hexmarch.maps.excerpt import Box, without_hexes
from hexmarch.maps.models import Map, Place
from hexmarch.maps.sections import Section, sections_of
from hexmarch.maps.world import World
from hexmarch.models import fields_of
from hexmarch.sessions.cacheable import WHOLE, CacheableReply, EncodingCache

_Row = namedtuple("_Row", ["col", "row", *fields_of(Place)])  # type: ignore[misc]

_FEW_HEXES = 10_000

encoded_sections = EncodingCache(16_000_000)
"""After an edit or a step in the fog, only the sections that changed are encoded again."""


@final
class MapHexes:
    """A map's hexes, each made only as a reply is written."""

    def __init__(self, known: World, sections: Sequence[Section]) -> None:
        self._known, self.sections = known, sections

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(self.rows_of, self.sections))

    def rows_of(self, section: Section) -> list[Any]:
        places = self._known.places_among(section.cells)
        return [tuple.__new__(_Row, cell + astuple(place)) for cell, place in places.items()]

    def json_pieces(self) -> Iterator[bytes]:
        """Runs of hexes with all their fields, to be joined by commas."""
        fields: dict[int, bytes] = {}
        for section in self.sections:
            if (piece := encoded_sections.get(section.identity, WHOLE)) is None:
                rows = []
                for (col, row), place in self._known.places_among(section.cells).items():
                    if (held := fields.get(id(place))) is None:
                        held = fields[id(place)] = place.to_json().removeprefix(b"{")
                    rows.append(b'{"col":%d,"row":%d,%b' % (col, row, held))
                encoded_sections.put(section.identity, WHOLE, piece := b",".join(rows))
            if piece:
                yield piece


class MapView(CacheableReply):
    def __init__(self, known: World, box: Box | None) -> None:
        """A world never changes, and what each role knows is a world of its own."""
        self._known, self._box = known, box
        # Not cached properties: before Python 3.12 those share a lock, which a thread could hold for long.
        self._hexes: MapHexes | None = None
        self._rest: Map | None = None
        self.identity = (known.serial, box)

    async def ready(self) -> "MapView":
        """Works a large one out in a thread. A small one is left until it is read, as its encoding may be cached."""
        whole = len((self._known.original or self._known).places)
        if min(whole, self._box.area if self._box else whole) > _FEW_HEXES:
            await to_thread.run_sync(lambda: (self.hexes, self._without_hexes()))
        return self

    def _without_hexes(self) -> Map:
        if self._rest is None:
            self._rest = without_hexes(self._known, self._box).to_map()
        return self._rest

    def __getattr__(self, name: str) -> Any:
        return getattr(self._without_hexes(), name)

    @property
    def hexes(self) -> MapHexes:
        if self._hexes is None:
            self._hexes = MapHexes(self._known, sections_of(self._known, self._box))
        return self._hexes

    def to_json(self) -> bytes:
        # No name can hold this text unescaped. The largest maps are 50 MB, so the hexes are copied only once.
        before, _, after = self._without_hexes().to_json().partition(b'"hexes":[]')
        pieces = list(self.hexes.json_pieces()) or [b""]
        pieces[0] = before + b'"hexes":[' + pieces[0]
        pieces[-1] += b"]" + after
        return b",".join(pieces)
