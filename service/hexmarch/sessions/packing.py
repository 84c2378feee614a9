"""Maps and rulesets as the store's blobs: compressed, and named by their content."""

import zlib
from functools import cache
from hashlib import sha256
from typing import NamedTuple

import orjson
from msgspec import Raw, json

from hexmarch.engine.house_rules import completed
from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.system import AnySystem
from hexmarch.maps.bundled import bundled_world
from hexmarch.maps.grid import GRIDS, Cell, Layout
from hexmarch.maps.ids import with_chain_ids, with_site_ids
from hexmarch.maps.models import Place, River, Territory, Way
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, M, Model, from_json, to_json

_HEXES_AT_ONCE = 1_000
_split_object = json.Decoder(dict[str, Raw]).decode
_split_list = json.Decoder(list[Raw]).decode


class Packed(NamedTuple):
    name: str
    content: bytes


class _PackedMap(FrozenModel):
    """Hex `n` is at `cols[n]`, `rows[n]`, and holds `places[holds[n]]`."""

    name: str
    layout: Layout
    places: list[Place]
    cols: list[int]
    rows: list[int]
    holds: list[int]
    ways: tuple[Way, ...]
    rivers: tuple[River, ...]
    territories: tuple[Territory, ...]


def _pack(kind: str, model: Model) -> Packed:
    document = model.to_json()
    return Packed(f"{kind}:{sha256(document).hexdigest()}", zlib.compress(document))


def pack_world(world: World) -> Packed:
    return _packed_bundled_world() if world is bundled_world() else _pack_world(world)


@cache
def _packed_bundled_world() -> Packed:
    return _pack_world(bundled_world())


def _pack_world(world: World) -> Packed:
    places = {id(place): place for place in world.places.values()}
    numbers = {identity: number for number, identity in enumerate(places)}
    packed = _PackedMap(
        name=world.name,
        layout=world.grid.layout,
        places=list(places.values()),
        cols=[col for col, _ in world.places],
        rows=[row for _, row in world.places],
        holds=[numbers[id(place)] for place in world.places.values()],
        ways=world.ways,
        rivers=world.rivers,
        territories=tuple(world.territories.values()),
    )
    return _pack("map", packed)


def unpack_world(content: bytes) -> World:
    """Works a little at a time, so that a thread that runs it keeps giving way to others."""
    fields = _split_object(zlib.decompress(content))

    def each(name: str, model: type[M]) -> list[M]:
        return [from_json(model, item) for item in _split_list(fields[name])]

    distinct = each("places", Place)
    cols, rows, holds = (json.decode(fields[name]) for name in ("cols", "rows", "holds"))
    places: dict[Cell, Place] = {}
    for start in range(0, len(holds), _HEXES_AT_ONCE):
        some = slice(start, start + _HEXES_AT_ONCE)
        cells = zip(cols[some], rows[some], strict=True)
        places.update(zip(cells, map(distinct.__getitem__, holds[some]), strict=True))
    if any(place.sites for place in distinct):
        places.update({cell: with_site_ids(cell, place) for cell, place in places.items() if place.sites})
    return World(
        json.decode(fields["name"]),
        GRIDS[Layout(json.decode(fields["layout"]))],
        places,
        with_chain_ids(each("ways", Way)),
        with_chain_ids(each("rivers", River)),
        {territory.key: territory for territory in each("territories", Territory)},
    )


def unpack_world_for_play(content: bytes) -> World:
    world = unpack_world(content)
    world.build_indexes()
    return world


def pack_rules(system: AnySystem, rules: Ruleset) -> Packed:
    return _packed_published_rules(system) if rules is system.published_rules else _pack("rules", rules)


@cache
def _packed_published_rules(system: AnySystem) -> Packed:
    return _pack("rules", system.published_rules)


def unpack_rules(system: AnySystem, content: bytes) -> Ruleset:
    saved = completed(orjson.loads(zlib.decompress(content)), system.published_rules)
    rules: Ruleset = from_json(system.rules_model, to_json(saved))
    return rules
