"""A change to a campaign that is ready to commit, and the steps that build one."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from random import Random
from typing import Any, Generic, TypeVar

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Role
from hexmarch.engine.system import AnyCampaign, AnyTurn
from hexmarch.engine.visibility import sees_secrets
from hexmarch.models import to_json
from hexmarch.sessions.access import Access
from hexmarch.sessions.journal import entry_name, stamped
from hexmarch.sessions.notices import notices
from hexmarch.sessions.parts import HISTORY, TOKENS, party_parts
from hexmarch.sessions.record import History, PartyTokens, Record, party_prefix
from hexmarch.sessions.views import Result

T = TypeVar("T", bound=Result)

_REVISION_BYTES = 12
_random_bytes = Random().randbytes
"""A revision is no secret, so it is not worth a system call."""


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
    return _random_bytes(_REVISION_BYTES)


def known_revision(access: Access) -> bytes:
    """For players it stays the same through an `unannounced_write`, and through what other parties do unseen."""
    record = access.record
    if sees_secrets(access.role):
        return record.snapshot.revision
    if len(record.histories) == 1:
        return announced_revision(record)
    # A seat can be changed, or its members moved, from any party's session.
    seat = [
        (each.seat, each.parties(record.campaign))
        for each in record.seating.seats
        if each.seat == access.seat
    ]
    known = to_json((access.history.version, access.history.revision, seat))
    return blake2b(known, digest_size=_REVISION_BYTES).digest()


def announced_revision(record: Record) -> bytes:
    return record.snapshot.revision[:_REVISION_BYTES]


def no_write(access: Access) -> Write:
    return Write(access.record, {}, {})


def unannounced_write(access: Access, parts: Mapping[str, bytes], campaign: AnyCampaign) -> Write:
    """A change of which players must not learn even that it was made. It has no version and no journal entry."""
    before = access.record
    revision = announced_revision(before) + new_revision()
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
    """Adds the session's new history and journal entry to the write. `changed` are the record's other new fields.

    Any other party that the change concerns gets a version too.
    """
    before, number, revision = access.record, access.party_number, new_revision()
    if len(before.histories) > 1:
        history = history.replace(revision=revision)
    histories = {**before.histories, number: history}
    if len(histories) > 1 and "campaign" in changed:
        for other, notice in notices(access, changed["campaign"], parts).items():
            histories[other] = histories[other].replace(version=notice.version, revision=revision)
            parts[party_prefix(other) + HISTORY] = histories[other].to_json()
            blobs[entry_name(other, notice.version)] = stamped(notice)
    parts[party_prefix(number) + HISTORY] = history.to_json()
    if access.seat:
        entry = entry.replace(seat=access.seat.id, seat_name=access.seat.name)
    blobs[entry_name(number, entry.version)] = stamped(entry)
    record = before.replace(
        snapshot=before.snapshot.updated(revision, parts),
        histories=histories,
        unsaved={},
        **changed,
    )
    return Write(record, {**before.unsaved, **parts} if before.unsaved else parts, blobs)


def version_outside_undo(
    access: Access, action: str, turn: AnyTurn, parts: dict[str, bytes], **changed: Any
) -> Write:
    """A change that is journalled, but is no step to undo and leaves redo open."""
    history = access.history.replace(version=access.history.version + 1)
    entry = JournalEntry(version=history.version, action=action, by=access.role, rulings=tuple(turn.rulings))
    return next_version(access, history, entry, parts, {}, **changed)


def with_new_party(write: Write, action: str, first: AnyTurn, tokens: PartyTokens) -> Write:
    """Adds the session of the party that a change has formed. Its first turn begins its journal."""
    record, number = write.record, first.party_number
    history = History(version=1, revision=record.snapshot.revision)
    entry = JournalEntry(version=1, action=action, by=Role.GM, rulings=tuple(first.rulings))
    parts = party_parts(HISTORY, {number: history}) | party_parts(TOKENS, {number: tokens})
    record = record.replace(
        snapshot=record.snapshot.updated(record.snapshot.revision, parts),
        histories={**record.histories, number: history},
        tokens={**record.tokens, number: tokens},
    )
    return Write(record, {**write.parts, **parts}, {**write.blobs, entry_name(number, 1): stamped(entry)})
