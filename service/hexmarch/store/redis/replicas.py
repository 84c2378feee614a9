"""How many replicas must have a write before it is acknowledged.

Unless the URL gives a number, it is every replica that is online, since any of them may be promoted. Where a
failover is possible it is never none: a master with no replica in sight may be the one that was cut off.
"""

import asyncio
import re
from contextlib import suppress
from contextvars import Context
from time import monotonic
from typing import Any

from redis.exceptions import RedisError

from hexmarch.store.redis.nodes import Nodes
from hexmarch.store.redis.url import Address, RedisUrl

HAS_HAD_A_REPLICA = "hexmarch:replicated"
"""The key that marks a standalone master that can fail over, for workers that never saw its replica."""
ABSENCE_SECONDS = 15
"""A replica that has left is waited for this long, because it may have left to become the master."""
_RECOUNT_SECONDS = 1


def replicas_in(info: str, state: str = r"\w+") -> list[Address]:
    """From the text of INFO. A backup tool is listed there too, but with port 0."""
    found = re.findall(rf"(?m)^slave\d+:ip=([^,]+),port=([1-9]\d*),state={state}", info)
    return [(host, int(port)) for host, port in found]


class Replicas:
    def __init__(self, url: RedisUrl, nodes: Nodes) -> None:
        self._url, self._nodes = url, nodes
        self._needed: dict[Address, int] = {}
        self._last_seen: dict[Address, dict[int, float]] = {}
        """When each master last had each number of replicas online."""
        self._counter: asyncio.Task[None] | None = None
        # Counting starts before the first write where it can, so as to notice a replica that leaves meanwhile.
        with suppress(RuntimeError):
            self._start_counting()

    async def needed(self, master: Address) -> int:
        """Raises RedisError if the master's replicas have never been counted, and cannot be now."""
        if self._url.replicas is not None:
            return self._url.replicas
        if master not in self._needed:
            await self._count(master)
            self._start_counting()
        return self._needed[master]

    def _start_counting(self) -> None:
        if self._url.replicas is None and not self._counter:
            loop = asyncio.get_running_loop()
            self._counter = loop.create_task(self._keep_counting(), context=Context())

    async def _keep_counting(self) -> None:
        while True:
            with suppress(RedisError):
                await self._nodes.master_of("")
            # A master that does not answer keeps its last count.
            await asyncio.gather(*map(self._count, self._nodes.masters), return_exceptions=True)
            await asyncio.sleep(_RECOUNT_SECONDS)

    async def _count(self, master: Address) -> None:
        online = len(replicas_in((await self._ask(master, "INFO", "replication")).decode(), "online"))
        can_fail_over = bool(self._url.mode or await self._ask(master, "EXISTS", HAS_HAD_A_REPLICA))
        if online and not can_fail_over:
            # If Redis is too full for this, the next count tries again.
            await self._nodes.pipeline(master).send(("SET", HAS_HAD_A_REPLICA, 1))
        # A worker that has just started did not see a replica leave to become the master, but Sentinel did.
        known = 0 if self._needed else await self._nodes.replicas_known_to_sentinel()
        now, last_seen = monotonic(), self._last_seen.setdefault(master, {})
        last_seen[online] = last_seen[known] = now
        lately = max(count for count, time in last_seen.items() if now - time < ABSENCE_SECONDS)
        self._needed[master] = max(lately, int(can_fail_over))

    async def _ask(self, master: Address, *command: str) -> Any:
        reply = await self._nodes.pipeline(master).send(command)
        if isinstance(reply, Exception):
            # A plain RedisError, since it casts no doubt on the write that is waiting for this count.
            raise RedisError(reply)
        return reply

    async def close(self) -> None:
        if self._counter:
            self._counter.cancel()
            await asyncio.wait([self._counter])
