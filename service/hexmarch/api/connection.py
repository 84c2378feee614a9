"""Notices that an HTTP client has gone, without taking any of the body from the request."""

import asyncio

from starlette.types import Message, Receive


class HttpClient:
    __slots__ = ("_body_unread", "_receive", "gone", "task")

    def __init__(self, receive: Receive, headers: dict[bytes, bytes]) -> None:
        self._receive, self.task, self.gone = receive, asyncio.current_task(), False
        self._body_unread = headers.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in headers

    async def receive(self) -> Message:
        message = await self._receive()
        self._body_unread = message.get("more_body", False)
        return message

    async def cancel_when_gone(self) -> None:
        # A request that is still reading its body learns of a disconnection from its next read.
        if self.task and not self._body_unread:
            while (await self._receive())["type"] != "http.disconnect":
                pass
            self.gone = True
            self.task.cancel()
