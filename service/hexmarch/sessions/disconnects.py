"""Drops queued or long work once the client that asked for it has gone.

An HTTP server does not stop a request when its connection closes, and listening for that costs a task. So only
the waits that can be long listen. A WebSocket's operations are cancelled when it closes, and need none of this.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol


class WaitingClient(Protocol):
    task: asyncio.Task[Any] | None
    """The task that serves its request."""

    async def cancel_when_gone(self) -> None: ...


current_client: ContextVar[WaitingClient | None] = ContextVar("current_client", default=None)


@contextmanager
def cancel_on_disconnect() -> Iterator[None]:
    """Cancels the request if its client goes during the block. Never put a commit in one."""
    client = current_client.get()
    # A task that the request started inherits the variable, but may be working for other requests too.
    if client is None or client.task is not asyncio.current_task():
        yield
        return
    listener = asyncio.create_task(client.cancel_when_gone())
    try:
        yield
    finally:
        listener.cancel()
