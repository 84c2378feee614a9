"""A game to its pages and back. An action writes only the pages that it changed.

`head` is outside undo. `state` is the rules' state, and `rules` names the ruleset on the shelf. `map_pages` describes
the rest. An empty page is the same as none.
"""

from asyncio import Lock
from collections.abc import Collection, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import orjson
from anyio import to_thread

from hexmarch.engine.dice import seed_key
from hexmarch.engine.game import Game, System
from hexmarch.engine.ruleset import Ruleset
from hexmarch.maps.chart import Chart
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.map_pages import (
    FORMAT_1_EDITS,
    chart_pages,
    chart_with,
    with_format_1_edits,
    world_pages,
    world_with,
)
from hexmarch.sessions.packing import Packed, pack_rules, unpack_rules, unpack_world
from hexmarch.sessions.record import Head, Record, require_format
from hexmarch.store.base import Snapshot, Store
from hexmarch.systems import system_named

T = TypeVar("T")
HEAD = "head"
_FEW_PAGES, _FEW_BYTES = 500, 200_000
"""More changes than these are read in a thread. Another process would not do, as the world must end up here."""

_unpacked: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""Maps and rulesets in use, by their content's name, so that games which have the same one share it."""
_unpacking: WeakValueDictionary[str, Lock] = WeakValueDictionary()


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
    pages |= world_pages(before.world if before else after.world.original or after.world, after.world)
    pages |= chart_pages(before.chart if before else Chart(), after.chart)
    return pages, shelf


async def read_record(store: Store, game_id: str, snapshot: Snapshot, earlier: Record | None) -> Record:
    """Reuses what it can of an earlier record of the same game."""
    pages = snapshot.pages
    stored_head = orjson.loads(pages[HEAD])
    require_format(stored_head["format"], "This session")
    head = Head.model_validate(stored_head)
    system = system_named(head.ruleset)
    rules = await _rules(store, game_id, pages["rules"].decode(), system)
    changed = _changed_names(earlier.snapshot, snapshot) if earlier else pages.keys()
    if earlier and FORMAT_1_EDITS not in changed:
        world = await _edited(earlier.game.world, changed, pages)
    else:
        world = await _original_world(store, game_id, head.map)
        if old_edits := pages.get(FORMAT_1_EDITS):
            world = await to_thread.run_sync(with_format_1_edits, world, old_edits)
        world = await _edited(world, pages.keys(), pages)
    chart = chart_with(earlier.game.chart if earlier else Chart(), changed, pages)
    state = system.state_shape.model_validate_json(pages["state"])
    return Record(game_id, snapshot, head, Game(system, rules, world, chart, state, seed_key(head.seed)))


def _changed_names(before: Snapshot, after: Snapshot) -> Collection[str]:
    if after.changed is not None:
        return after.changed
    return {name for name, _ in before.pages.items() ^ after.pages.items()}


async def _edited(world: World, names: Collection[str], pages: Mapping[str, bytes]) -> World:
    if len(names) > _FEW_PAGES or sum(len(pages.get(name, b"")) for name in names) > _FEW_BYTES:
        return await to_thread.run_sync(world_with, world, names, pages)
    return world_with(world, names, pages)


async def _original_world(store: Store, game_id: str, name: str) -> World:
    world: World | None = _unpacked.get(name)
    if world is None:
        (content,) = await read_shelf(store, game_id, [name])
        # Requests that need the same map wait for one unpacking of it.
        async with _unpacking.setdefault(name, Lock()):
            if (world := _unpacked.get(name)) is None:
                world = share(Packed(name, content), await to_thread.run_sync(unpack_world, content))
    return world


async def _rules(store: Store, game_id: str, name: str, system: System[Any, Any]) -> Ruleset:
    rules: Ruleset | None = _unpacked.get(name)
    if rules is None:
        (content,) = await read_shelf(store, game_id, [name])
        # Another request may have unpacked it during the wait.
        rules = _unpacked.get(name) or share(Packed(name, content), unpack_rules(system, content))
    return rules


async def read_shelf(store: Store, game_id: str, names: list[str]) -> list[bytes]:
    """Values that the game's pages say are there. Only deleting the game takes them away."""
    values = [value for value in await store.read(game_id, names) if value is not None]
    if len(values) < len(names):
        raise no_such_session()
    return values


def no_such_session() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no session with this id.")
