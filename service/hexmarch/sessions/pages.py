"""A game to its pages and back. An action writes only the pages that it changed.

`head` is outside undo. `state` is the rules' state, `rules` names the ruleset on the shelf, `changes` holds the
edits to the map, and each `seen:COL:ROW` is a tile of the chart. An empty page is the same as none.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import orjson

from hexmarch.engine.dice import seed_key
from hexmarch.engine.game import Game
from hexmarch.maps.chart import Chart
from hexmarch.maps.world import Changes
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.packing import Packed, pack_rules, unpack_rules, unpack_world
from hexmarch.sessions.record import Head, Record, require_format
from hexmarch.store.base import Snapshot, Store
from hexmarch.systems import system_named

T = TypeVar("T")
HEAD = "head"

_unpacked: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""Maps and rulesets in use, by their content's name, so that games which have the same one share it."""


def share(packed: Packed, unpacked: T) -> T:
    shared: T = _unpacked.setdefault(packed.name, unpacked)
    return shared


def changed_pages(
    before: Game[Any, Any] | None, after: Game[Any, Any]
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The pages that differ, and what must go on the shelf for them."""
    pages, shelf = {"state": after.state.to_brief_json()}, {}
    if before is None or after.rules is not before.rules:
        packed = pack_rules(after.system, after.rules)
        after.rules = share(packed, after.rules)
        pages["rules"], shelf[packed.name] = packed.name.encode(), packed.content
    if after.world.original and (before is None or after.world is not before.world):
        pages["changes"] = after.world.changes.to_json()
    if before is None or after.chart is not before.chart:
        earlier = before.chart.tiles if before else {}
        for tile, bits in after.chart.tiles.items():
            if earlier.get(tile) != bits:
                pages[f"seen:{tile[0]}:{tile[1]}"] = b"%x" % bits
    return pages, shelf


async def read_record(store: Store, game_id: str, snapshot: Snapshot, earlier: Record | None) -> Record:
    """Reuses what it can of an earlier record of the same game."""
    pages = snapshot.pages
    stored_head = orjson.loads(pages[HEAD])
    require_format(stored_head["format"], "This session")
    head = Head.model_validate(stored_head)
    system = system_named(head.ruleset)
    rules = await _from_shelf(store, game_id, pages["rules"].decode(), partial(unpack_rules, system))
    if earlier and earlier.snapshot.pages.get("changes") == pages.get("changes"):
        world = earlier.game.world
    else:
        world = await _from_shelf(store, game_id, head.map, unpack_world)
        if changes := pages.get("changes"):
            world = world.changed(Changes.model_validate_json(changes))
    chart = _chart(pages)
    if earlier and earlier.game.chart.tiles == chart.tiles:
        chart = earlier.game.chart
    state = system.state_shape.model_validate_json(pages["state"])
    return Record(game_id, snapshot, head, Game(system, rules, world, chart, state, seed_key(head.seed)))


def _chart(pages: Mapping[str, bytes]) -> Chart:
    tiles = {}
    for name, bits in pages.items():
        if bits and name.startswith("seen:"):
            _, across, down = name.split(":")
            tiles[int(across), int(down)] = int(bits, 16)
    return Chart(tiles)


async def _from_shelf(store: Store, game_id: str, name: str, unpack: Callable[[bytes], T]) -> T:
    found: T | None = _unpacked.get(name)
    if found is None:
        (content,) = await read_shelf(store, game_id, [name])
        # Another request may have unpacked it during the wait.
        found = _unpacked.get(name) or share(Packed(name, content), unpack(content))
    return found


async def read_shelf(store: Store, game_id: str, names: list[str]) -> list[bytes]:
    """Values that the game's pages say are there. Only deleting the game takes them away."""
    values = [value for value in await store.read(game_id, names) if value is not None]
    if len(values) < len(names):
        raise no_such_session()
    return values


def no_such_session() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no session with this id.")
