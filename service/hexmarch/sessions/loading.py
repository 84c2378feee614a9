"""A stored campaign, in any format that has been released, as a record."""

import orjson
from anyio import to_thread

from hexmarch.sessions.blobs import load_world
from hexmarch.sessions.migration import migrated_parts
from hexmarch.sessions.parts import HEAD, decode_record
from hexmarch.sessions.record import FORMAT, Record, require_readable
from hexmarch.store.base import Snapshot, Store


async def read_record(store: Store, campaign_id: str, snapshot: Snapshot, earlier: Record | None) -> Record:
    """`earlier` is the record whose snapshot the store was given, if any."""
    head = orjson.loads(snapshot.parts[HEAD])
    if head["format"] == FORMAT:
        return await decode_record(store, campaign_id, snapshot, earlier)
    require_readable(head["format"], "This session")
    original = await load_world(store, campaign_id, head["map"])
    unsaved = await to_thread.run_sync(migrated_parts, snapshot.parts, original)
    record = await decode_record(store, campaign_id, snapshot.updated(snapshot.revision, unsaved), None)
    return record.replace(unsaved=unsaved)
