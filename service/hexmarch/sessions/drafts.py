"""A change to a campaign that is ready to commit, and the steps that build one."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.system import AnyCampaign
from hexmarch.engine.visibility import sees_secrets
from hexmarch.sessions.access import Access
from hexmarch.sessions.journal import entry_name, stamped
from hexmarch.sessions.parts import HISTORY
from hexmarch.sessions.record import History, Record, party_prefix
from hexmarch.sessions.views import Result

T = TypeVar("T", bound=Result)

_REVISION_BYTES = 12


@dataclass(slots=True)
class Write:
    """The record after a change, and what the store must be sent for it."""

    record: Record
    parts: Mapping[str, bytes]
    blobs: Mapping[str, bytes]


@dataclass(slots=True)
class Draft(Generic[T]):
    write: Write
    reply: T


def new_revision() -> bytes:
    """Unlike a version, it cannot come round again after a restore or a failover."""
    return secrets.token_bytes(_REVISION_BYTES)


def known_revision(access: Access) -> bytes:
    """For players it stays the same through an `unannounced_write`."""
    revision = access.record.snapshot.revision
    return revision if sees_secrets(access.role) else revision[:_REVISION_BYTES]


def no_write(access: Access) -> Write:
    return Write(access.record, {}, {})


def unannounced_write(access: Access, parts: Mapping[str, bytes], campaign: AnyCampaign) -> Write:
    """A change of which players must not learn even that it was made. It has no version and no journal entry."""
    before = access.record
    revision = before.snapshot.revision[:_REVISION_BYTES] + new_revision()
    record = before.replace(snapshot=before.snapshot.updated(revision, parts), campaign=campaign, unsaved={})
    return Write(record, {**before.unsaved, **parts}, {})


def next_version(
    access: Access,
    history: History,
    entry: JournalEntry,
    parts: dict[str, bytes],
    blobs: dict[str, bytes],
    **changed: Any,
) -> Write:
    """Adds the session's new history and journal entry to the write. `changed` are the record's other new fields."""
    before, number = access.record, access.party_number
    parts[party_prefix(number) + HISTORY] = history.to_json()
    if access.seat:
        entry = entry.replace(seat=access.seat.id, seat_name=access.seat.name)
    blobs[entry_name(number, entry.version)] = stamped(entry)
    record = before.replace(
        snapshot=before.snapshot.updated(new_revision(), parts),
        histories={**before.histories, number: history},
        unsaved={},
        **changed,
    )
    return Write(record, {**before.unsaved, **parts} if before.unsaved else parts, blobs)
