"""One entry for each version of a game, kept on its shelf."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.state import Role
from hexmarch.sessions.pages import read_shelf
from hexmarch.shapes import Answer, Key, Value
from hexmarch.store.base import Store

_MOST_READ_AT_ONCE = 16
_BYTES_AT_ONCE = 250_000
"""Roughly what one read of the store fetches, and what is worked on before other requests get a turn."""


class JournalEntry(Answer, Value):
    """One action. For an action hidden from them, players get only its version."""

    version: int
    """The version of the session that the action made."""
    action: Key | None = None
    """The name of the operation."""
    by: Role | None = None
    """Who asked for it."""
    rulings: tuple[Ruling, ...] = ()
    """What happened. Players get none from an action that has been undone."""
    undone: bool = False
    """Whether it has been undone."""
    concerns: int | None = None
    """For an undo or a redo, the version of the action that it took back or restored."""


class _Cell(msgspec.Struct, gc=False):
    col: int
    row: int


class BriefRuling(msgspec.Struct, gc=False):
    """What the log and the track need of a ruling. It is read many times faster than the whole."""

    kind: RulingKind
    day: int
    period: int
    text: str
    hex: _Cell | None = None
    secret: bool = False


class _BriefEntry(msgspec.Struct):
    rulings: list[BriefRuling] = []
    undone: bool = False


def entry_name(version: int) -> str:
    return f"entry:{version}"


async def stored_batches(
    store: Store, game_id: str, versions: range
) -> AsyncIterator[list[tuple[int, bytes]]]:
    """Versions with their entries' JSON. The larger the entries turn out, the fewer are fetched at once."""
    count = _MOST_READ_AT_ONCE // 4
    while versions:
        batch, versions = versions[:count], versions[count:]
        stored = await read_shelf(store, game_id, [entry_name(version) for version in batch])
        yield list(zip(batch, stored, strict=True))
        count = min(1 + _BYTES_AT_ONCE // max(map(len, stored)), _MOST_READ_AT_ONCE)


async def stored_entries(store: Store, game_id: str, versions: range) -> AsyncIterator[tuple[int, bytes]]:
    """The same one at a time, with turns for other requests between large ones."""
    worked_on = 0
    async for batch in stored_batches(store, game_id, versions):
        for version, entry in batch:
            yield version, entry
            if (worked_on := worked_on + len(entry)) > _BYTES_AT_ONCE:
                worked_on = 0
                await asyncio.sleep(0)


async def read_entry(store: Store, game_id: str, version: int) -> JournalEntry:
    (stored,) = await read_shelf(store, game_id, [entry_name(version)])
    return JournalEntry.model_validate_json(stored)


def rulings_in_force(stored_entry: bytes) -> list[BriefRuling]:
    """Empty if the action has been undone."""
    entry = msgspec.json.decode(stored_entry, type=_BriefEntry)
    return [] if entry.undone else entry.rulings
