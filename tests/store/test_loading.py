"""Loading only what changed, and loading a large campaign in steps."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from faults.servers import ask, patient
from hexmarch.store.base import LOGGED_COMMITS, MOST_CHANGED_PARTS, NO_CAMPAIGN, Snapshot
from hexmarch.store.redis import RedisStore, keys_of
from hexmarch.store.sqlite import SqliteStore
from store.commits import commit, new_campaign

pytestmark = pytest.mark.anyio
PARTS = {f"hex:{number}": b"%100d" % number for number in range(20_000)}


async def change(store, campaign, before, parts):
    """Returns what the campaign then holds."""
    revision = b"%d" % (int(before.revision) + 1)
    await store.commit(campaign, commit(before.revision, revision, parts))
    return Snapshot(revision, {**before.parts, **parts})


async def large_campaign(store):
    campaign = await new_campaign(store)
    return campaign, await change(store, campaign, await store.load(campaign), PARTS)


async def test_from_any_recent_snapshot_a_load_names_just_the_parts_that_differ(connect):
    dice, workers = Random(1), [connect(), connect()]
    campaign = await new_campaign(workers[0])
    history = [await workers[0].load(campaign)]
    assert history[0].changed is None
    for turn in range(LOGGED_COMMITS + 30):
        parts = {f"é {dice.randrange(30)}": b"\0" * dice.randrange(3) for _ in range(dice.randrange(4))}
        latest = await change(dice.choice(workers), campaign, history[-1], parts)
        await workers[0].commit(
            campaign, commit(latest.revision, latest.revision, receipt=f"no change {turn}")
        )
        known = dice.choice(history[-LOGGED_COMMITS:])
        loaded = await dice.choice(workers).load(campaign, known)
        assert loaded == latest
        assert loaded.changed == {name for name, _ in latest.parts.items() - known.parts.items()}
        history.append(latest)
    for behind, whole in (LOGGED_COMMITS, False), (LOGGED_COMMITS + 1, True):
        loaded = await workers[0].load(campaign, history[-1 - behind])
        assert (loaded, loaded.changed is None) == (latest, whole)


async def test_a_snapshot_that_is_no_ancestor_is_not_built_on(connect):
    store = connect()
    campaign = await new_campaign(store)
    latest = await change(store, campaign, await store.load(campaign), {"state": b"s"})
    loaded = await store.load(campaign, Snapshot(b"lost in a failover", {"head": b"x", "extra": b"x"}))
    assert (loaded, loaded.changed) == (latest, None)


async def test_a_snapshot_rewritten_in_memory_stays_current_but_is_not_built_on(connect):
    store = connect()
    campaign = await new_campaign(store)
    stored = await store.load(campaign)
    rewritten = stored.updated(stored.revision, {"head": b"migrated", "extra": b"x"})
    assert await store.load(campaign, rewritten) is rewritten
    latest = await change(store, campaign, stored, {"state": b"s"})
    loaded = await store.load(campaign, rewritten)
    assert (loaded, loaded.changed) == (latest, None)


@pytest.mark.parametrize("sizes", [[MOST_CHANGED_PARTS], [1, MOST_CHANGED_PARTS + 1, 1], [600, 600]])
async def test_changes_to_many_parts_all_arrive(connect, sizes):
    store = connect()
    campaign = await new_campaign(store)
    known = latest = await store.load(campaign)
    for turn, size in enumerate(sizes):
        latest = await change(store, campaign, latest, {f"{turn}:{number}": b"x" for number in range(size)})
    loaded = await store.load(campaign, known)
    assert (loaded, loaded.changed is None) == (latest, sum(sizes) > MOST_CHANGED_PARTS)


@pytest.mark.parametrize("then_another", [False, True])
@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_a_commit_by_a_release_that_kept_no_log_is_not_missed(
    tmp_path, redis_server, opened, kind, then_another
):
    store = opened(SqliteStore(tmp_path) if kind == "sqlite" else RedisStore(patient(redis_server.url)))
    campaign = await new_campaign(store)
    known = await store.load(campaign)
    await change(store, campaign, known, {"state": b"s"})
    if kind == "redis":
        ask(redis_server, "HSET", keys_of(campaign)[0], "", "3", "head", "new")
    else:
        with closing(sqlite3.connect(tmp_path / "hexmarch.sqlite3")) as db, db:
            db.execute("UPDATE games SET stamp = ?", (b"3",))
            db.execute("UPDATE pages SET value = ? WHERE name = 'head'", (b"new",))
    latest = Snapshot(b"3", {"head": b"new", "state": b"s"})
    if then_another:
        latest = await change(store, campaign, latest, {"state": b"t"})
    assert await store.load(campaign, known) == latest


async def test_one_changed_part_of_many_costs_redis_few_bytes(redis_server, opened):
    def bytes_sent():
        return int(re.search(rb"total_net_output_bytes:(\d+)", ask(redis_server, "INFO", "stats"))[1])

    store = opened(RedisStore(patient(redis_server.url)))
    campaign, known = await large_campaign(store)
    latest = await change(store, campaign, known, {"hex:7": b"edited"})
    before = bytes_sent()
    assert await store.load(campaign, known) == latest
    assert bytes_sent() - before < 10_000
    await store.delete(campaign)


def between_steps(store, interfere):
    """Calls `interfere` with the number and reply of each command that the store sends."""
    call, replies = store._call, []

    async def interrupted(*arguments, **options):
        replies.append(await call(*arguments, **options))
        await interfere(len(replies), replies[-1])
        return replies[-1]

    store._call = interrupted


@pytest.mark.parametrize("fault", [None, "a huge commit", "a restore", "a cursor from another node"])
async def test_a_large_campaign_comes_in_small_steps_and_is_one_snapshot(redis_server, opened, fault):
    reader, writer = (opened(RedisStore(patient(redis_server.url))) for _ in range(2))
    dice, (campaign, first) = Random(2), await large_campaign(writer)
    key, history, sizes = keys_of(campaign)[0], [first], []
    backup = ask(redis_server, "DUMP", key)

    async def interfere(step, reply):
        sizes.append(len(reply[-1]))
        count = 2_000 if (step, fault) == (20, "a huge commit") else 20
        parts = {f"hex:{dice.randrange(25_000)}": b"%d" % step for _ in range(count)}
        history.append(await change(writer, campaign, history[-1], parts))
        if (step, fault) == (20, "a restore"):
            ask(redis_server, "RESTORE", key, 0, backup, "REPLACE")
            await writer.commit(campaign, commit(first.revision, b"1000"))
            history.append(Snapshot(b"1000", first.parts))
        if (step, fault) == (20, "a cursor from another node"):
            reply[2] = b"255"

    between_steps(reader, interfere)
    assert await reader.load(campaign) == history[-2]
    assert max(sizes) < 600
    await writer.delete(campaign)


async def test_a_campaign_deleted_during_its_load_is_not_found(redis_server, opened):
    reader, writer = (opened(RedisStore(patient(redis_server.url))) for _ in range(2))
    await writer.commit("deleted during its load", commit(NO_CAMPAIGN, b"1", PARTS))
    between_steps(reader, lambda *_: writer.delete("deleted during its load"))
    assert await reader.load("deleted during its load") is None
