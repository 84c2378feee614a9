"""What undo and redo need. Each action leaves a frame: a blob that holds the parts as they were before it.

Undo swaps a frame with the present parts, so the same frame then serves to redo.
"""

from collections.abc import Mapping

import msgspec
from anyio import to_thread

from hexmarch.engine.system import AnyCampaign
from hexmarch.sessions.access import Access
from hexmarch.sessions.blobs import read_blobs
from hexmarch.sessions.migration import is_old_frame, migrated_frame
from hexmarch.sessions.record import FORMAT, party_prefix
from hexmarch.sessions.shared_parts import Guard, guarded
from hexmarch.store.base import Store

UNDO_DEPTH = 100


class Frame(msgspec.Struct, array_like=True):
    format: int
    version: int
    """The version that its action made."""
    parts: dict[str, bytes]
    later_versions: tuple[int, ...] = ()
    """Those that gave the action its rolls."""
    guard: Guard | None = None
    """None while the campaign has never had another party."""
    changes_made: int = 0
    """The campaign's count when the parts were as they are here. They lack any later sync."""

    @property
    def versions(self) -> tuple[int, ...]:
        return self.version, *self.later_versions


encode_frame = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Frame).decode


def frame_name(access: Access, number: int) -> str:
    """A party's frames form a ring, so that the oldest is overwritten."""
    return f"{party_prefix(access.party_number)}frame:{number % UNDO_DEPTH}"


def pack_frame(
    access: Access,
    version: int,
    written: Mapping[str, bytes],
    after: AnyCampaign,
    later_versions: tuple[int, ...] = (),
) -> bytes:
    """The parts that a change writes, as they are before it."""
    parts, guard = guarded(access, after, written)
    return encode_frame(Frame(FORMAT, version, parts, later_versions, guard, access.record.changes_made))


def extend_frame(
    access: Access, frame: Frame, version: int, written: Mapping[str, bytes], after: AnyCampaign
) -> bytes:
    """The frame, made to cover one more version, which writes these parts."""
    parts, guard = guarded(access, after, written)
    if guard and frame.guard:
        guard = frame.guard.followed_by(guard, parts)
    versions = (*frame.later_versions, version)
    return encode_frame(
        Frame(FORMAT, frame.version, parts | frame.parts, versions, guard, frame.changes_made)
    )


async def read_frame(store: Store, access: Access, number: int) -> Frame:
    record = access.record
    (stored,) = await read_blobs(store, record.id, [frame_name(access, number)])
    if not is_old_frame(stored):
        return _decode(stored)
    world = record.campaign.world
    migrated = await to_thread.run_sync(
        migrated_frame, stored, record.head.ruleset, world.original or world, record.snapshot.parts
    )
    return Frame(FORMAT, *migrated)
