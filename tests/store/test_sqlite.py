"""What is particular to SQLite: its file."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from hexmarch.store.base import Outage, Snapshot, Verdict
from hexmarch.store.sqlite import LAYOUT, SqliteStore
from hexmarch.store.sqlite_file import WAL_BYTES
from store.commits import commit, new_campaign

pytestmark = pytest.mark.anyio
FILES = ["hexmarch.sqlite3", "hexmarch.sqlite3-shm", "hexmarch.sqlite3-wal"]


def test_a_file_from_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILES[0])) as db:
        db.execute(f"PRAGMA user_version = {LAYOUT + 1}")
    with pytest.raises(sqlite3.DatabaseError, match="later release"):
        SqliteStore(tmp_path)


async def test_only_their_owner_may_read_the_files_whether_new_or_old(tmp_path, opened):
    tmp_path.chmod(0o755)
    for _ in ("new", "old"):
        await new_campaign(opened(SqliteStore(tmp_path)))
        assert {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == dict.fromkeys(
            FILES, 0o600
        )
        for file in tmp_path.iterdir():
            file.chmod(0o644)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("replaced", [False, True])
async def test_nothing_is_acknowledged_once_a_file_has_gone(tmp_path, opened, name, replaced):
    store = opened(SqliteStore(tmp_path))
    campaign = await new_campaign(store)
    await store.ping()
    moved = (tmp_path / name).rename(tmp_path / "moved")
    if replaced:
        shutil.copy(moved, tmp_path / name)
    for attempt in (store.ping(), store.commit(campaign, commit(b"1", b"2")), store.delete(campaign)):
        with pytest.raises(Outage, match="changed nothing"):
            await attempt


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to any file")
async def test_a_file_made_read_only_is_not_ready(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    (tmp_path / FILES[0]).chmod(0o400)
    with pytest.raises(Outage):
        await store.ping()


async def test_a_file_that_takes_no_writes_is_not_ready(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(Outage):
        await store.ping()


async def test_no_one_can_write_during_a_checkpoint_and_the_log_stays_short(tmp_path, opened):
    """A commit that races with a checkpoint can be lost, in SQLite before 3.51.3."""
    store, rivals = opened(SqliteStore(tmp_path)), []

    def try_to_write(_statement):
        with closing(sqlite3.connect(tmp_path / FILES[0], timeout=0)) as rival:
            try:
                rival.execute("BEGIN IMMEDIATE")
                rivals.append("wrote")
            except sqlite3.OperationalError as error:
                rivals.append(error.sqlite_errorname)

    store._file._checkpointer.set_trace_callback(try_to_write)
    campaign, size = await new_campaign(store), WAL_BYTES // 8
    for number in range(1, 40):
        file_size, checkpoints = (tmp_path / FILES[0]).stat().st_size, len(rivals)
        await store.commit(
            campaign, commit(b"%d" % number, b"%d" % (number + 1), blobs={str(number): bytes(size)})
        )
        assert ((tmp_path / FILES[0]).stat().st_size > file_size) == (len(rivals) > checkpoints)
        assert (tmp_path / FILES[2]).stat().st_size < WAL_BYTES + 2 * size
    assert set(rivals) == {"SQLITE_BUSY"}


async def test_commits_that_arrive_together_share_a_transaction_and_one_fails_alone(tmp_path, opened):
    store, statements = opened(SqliteStore(tmp_path)), []
    first, faulty, last = [await new_campaign(store) for _ in range(3)]
    store._db.set_trace_callback(statements.append)
    # The null breaks a constraint only after the revision and the part have been written.
    results = await asyncio.gather(
        store.commit(first, commit(b"1", b"2", {"head": b"first"})),
        store.commit(faulty, commit(b"1", b"2", {"head": b"faulty"}, {"map": None})),
        store.commit(first, commit(b"1", b"3", {"head": b"too late"})),
        store.commit(last, commit(b"1", b"2", {"head": b"last"})),
        return_exceptions=True,
    )
    assert isinstance(results.pop(1), Outage)
    assert results == [Verdict.APPLIED, Verdict.STALE, Verdict.APPLIED]
    assert statements.count("COMMIT") == 1
    assert [await store.load(each) for each in (first, faulty, last)] == [
        Snapshot(b"2", {"head": b"first"}),
        Snapshot(b"1", {"head": b"h"}),
        Snapshot(b"2", {"head": b"last"}),
    ]


async def test_a_full_disk_acknowledges_no_commit_that_it_takes_back(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    campaigns = [await new_campaign(store) for _ in range(3)]
    (pages,) = store._db.execute("PRAGMA page_count").fetchone()
    store._db.execute(f"PRAGMA max_page_count = {pages + 10}")
    commits = [commit(b"1", b"2", blobs={"entry": bytes(size)}) for size in (1, 1_000_000, 1)]
    results = await asyncio.gather(*map(store.commit, campaigns, commits), return_exceptions=True)
    assert "is full" in str(results[1])
    for campaign, result in zip(campaigns, results, strict=True):
        assert (await store.load(campaign)).revision == (b"2" if result is Verdict.APPLIED else b"1")


async def test_a_caller_who_gives_up_holds_up_no_other_commit(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    campaigns = [await new_campaign(store) for _ in range(2)]
    for steps in range(1, 4):
        revision = (await store.load(campaigns[1])).revision
        leaves = asyncio.create_task(store.commit(campaigns[0], commit(b"1", b"2")))
        stays = asyncio.create_task(store.commit(campaigns[1], commit(revision, revision + b"+")))
        for _ in range(steps):
            await asyncio.sleep(0)
        leaves.cancel()
        assert await stays is Verdict.APPLIED
