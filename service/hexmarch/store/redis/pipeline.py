"""One connection to one Redis node. Commands that arrive while it is busy go together in the next batch."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, NamedTuple

from hiredis import pack_command
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

_pack: Callable[[Any], bytes] = pack_command

_SLOWEST_BYTES_A_SECOND = 1_000_000
_ASKING = _pack(("ASKING",))


class UnconfirmedError(RedisError):
    """The command was sent, and may or may not have taken effect."""


class _Command(NamedTuple):
    packed: bytes
    asking: bool
    replicas: int
    reply: asyncio.Future[Any]

    def answer(self, reply: Any) -> None:
        if not self.reply.done():  # Its caller may have given up.
            self.reply.set_result(reply)


class Pipeline:
    def __init__(self, connection: Any, timeout: float) -> None:
        self._connection, self._timeout = connection, timeout
        self._queue: list[_Command] = []
        self._in_flight: list[_Command] = []
        self._queued = asyncio.Event()
        # An empty context, or the task would keep that of the request that happened to come first.
        self._sender = asyncio.create_task(self._send_batches(), context=Context())

    def send(self, command: tuple[Any, ...], asking: bool = False, replicas: int = 0) -> asyncio.Future[Any]:
        """The reply, or an exception as a value. A reply other than 0 or nil waits until `replicas` have the write."""
        packed, reply = _pack(command), self._sender.get_loop().create_future()
        self._queue.append(_Command(_ASKING + packed if asking else packed, asking, replicas, reply))
        self._queued.set()
        if self._sender.done():
            self._fail_all(RedisError("the connection was closed"))
        return reply

    async def _send_batches(self) -> None:
        while True:
            await self._queued.wait()
            try:
                await self._connect()
                while self._queue:
                    self._in_flight, self._queue = self._queue, []
                    await self._exchange(self._in_flight)
                    self._in_flight = []
            except Exception as error:
                with suppress(RedisError, OSError):
                    await self._connection.disconnect(nowait=True)
                self._fail_all(error)
            self._queued.clear()

    def _fail_all(self, error: Exception) -> None:
        for command in self._in_flight:
            command.answer(UnconfirmedError(error))
        # Those still queued fail too, or each batch would wait out the same silence in turn.
        for command in self._queue:
            command.answer(error)
        self._in_flight, self._queue = [], []

    async def _connect(self) -> None:
        """Notices if Redis hung up while we were idle, so that no command is sent in vain and left in doubt."""
        connection = self._connection
        if connection.is_connected:
            with suppress(RedisError, OSError):
                if not await connection.can_read():
                    return
            await connection.disconnect(nowait=True)
        async with asyncio.timeout(self._timeout):
            await connection.connect()

    async def _exchange(self, batch: list[_Command]) -> None:
        payload = b"".join([command.packed for command in batch])
        written, demoted = [], None
        async with asyncio.timeout(self._timeout + len(payload) / _SLOWEST_BYTES_A_SECOND):
            await self._connection.send_packed_command(payload, check_health=False)
            for command in batch:
                if command.asking:
                    await self._read()
                reply = await self._read()
                if command.replicas and reply and not isinstance(reply, Exception):
                    written.append((command, reply))
                else:
                    command.answer(reply)
                    demoted = reply if isinstance(reply, ReadOnlyError) else demoted
        if written:
            await self._wait_for_replicas(max(command.replicas for command, _ in written))
            for command, reply in written:
                command.answer(reply)
        if demoted:  # Connect afresh, as the host's name may lead to the new master by now.
            raise demoted

    async def _read(self) -> Any:
        try:
            return await self._connection.read_response()
        except ResponseError as error:
            return error.with_traceback(None)

    async def _wait_for_replicas(self, wanted: int) -> None:
        async with asyncio.timeout(1.25 * self._timeout):
            await self._connection.send_command("WAIT", wanted, int(1000 * self._timeout))
            if (found := await self._connection.read_response()) < wanted:
                raise RedisError(f"{found} of {wanted} replicas confirmed a write")

    async def close(self) -> None:
        self._sender.cancel()
        await asyncio.wait([self._sender])
        self._fail_all(RedisError("the connection was closed"))
        await self._connection.disconnect(nowait=True)
