"""Reads a campaign's blobs. Campaigns that have the same map or ruleset share one copy of it in memory."""

from asyncio import Lock
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from anyio import to_thread

from hexmarch.engine.ruleset import Ruleset
from hexmarch.engine.system import AnySystem
from hexmarch.maps.world import World
from hexmarch.sessions.packing import Packed, unpack_rules, unpack_world_for_play
from hexmarch.sessions.record import no_such_session
from hexmarch.store.base import Store

T = TypeVar("T")

_unpacked: WeakValueDictionary[str, Any] = WeakValueDictionary()
"""By the name of their blob, which is made from its content."""
_unpacking: WeakValueDictionary[str, Lock] = WeakValueDictionary()


def share(packed: Packed, unpacked: T) -> T:
    shared: T = _unpacked.setdefault(packed.name, unpacked)
    return shared


async def load_world(store: Store, campaign_id: str, name: str) -> World:
    world: World | None = _unpacked.get(name)
    if world is None:
        (content,) = await read_blobs(store, campaign_id, [name])
        # Requests that need the same map wait for one unpacking of it.
        async with _unpacking.setdefault(name, Lock()):
            if (world := _unpacked.get(name)) is None:
                world = share(Packed(name, content), await to_thread.run_sync(unpack_world_for_play, content))
    return world


async def load_rules(store: Store, campaign_id: str, name: str, system: AnySystem) -> Ruleset:
    rules: Ruleset | None = _unpacked.get(name)
    if rules is None:
        (content,) = await read_blobs(store, campaign_id, [name])
        # Another request may have unpacked it during the wait.
        rules = _unpacked.get(name) or share(Packed(name, content), unpack_rules(system, content))
    return rules


async def read_blobs(store: Store, campaign_id: str, names: list[str]) -> list[bytes]:
    """Blobs that the campaign's parts say are there. Only deleting the campaign takes them away."""
    values = [value for value in await store.read(campaign_id, names) if value is not None]
    if len(values) < len(names):
        raise no_such_session()
    return values
