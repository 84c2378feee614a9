"""What undo and redo need. Each action leaves a frame: a blob that holds the parts as they were before it.

Undo swaps a frame with the present parts, so the same frame then serves to redo.
"""

from collections.abc import Iterable

import msgspec
from anyio import to_thread

from hexmarch.sessions.access import Access
from hexmarch.sessions.blobs import read_blobs
from hexmarch.sessions.migration import is_old_frame, migrated_frame
from hexmarch.sessions.record import FORMAT, party_prefix
from hexmarch.store.base import Store

UNDO_DEPTH = 100


class Frame(msgspec.Struct, array_like=True):
    format: int
    version: int
    """The version that its action made."""
    parts: dict[str, bytes]
    later_versions: tuple[int, ...] = ()
    """Those that gave the action its rolls."""

    @property
    def versions(self) -> tuple[int, ...]:
        return self.version, *self.later_versions


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Frame).decode


def frame_name(access: Access, number: int) -> str:
    """A party's frames form a ring, so that the oldest is overwritten."""
    return f"{party_prefix(access.party_number)}frame:{number % UNDO_DEPTH}"


def pack_frame(
    access: Access, version: int, names: Iterable[str], later_versions: tuple[int, ...] = ()
) -> bytes:
    """The named parts, as they are now."""
    parts = access.record.snapshot.parts
    return _encode(Frame(FORMAT, version, {name: parts.get(name, b"") for name in names}, later_versions))


def extend_frame(access: Access, frame: Frame, version: int, names: Iterable[str]) -> bytes:
    """The frame, made to cover one more version, which changes the named parts."""
    parts = {name: access.record.snapshot.parts.get(name, b"") for name in names} | frame.parts
    return _encode(Frame(FORMAT, frame.version, parts, (*frame.later_versions, version)))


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
