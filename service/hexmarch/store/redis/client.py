"""Carries a command to its master, through failovers and lost replies.

redis-py's clients cannot follow a command with WAIT on the connection that wrote it, and do not say whether a
command that failed may have run. So commands go through our own pipelines, which have to obey a redirection too.
"""

import asyncio
import logging
from time import monotonic
from typing import Any

from redis import exceptions as errors

from hexmarch.store.base import Outage, unavailable, unconfirmed
from hexmarch.store.redis.nodes import Nodes
from hexmarch.store.redis.pipeline import UnconfirmedError
from hexmarch.store.redis.replicas import Replicas
from hexmarch.store.redis.scripts import SOURCES
from hexmarch.store.redis.url import Address, RedisUrl

log = logging.getLogger(__name__)

_MOST_FAILURES = 3
_LEAST_REDIRECTIONS = 5
_PAUSE_SECONDS = 0.05


class Client:
    def __init__(self, url: RedisUrl) -> None:
        self.url, self.nodes = url, Nodes(url)
        self.replicas = Replicas(url, self.nodes)
        self._next_log_time = 0.0

    async def call(self, target: str | Address, command: tuple[Any, ...], durable: bool = False) -> Any:
        """Sends a command, which must be safe to send twice, to the master of a key or to a given node.

        The reply to a durable command waits for the replicas, unless it is 0 or nil: that means nothing was written.
        """
        deadline = monotonic() + self.url.timeout
        failures = redirections = 0
        node: Address | None = None
        asking = in_doubt = False
        while True:
            try:
                node = node or (await self.nodes.master_of(target) if isinstance(target, str) else target)
                replicas = await self.replicas.needed(node) if durable else 0
                reply = await self.nodes.pipeline(node, durable).send(command, asking, replicas)
            except errors.RedisError as error:
                reply = error
            if not isinstance(reply, Exception):
                return reply
            if isinstance(reply, errors.NoScriptError):
                command = ("EVAL", SOURCES[command[1]], *command[2:])
                continue
            if durable and _stopped_partway(reply):
                raise self.outage(reply, in_doubt=True)
            in_doubt = in_doubt or (durable and isinstance(reply, UnconfirmedError))
            if self.url.mode == "cluster" and isinstance(reply, errors.AskError | errors.TryAgainError):
                redirections += 1
                give_up = redirections > _LEAST_REDIRECTIONS and monotonic() > deadline
            else:
                # Even a slow failure gets a second try: it may be this process that stalled.
                failures += 1
                give_up = failures >= _MOST_FAILURES or (failures > 1 and monotonic() > deadline)
            if give_up:
                raise self.outage(reply, in_doubt)
            node, asking = await self._next_node(node, reply)

    async def _next_node(self, last: Address | None, error: Exception) -> tuple[Address | None, bool]:
        """Where a redirection points, and whether it is an ASK, which holds for this command alone."""
        asking = type(error) is errors.AskError  # MovedError is its subclass.
        if not asking:
            self.nodes.refresh()
        if last and self.url.mode == "cluster" and isinstance(error, errors.AskError):
            return (error.host or last[0], error.port), asking
        await asyncio.sleep(_PAUSE_SECONDS)
        return None, False

    async def masters(self) -> list[Address]:
        """Raises an `Outage` unless Redis answers."""
        await self.call("", ("PING",))
        return self.nodes.masters

    def outage(self, error: Exception, in_doubt: bool = False) -> Outage:
        """Logs the reason, at most once a second."""
        outage = unconfirmed() if in_doubt else unavailable(full=isinstance(error, errors.OutOfMemoryError))
        outage.reason = self.url.explain(error)
        if monotonic() > self._next_log_time:
            self._next_log_time = monotonic() + 1
            log.warning("Redis failed: %s", outage.reason)
        return outage

    async def close(self) -> None:
        await self.replicas.close()
        await self.nodes.close()


def _stopped_partway(error: Exception) -> bool:
    """Whether a script failed after it began. It may have written something, so it must not be sent again."""
    return isinstance(error, errors.ResponseError) and "@user_script" in str(error)
