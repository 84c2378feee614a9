"""Tells whether a part has changed since an action left it. A sync is no such change, as undo carries it over."""

from collections.abc import Mapping
from hashlib import blake2b

import msgspec

from hexmarch.sessions.record import Record

_UNSYNCED = "unsynced"
"""The part that gives, for the digest of each part that syncs have written, the digest that it had before them."""
_MOST_KEPT = 500
_decode = msgspec.msgpack.Decoder(dict[bytes, bytes]).decode


def digest(part: bytes) -> bytes:
    return blake2b(part, digest_size=8).digest()


def _read(record: Record) -> dict[bytes, bytes]:
    stored = record.snapshot.parts.get(_UNSYNCED)
    return _decode(stored) if stored else {}


def has_changed(record: Record, name: str, earlier_digest: bytes) -> bool:
    if (present := digest(record.snapshot.parts.get(name, b""))) == earlier_digest:
        return False
    unsynced = _read(record)
    return unsynced.get(present, present) != unsynced.get(earlier_digest, earlier_digest)


def noted_as_synced(
    record: Record, before: Mapping[str, bytes], synced: Mapping[str, bytes]
) -> dict[str, bytes]:
    """These parts, with the note that only a sync has made them differ from those before."""
    if len(record.histories) == 1 or not synced:
        return dict(synced)
    unsynced = _read(record)
    for name, part in synced.items():
        old, new = digest(before.get(name, b"")), digest(part)
        first = unsynced.get(old, old)
        unsynced.pop(new, None)
        unsynced[new] = first
    return {**synced, _UNSYNCED: msgspec.msgpack.encode(dict(list(unsynced.items())[-_MOST_KEPT:]))}
