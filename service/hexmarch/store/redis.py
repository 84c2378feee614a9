"""Games in Redis. A game's keys share one hash tag."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from itertools import chain

from redis.exceptions import RedisError

from hexmarch.store.base import (
    BATCH_VALUES,
    MEMO_BYTES,
    STAGING_SECONDS,
    Commit,
    Snapshot,
    Store,
    Verdict,
    Wake,
    memo_size,
    staging_lost,
    unavailable,
)
from hexmarch.store.redis_checks import inspect_nodes
from hexmarch.store.redis_client import Client, script
from hexmarch.store.redis_url import read_url

CHANNEL = "hexmarch:changes"
_MEMOS = "hexmarch:memos"
_STAMP = ""
"""The field that holds the stamp, among the pages."""

_COMMIT = script((files(__package__) / "commit.lua").read_text("utf-8"))
_LOAD = script("""#!lua flags=no-writes
if redis.call('HGET', KEYS[1], '') == ARGV[1] then return 1 end
return redis.call('HGETALL', KEYS[1])""")
# Until the first commit, the shelf's unnamed field counts the batches that have been staged.
_STAGE = script(f"""#!lua
local held, number = tonumber(redis.call('HGET', KEYS[2], '') or 0), tonumber(ARGV[1])
if redis.call('EXISTS', KEYS[1]) == 1 or (held ~= number - 1 and held ~= number) then return 0 end
redis.call('HSET', KEYS[2], '', unpack(ARGV))
return redis.call('EXPIRE', KEYS[2], {STAGING_SECONDS})""")
# A receipt that is found is written again, as in the commit.
_RECEIPT = script("""#!lua flags=allow-oom
for _, key in ipairs(KEYS) do
  local found = redis.call('HGET', key, ARGV[1])
  if found then redis.call('HSET', key, ARGV[1], found) return found end
end""")
# The first write gives WAIT something to cover when a deletion is sent again.
_DELETE = script(f"""#!lua flags=allow-oom
redis.call('HSET', KEYS[1], '', '')
redis.call('UNLINK', unpack(KEYS))
redis.call('PUBLISH', '{CHANNEL}', ARGV[1])
return 1""")
_COUNT = script("""#!lua flags=allow-oom
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2], 'NX')
return count""")
_REMEMBER = script(f"""#!lua
if redis.call('HINCRBY', KEYS[1], '', ARGV[3]) > {MEMO_BYTES} then
  redis.call('UNLINK', KEYS[1])
  redis.call('HSET', KEYS[1], '', ARGV[3])
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])""")


def keys_of(game: str) -> list[str]:
    prefix = f"hexmarch:{{{game}}}:"
    return [f"{prefix}pages", f"{prefix}shelf", f"{prefix}receipts:0", f"{prefix}receipts:1"]


class RedisStore(Store):
    def __init__(self, url: str, lifetime: int = 0) -> None:
        """A game that nobody changes for `lifetime` seconds expires, unless that is 0."""
        super().__init__()
        self._client = Client(read_url(url))
        self._call = self._client.call
        self._lifetime = lifetime
        self.description = str(self._client.url)

    async def game_ids(self) -> AsyncIterator[str]:
        await self.ping()
        before, after = keys_of("*")[0].split("*")
        seen: set[bytes] = set()
        for master in self._client.nodes.masters:
            link, cursor = self._client.nodes.link(master), None
            while cursor != b"0":
                reply = await link.send(("SCAN", cursor or 0, "MATCH", f"{before}*{after}", "COUNT", 1_000))
                if isinstance(reply, Exception):
                    raise unavailable() from reply
                cursor, keys = reply
                for key in set(keys) - seen:
                    seen.add(key)
                    yield key.decode().removeprefix(before).removesuffix(after)

    async def load(self, game: str, known: Snapshot | None = None) -> Snapshot | None:
        key = keys_of(game)[0]
        found = await self._call(key, (*_LOAD, 1, key, known.stamp if known else b""))
        if found == 1:
            return known
        pages = {name.decode(): value for name, value in zip(found[::2], found[1::2], strict=True)}
        return Snapshot(pages.pop(_STAMP), pages) if pages else None

    async def read(self, game: str, names: Sequence[str]) -> list[bytes | None]:
        key = keys_of(game)[1]
        values: list[bytes | None] = []
        for start in range(0, len(names), BATCH_VALUES):
            staged, *found = await self._call(key, ("HMGET", key, "", *names[start : start + BATCH_VALUES]))
            values += [None] * len(found) if staged else found
        return values

    async def _stage(self, game: str, number: int, values: Mapping[str, bytes]) -> bool:
        keys = keys_of(game)[:2]
        return bool(await self._call(keys[0], (*_STAGE, 2, *keys, number, *chain(*values.items()))))

    async def receipt(self, game: str, name: str) -> bytes | None:
        keys = keys_of(game)
        found: bytes | None = await self._call(keys[0], (*_RECEIPT, 2, *keys[2:], name), durable=True)
        return found

    async def _commit(self, game: str, commit: Commit, staged_batches: int) -> Verdict | bytes:
        keys, page_values = keys_of(game), 2 + 2 * len(commit.pages)
        terms = (commit.expected, commit.receipt_name, commit.receipt, game, self._lifetime, page_values)
        values = chain((_STAMP, commit.stamp), *commit.pages.items(), *commit.shelf.items())
        result = await self._call(
            keys[0], (*_COMMIT, 4, *keys, *terms, staged_batches, *values), durable=True
        )
        if result == -1:
            raise staging_lost()
        return result if isinstance(result, bytes) else Verdict.APPLIED if result else Verdict.STALE

    async def delete(self, game: str) -> None:
        keys = keys_of(game)
        await self._call(keys[0], (*_DELETE, 4, *keys, game), durable=True)

    async def watch(self, wake: Wake) -> None:
        while True:
            with suppress(RedisError, OSError):
                await self._listen(wake)
            self._client.nodes.look_again()
            await asyncio.sleep(0.2)

    async def _listen(self, wake: Wake) -> None:
        """Returns when the node falls silent. Any node will do, as Redis passes messages to them all."""
        url = self._client.url
        connection = url.connection(await self._client.nodes.master_of(CHANNEL))
        try:
            async with asyncio.timeout(url.timeout):
                await connection.send_command("SUBSCRIBE", CHANNEL)
            answered = True
            while (message := await connection.read_response(timeout=url.timeout)) or answered:
                if not (answered := bool(message)):
                    await connection.send_command("PING")
                elif message[0] == b"message":
                    wake(message[2].decode(errors="replace"))
                elif message[0] == b"subscribe":  # Whatever was published before now has been missed.
                    wake(None)
        finally:
            await connection.disconnect(nowait=True)

    async def count(self, name: str, seconds: int, by: int = 1) -> int:
        key = f"hexmarch:count:{name}"
        return int(await self._call(key, (*_COUNT, 1, key, by, seconds) if by else ("GET", key)) or 0)

    async def remember(self, name: str, value: bytes) -> None:
        if (size := memo_size(name, value)) <= MEMO_BYTES:
            await self._call(_MEMOS, (*_REMEMBER, 1, _MEMOS, f":{name}", value, size))

    async def recall(self, name: str) -> bytes | None:
        found: bytes | None = await self._call(_MEMOS, ("HGET", _MEMOS, f":{name}"))
        return found

    async def inspect(self) -> list[str]:
        return await inspect_nodes(self._client)

    async def ping(self) -> None:
        # Unlike PING, a command with a key fails on a Cluster that is down.
        await self._call(_MEMOS, ("EXISTS", _MEMOS))

    async def close(self) -> None:
        await self._client.nodes.close()
