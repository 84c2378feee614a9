"""Keeps graphql-core off the event loop.

Parsing, validation and coercion cannot pause, and a query within every limit can take seconds. They are pure
Python, so the interpreter switches back to the loop every few milliseconds while a thread runs them.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from hexmarch.sessions.disconnects import cancel_on_disconnect

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SMALL_REQUEST_BYTES = 10_000
# Small requests have a thread of their own, so that they never wait for a map to be parsed.
_for_small_requests = ThreadPoolExecutor(1, "graphql-small")
_for_large_requests = ThreadPoolExecutor(1, "graphql-large")


async def in_thread(request_bytes: int, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    thread = _for_small_requests if request_bytes <= _SMALL_REQUEST_BYTES else _for_large_requests
    with cancel_on_disconnect():
        return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)
