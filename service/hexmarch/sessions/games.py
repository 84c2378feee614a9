"""Loads and commits games. What it caches is checked against the store before anyone is answered from it."""

import asyncio
import random
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from hexmarch.engine.game import Game
from hexmarch.maps.bundled import bundled_world
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.pages import HEAD, no_such_session, read_record
from hexmarch.sessions.receipts import Retry
from hexmarch.sessions.record import Access, Credential, Head, Record, authorise
from hexmarch.sessions.views import Result
from hexmarch.store.base import NO_GAME, Commit, Outage, Snapshot, Store, Verdict, unavailable

T = TypeVar("T", bound=Result)

CACHE_BYTES = 64_000_000
_MOST_ATTEMPTS = 100


@dataclass(slots=True)
class Draft(Generic[T]):
    """A change that is ready to commit. If nothing changed, its record is the one that it was proposed on."""

    record: Record
    pages: Mapping[str, bytes]
    shelf: Mapping[str, bytes]
    reply: T


Propose = Callable[[Access], Awaitable[Draft[T]]]


class _Queue(asyncio.Lock):
    """Within a worker, changes to one game queue up rather than race."""

    outages = 0


def next_record(
    game_id: str, before: Record | None, head: Head, game: Game[Any, Any], pages: dict[str, bytes]
) -> Record:
    """The record after these pages are written. Adds the head to them."""
    pages[HEAD] = head.to_json()
    snapshot = Snapshot(secrets.token_bytes(12), {**before.snapshot.pages, **pages} if before else pages)
    return Record(game_id, snapshot, head, game)


def _weight(record: Record) -> int:
    """Roughly the bytes that a record keeps alive.

    The largest games count as half the cache, and so stay in it: each request would need them in memory anyway.
    """
    game = record.game
    world = game.world.original or game.world
    own_map = 0 if world is bundled_world() else 130 * len(world.places)
    own_rules = 0 if game.rules is game.system.published_rules else 300_000
    state = 5_000 + 1_500 * len(game.state.members) + 6 * len(record.snapshot.pages["state"])
    edits = game.world.edited_bytes + 700 * len(game.chart.tiles)
    return min(state + own_map + own_rules + edits, CACHE_BYTES // 2)


class Games:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._records: LRUCache[str, Record] = LRUCache(CACHE_BYTES, _weight)
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def load(self, game_id: str) -> Record:
        cached = self._records.get(game_id)
        snapshot = await self.store.load(game_id, cached.snapshot if cached else None)
        if snapshot is None:
            self._records.pop(game_id, None)
            raise no_such_session()
        if cached and snapshot is cached.snapshot:
            return cached
        return self._remember(await read_record(self.store, game_id, snapshot, cached))

    def _remember(self, record: Record) -> Record:
        with suppress(ValueError):  # It is too big to cache.
            self._records[record.id] = record
        return record

    async def create(self, draft: Draft[T]) -> T:
        await self._commit(NO_GAME, draft, None)
        return draft.reply

    async def change(self, game_id: str, token: Credential, propose: Propose[T], retry: Retry[T] | None) -> T:
        """Proposes the change on the latest game until it commits. `retry` is set if the caller gave a key."""
        queue = self._queues.get(game_id) or self._queues.setdefault(game_id, _Queue())
        outages = queue.outages
        async with queue:
            # One wait for a silent store is enough for everyone who was in line behind it.
            if queue.outages != outages:
                raise unavailable()
            try:
                return await self._persist(game_id, token, propose, retry)
            except Outage:
                queue.outages += 1
                raise

    async def _persist(
        self, game_id: str, token: Credential, propose: Propose[T], retry: Retry[T] | None
    ) -> T:
        cached = self._records.get(game_id)
        record = cached or await self.load(game_id)
        for attempt in range(_MOST_ATTEMPTS):
            try:
                access = authorise(record, token)
                draft = await propose(access)
            except Outage:
                raise
            except Refusal:
                # A refusal stands only on a game that was current at some time during the request.
                if cached and not attempt and (latest := await self.load(game_id)) is not record:
                    record = latest
                    continue
                # What is refused now may be a request that has already been carried out.
                role = authorise(record, token).role
                if retry and (receipt := await self.store.receipt(game_id, retry.name(role))):
                    return await self._replay(game_id, token, retry, receipt)
                raise
            result = await self._commit(record.snapshot.stamp, draft, (retry, access) if retry else None)
            if result is Verdict.APPLIED:
                return draft.reply
            if retry and isinstance(result, bytes):
                return await self._replay(game_id, token, retry, result)
            if attempt:
                await asyncio.sleep(random.uniform(0, 0.002 * min(attempt, 20)))
            record = await self.load(game_id)
        raise Refusal(Code.UNAVAILABLE, "This session is changing too fast to fit the action in. Try again.")

    async def _replay(self, game_id: str, token: Credential, retry: Retry[T], receipt: bytes) -> T:
        """The token is checked on the latest game, which is then no older than the reply."""
        return retry.replay(receipt, authorise(await self.load(game_id), token))

    async def _commit(
        self, expected: bytes, draft: Draft[T], keyed: tuple[Retry[T], Access] | None
    ) -> Verdict | bytes:
        stamp = draft.record.snapshot.stamp
        name, receipt, unchanged = stamp.hex(), stamp, stamp == expected
        if keyed:
            retry, access = keyed
            # A receipt ends with what tells this commit from any other, which an unchanged stamp cannot.
            mark = secrets.token_bytes(len(stamp)) if unchanged else stamp
            name, receipt = retry.name(access.role), retry.receipt(mark, draft.reply)
        elif unchanged:
            latest = await self.load(draft.record.id)
            return Verdict.APPLIED if latest.snapshot.stamp == stamp else Verdict.STALE
        result = await self.store.commit(
            draft.record.id, Commit(expected, stamp, draft.pages, draft.shelf, name, receipt)
        )
        # A commit that is sent again, after its reply was lost, finds its own receipt.
        if result is Verdict.APPLIED or result == receipt:
            self._remember(draft.record)
            return Verdict.APPLIED
        return result
