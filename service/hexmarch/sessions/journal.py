"""Reads a session's journal, which has a blob for each version."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache
from time import gmtime, strftime, time_ns
from typing import Annotated

import msgspec
from pydantic import Field

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.rulings import Audience
from hexmarch.models import from_json, to_json
from hexmarch.sessions.access import Access
from hexmarch.sessions.blobs import read_blobs
from hexmarch.sessions.compression import compressed, decompressed
from hexmarch.sessions.record import party_prefix
from hexmarch.store.base import Store

Version = Annotated[int, Field(ge=0, lt=2**31)]

_MOST_READ_AT_ONCE = 16
_BYTES_AT_ONCE = 250_000
"""Roughly what one read of the store fetches, and what is worked on before other requests get a turn."""


class _Cell(msgspec.Struct, gc=False):
    col: int
    row: int


class BriefRuling(msgspec.Struct, gc=False):
    """What the log and the track need of a ruling. It is read many times faster than the whole."""

    kind: str
    day: int
    period: int
    text: str
    hex: _Cell | None = None
    secret: bool = False

    @property
    def audience(self) -> Audience:
        return Audience.GM if self.secret else Audience.PARTY


class _BriefEntry(msgspec.Struct):
    rulings: list[BriefRuling] = []
    undone: bool = False


def stamped(entry: JournalEntry) -> bytes:
    """A new entry as it is stored."""
    seconds, milliseconds = divmod(time_ns() // 1_000_000, 1_000)
    return packed_entry(entry.replace(time=f"{_utc(seconds)}.{milliseconds:03}Z"))


@lru_cache(maxsize=1)
def _utc(seconds: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%S", gmtime(seconds))


def packed_entry(entry: JournalEntry) -> bytes:
    return compressed(to_json(entry))


def entry_name(party_number: int, version: int) -> str:
    return f"{party_prefix(party_number)}entry:{version}"


async def _read(store: Store, access: Access, versions: Sequence[int]) -> list[bytes]:
    names = [entry_name(access.party_number, version) for version in versions]
    return list(map(decompressed, await read_blobs(store, access.record.id, names)))


async def stored_batches(
    store: Store, access: Access, versions: Sequence[int]
) -> AsyncIterator[list[tuple[int, bytes]]]:
    """Versions with their entries' JSON. The larger the entries turn out, the fewer are fetched at once."""
    count = _MOST_READ_AT_ONCE // 4
    while versions:
        batch, versions = versions[:count], versions[count:]
        stored = await _read(store, access, batch)
        yield list(zip(batch, stored, strict=True))
        count = min(1 + _BYTES_AT_ONCE // max(map(len, stored)), _MOST_READ_AT_ONCE)


async def stored_entries(
    store: Store, access: Access, versions: Sequence[int]
) -> AsyncIterator[tuple[int, bytes]]:
    """The same one at a time, with turns for other requests between large ones."""
    worked_on = 0
    async for batch in stored_batches(store, access, versions):
        for version, entry in batch:
            yield version, entry
            if (worked_on := worked_on + len(entry)) > _BYTES_AT_ONCE:
                worked_on = 0
                await asyncio.sleep(0)


async def read_entry(store: Store, access: Access, version: int) -> JournalEntry:
    (stored,) = await _read(store, access, [version])
    return from_json(JournalEntry, stored)


def rulings_in_force(stored_entry: bytes) -> list[BriefRuling]:
    """Empty if the action has been undone."""
    entry = msgspec.json.decode(stored_entry, type=_BriefEntry)
    return [] if entry.undone else entry.rulings
