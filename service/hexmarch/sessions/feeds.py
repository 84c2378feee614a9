"""Tells a worker's subscribers when their campaign has changed. The store is watched once, however many they are."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.drafts import announced_revision
from hexmarch.sessions.record import Record

HEARTBEAT_SECONDS = 10
"""A feed also looks for itself this often, as a store's wake-up can be lost."""


class Feed:
    """The latest record of one campaign. It holds no queue, so a slow subscriber costs nothing but its place."""

    def __init__(self, campaigns: Campaigns, record: Record) -> None:
        self.record = record
        self.ended: Refusal | None = None
        self.shared: dict[Any, Any] = {}
        """What subscribers have made from this record, for one another."""
        self.subscribers = 0
        self.woken = asyncio.Event()
        self.ticked = asyncio.Event()
        self.task = asyncio.create_task(self._follow(campaigns))

    def offer(self, record: Record) -> None:
        if record.changes_made > self.record.changes_made:
            self.record, self.shared = record, {}
            self._tick()

    def end(self, reason: Refusal) -> None:
        self.ended = reason
        self._tick()

    def _tick(self) -> None:
        self.ticked.set()
        self.ticked = asyncio.Event()

    def _advance(self, known: Record, loaded: Record) -> None:
        """`loaded` was asked for after `known` was in hand, so it is older only if the store has gone back."""
        if loaded.changes_made <= known.changes_made and announced_revision(loaded) != announced_revision(
            known
        ):
            self.end(
                Refusal(
                    Code.VERSION_CONFLICT,
                    "The store has gone back to an earlier state. Read the session again.",
                )
            )
        self.offer(loaded)

    async def _follow(self, campaigns: Campaigns) -> None:
        while not self.ended:
            self.woken.clear()
            try:
                self._advance(self.record, await campaigns.load(self.record.id))
            except Refusal as refusal:
                if refusal.code is not Code.UNAVAILABLE:
                    self.end(refusal)
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.woken.wait()
            except TimeoutError:
                self._tick()


class Feeds:
    def __init__(self, campaigns: Campaigns, most: int, report: Callable[[int], None]) -> None:
        """`report` is told the number of subscribers whenever it changes."""
        self._campaigns, self._most, self._report = campaigns, most, report
        self._subscribers = 0
        self.stopping = False
        self._feeds: dict[str, Feed] = {}
        self._watching: asyncio.Task[None] | None = None

    def require_room(self) -> None:
        if self.stopping:
            raise _stopping()
        if self._subscribers >= self._most:
            message = (
                f"This server already holds its limit of {self._most:,} live streams. Try again shortly."
            )
            raise Refusal(Code.UNAVAILABLE, message)

    @asynccontextmanager
    async def join(self, record: Record) -> AsyncIterator[Feed]:
        self.require_room()
        self._watching = self._watching or asyncio.create_task(self._campaigns.store.watch(self._wake))
        if (feed := self._feeds.get(record.id)) is None:
            feed = self._feeds[record.id] = Feed(self._campaigns, record)
        feed.offer(record)
        self._count(feed, 1)
        try:
            yield feed
        finally:
            self._count(feed, -1)
            if not feed.subscribers:
                del self._feeds[record.id]
                feed.task.cancel()

    def _count(self, feed: Feed, change: int) -> None:
        feed.subscribers += change
        self._subscribers += change
        self._report(self._subscribers)

    def _wake(self, campaign_id: str | None) -> None:
        for feed in (
            self._feeds.values() if campaign_id is None else filter(None, [self._feeds.get(campaign_id)])
        ):
            feed.woken.set()

    def stop(self) -> None:
        """Ends every stream, and takes no more."""
        self.stopping = True
        for feed in self._feeds.values():
            feed.end(_stopping())

    async def close(self) -> None:
        self.stop()
        if self._watching:
            self._watching.cancel()
            with suppress(asyncio.CancelledError):
                await self._watching


def _stopping() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "This server is stopping. Connect again with your last version.")
