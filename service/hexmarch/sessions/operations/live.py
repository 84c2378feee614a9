"""Live updates. The journal is their content, so a client can resume from any version."""

import asyncio
from collections.abc import AsyncGenerator

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.visibility import known_entry
from hexmarch.models import Request, from_json
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access, authorise
from hexmarch.sessions.feeds import Feed
from hexmarch.sessions.journal import Version, stored_entries
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.views import Session, session_view
from hexmarch.store.base import Store

_BATCH = 16
_BATCH_BYTES = 250_000
"""A batch ends with the entry that takes it past this, which bounds what waits for a slow client."""


class Updates(Request):
    """One update for each version of the session, in order, from any worker."""

    example = {"after": 1}

    after: Version | None = None
    """The last version that the client has. Left out, the stream starts with the present one."""


class Update(JournalEntry):
    """An action that has just happened, or one that the client missed."""

    session: Session | None = None
    """The session at this version. Null if a later update is already on its way."""


async def _subscribe(call: Call, request: Updates) -> AsyncGenerator[Update | None]:
    version = (await call.open()).history.version
    if request.after is not None and request.after > version:
        raise Refusal(Code.VERSION_CONFLICT, f"The session is only at version {version}.", "after")
    call.feeds.require_room()
    return _stream(call, version - 1 if request.after is None else request.after)


async def _stream(call: Call, sent: int) -> AsyncGenerator[Update | None]:
    """Yields None now and then, so that an idle connection can be kept alive."""
    access = await call.open()
    async with call.feeds.join(access.record) as feed:
        call.access = None
        waiting: list[Update] = []
        while True:
            if feed.ended:
                raise Refusal.of(feed.ended.errors)
            access = authorise(feed.record, access.party_number, call.require_token())
            if waiting:
                sent = waiting[0].version
                yield waiting.pop(0)
            elif sent < access.history.version:
                waiting = list(await _next_updates(call.store, feed, access, sent))
            else:
                await feed.ticked.wait()
                if sent >= feed.record.histories[access.party_number].version:
                    yield None


async def _next_updates(store: Store, feed: Feed, access: Access, sent: int) -> list[Update]:
    if access.history.version - sent > _BATCH:
        return await _read_updates(store, access, sent)
    # Subscribers who are level with one another share one read.
    key, shared = (access.party_number, access.viewer, sent), feed.shared
    if key not in shared:
        shared[key] = asyncio.create_task(_read_updates(store, access, sent))
    try:
        updates: list[Update] = await asyncio.shield(shared[key])
    except Refusal:
        shared.pop(key, None)
        raise
    return updates


async def _read_updates(store: Store, access: Access, sent: int) -> list[Update]:
    latest, updates, size = access.history.version, [], 0
    versions = range(sent + 1, min(sent + _BATCH, latest) + 1)
    async for version, stored in stored_entries(store, access, versions):
        entry = known_entry(from_json(JournalEntry, stored), access.role)
        updates.append(Update(**entry.as_dict(), session=session_view(access) if version == latest else None))
        if (size := size + len(stored)) > _BATCH_BYTES:
            break
    return updates


OPERATIONS = (Operation(Kind.STREAM, Updates, Update, _subscribe, media_type="text/event-stream"),)
