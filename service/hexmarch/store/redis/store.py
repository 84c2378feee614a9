"""Campaigns in Redis. A campaign's keys share one hash tag, and so one slot of a Cluster."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from redis.exceptions import RedisError

from hexmarch.store.base import (
    BATCH_VALUES,
    MEMO_BYTES,
    Commit,
    Snapshot,
    Store,
    Verdict,
    Wake,
    memo_size,
    staging_lost,
    unavailable,
)
from hexmarch.store.redis import checks, scripts
from hexmarch.store.redis.client import Client
from hexmarch.store.redis.url import read_url

_MEMOS = "hexmarch:memos"
_MOST_SCANS = 5


def keys_of(campaign: str) -> list[str]:
    prefix = f"hexmarch:{{{campaign}}}:"
    return [f"{prefix}pages", f"{prefix}shelf", f"{prefix}receipts:0", f"{prefix}receipts:1"]


class RedisStore(Store):
    def __init__(self, url: str, lifetime: int = 0) -> None:
        super().__init__(lifetime)
        self._client = Client(read_url(url))
        self._call = self._client.call
        self.description = str(self._client.url)

    async def campaign_ids(self) -> AsyncIterator[str]:
        pattern = keys_of("*")[0]
        before, after = pattern.split("*")
        seen: set[bytes] = set()
        for master in await self._client.masters():
            cursor = None
            while cursor != b"0":
                scan = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1_000)
                cursor, keys = await self._call(master, scan)
                for key in set(keys) - seen:
                    seen.add(key)
                    yield key.decode().removeprefix(before).removesuffix(after)

    async def load(self, campaign: str, known: Snapshot | None = None) -> Snapshot | None:
        """Each step also brings the parts of earlier steps up to date, so together they are one snapshot."""
        key, revision, cursor = keys_of(campaign)[0], known.revision if known else b"", b""
        parts: dict[str, bytes] = {}
        scans = 0
        while scans <= _MOST_SCANS:
            step = await self._call(key, (*scripts.LOAD, 1, key, revision, cursor))
            if not isinstance(step, list):
                return known if step else None
            if known and known.provisional:
                return await self.load(campaign)
            revision, afresh, cursor, part_count, names, values = step
            if afresh:
                known, parts, scans = None, {}, scans + 1
            parts.update(zip(map(bytes.decode, names), values, strict=True))
            if known:
                return known.updated(revision, parts)
            if not cursor:
                if len(parts) == part_count:
                    return Snapshot(revision, parts)
                revision = b""  # The campaign moved to another node, on which the cursor skipped some parts.
        raise unavailable()

    async def read(self, campaign: str, names: Sequence[str]) -> list[bytes | None]:
        key = keys_of(campaign)[1]
        values: list[bytes | None] = []
        for start in range(0, len(names), BATCH_VALUES):
            staged, *found = await self._call(key, ("HMGET", key, "", *names[start : start + BATCH_VALUES]))
            values += [None] * len(found) if staged else found
        return values

    async def _stage(self, campaign: str, number: int, values: Mapping[str, bytes]) -> bool:
        keys = keys_of(campaign)[:2]
        return bool(await self._call(keys[0], (*scripts.STAGE, 2, *keys, number, *chain(*values.items()))))

    async def receipt(self, campaign: str, name: str) -> bytes | None:
        keys = keys_of(campaign)
        found: bytes | None = await self._call(keys[0], (*scripts.RECEIPT, 2, *keys[2:], name), durable=True)
        return found

    async def _commit(self, campaign: str, commit: Commit, staged_batches: int) -> Verdict | bytes:
        keys = keys_of(campaign)
        command = (
            *(*scripts.COMMIT, 4, *keys),
            *(campaign, commit.expected, commit.revision, commit.receipt_name, commit.receipt),
            *(self._lifetime, staged_batches, len(commit.parts)),
            *chain(*commit.parts.items(), *commit.blobs.items()),
        )
        result = await self._call(keys[0], command, durable=True)
        if result == -1:
            raise staging_lost()
        return result if isinstance(result, bytes) else Verdict.APPLIED if result else Verdict.STALE

    async def delete(self, campaign: str, expected: bytes | None = None) -> Verdict:
        keys = keys_of(campaign)
        command = (*scripts.DELETE, 4, *keys, campaign, expected or b"")
        return Verdict.APPLIED if await self._call(keys[0], command, durable=True) else Verdict.STALE

    async def _prolong(self) -> None:
        campaigns = [keys_of(campaign)[:2] async for campaign in self.campaign_ids()]
        for start in range(0, len(campaigns), BATCH_VALUES):
            await asyncio.gather(
                *(
                    self._call(keys[0], (*scripts.PROLONG, 2, *keys, self._lifetime), durable=True)
                    for keys in campaigns[start : start + BATCH_VALUES]
                )
            )

    async def watch(self, wake: Wake) -> None:
        while True:
            with suppress(RedisError, OSError):
                await self._listen(wake)
            self._client.nodes.refresh()
            await asyncio.sleep(0.2)

    async def _listen(self, wake: Wake) -> None:
        """Returns when the node falls silent. Any node will do, as Redis passes messages to them all."""
        url = self._client.url
        connection = url.connection(await self._client.nodes.master_of(scripts.CHANNEL))
        try:
            async with asyncio.timeout(url.timeout):
                await connection.send_command("SUBSCRIBE", scripts.CHANNEL)
            pinged = False
            while (message := await connection.read_response(timeout=url.timeout)) or not pinged:
                pinged = not message
                if pinged:
                    await connection.send_command("PING")
                elif message[0] == b"message":
                    wake(message[2].decode(errors="replace"))
                elif message[0] == b"subscribe":  # Whatever was published before now has been missed.
                    wake(None)
        finally:
            await connection.disconnect(nowait=True)

    async def count(self, name: str, seconds: int, by: int = 1) -> int:
        key = f"hexmarch:count:{name}"
        return int(await self._call(key, (*scripts.COUNT, 1, key, by, seconds) if by else ("GET", key)) or 0)

    async def remember(self, name: str, value: bytes) -> None:
        if (size := memo_size(name, value)) <= MEMO_BYTES:
            await self._call(_MEMOS, (*scripts.REMEMBER, 1, _MEMOS, f":{name}", value, size))

    async def recall(self, name: str) -> bytes | None:
        found: bytes | None = await self._call(_MEMOS, ("HGET", _MEMOS, f":{name}"))
        return found

    async def inspect(self) -> list[str]:
        return await checks.inspect_nodes(self._client)

    async def ping(self) -> None:
        # Unlike PING, a command with a key fails on a Cluster that is down.
        await checks.require_permissions(self._client, _MEMOS)

    async def close(self) -> None:
        await self._client.close()
