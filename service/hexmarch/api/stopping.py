"""What happens between a signal to stop and the server's own shutdown, which waits for open connections."""

import asyncio
import signal
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType

from hexmarch.sessions.feeds import Feeds

SOCKET_SECONDS = 1
"""How long actions sent over a WebSocket get: the server closes every socket as soon as it hears of the signal."""


def drain_on_stop_signal(feeds: Feeds, sockets_are_busy: Callable[[], bool]) -> None:
    loop = asyncio.get_running_loop()

    def drain(tell_server: Callable[[], object], deadline: float) -> None:
        feeds.stop()
        if sockets_are_busy() and loop.time() < deadline:
            loop.call_later(0.02, drain, tell_server, deadline)
        else:
            tell_server()

    def on_signal(server_handler: Callable[..., object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(drain, partial(server_handler, number, None), loop.time() + SOCKET_SECONDS)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(server_handler := signal.getsignal(number)):
                signal.signal(number, partial(on_signal, server_handler))
