"""Values written ahead of a campaign's first commit."""

import sqlite3
from contextlib import closing
from secrets import token_hex

import pytest

from hexmarch.store.base import NO_CAMPAIGN, STAGING_SECONDS, Outage, Verdict
from hexmarch.store.redis import RedisStore, keys_of
from hexmarch.store.sqlite import SqliteStore
from store.commits import commit, new_campaign

pytestmark = pytest.mark.anyio

ENTRIES = {f"entry:{number}": b"%d" % number for number in range(1_200)}


async def test_staged_values_are_unseen_until_the_first_commit(connect):
    store, campaign = connect(), token_hex(12)
    await store.stage(campaign, ENTRIES)
    await store.stage(campaign, {"map": bytes(2_000_000), "rules": b"old"})
    assert await store.load(campaign) is None
    assert await store.read(campaign, ["map", "entry:0"]) == [None, None]
    first = commit(NO_CAMPAIGN, b"1", {"head": b"h"}, {"rules": b"new"})
    assert await store.commit(campaign, first) is Verdict.APPLIED
    assert await store.commit(campaign, first) == b"receipt of 1"
    assert await store.read(campaign, [*ENTRIES, "map", "rules"]) == [
        *ENTRIES.values(),
        bytes(2_000_000),
        b"new",
    ]


async def test_a_campaign_whose_staged_values_have_gone_is_never_created(connect):
    store, campaign = connect(), token_hex(12)
    await store.stage(campaign, ENTRIES)
    await connect().delete(campaign)
    for attempt in (store.stage(campaign, {"map": b"m"}), store.commit(campaign, commit(NO_CAMPAIGN, b"1"))):
        with pytest.raises(Outage, match="nothing was created"):
            await attempt
    assert await store.load(campaign) is None


async def test_staging_cannot_touch_a_campaign_that_exists(connect):
    store = connect()
    campaign = await new_campaign(store)
    with pytest.raises(Outage):
        await store.stage(campaign, {"map": b"x"})
    assert await store.read(campaign, ["map"]) == [b"m"]


async def test_in_redis_staged_values_expire_unless_they_are_committed(redis_server, opened):
    store, campaign = opened(RedisStore(redis_server.url)), token_hex(12)
    await store.stage(campaign, ENTRIES)
    with redis_server.client() as client:
        assert 0 < client.ttl(keys_of(campaign)[1]) <= STAGING_SECONDS
        await store.commit(campaign, commit(NO_CAMPAIGN, b"1"))
        assert client.ttl(keys_of(campaign)[1]) == -1


async def test_in_sqlite_staged_values_expire_unless_they_are_committed(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    for campaign in ("kept", "abandoned"):
        await store.stage(campaign, ENTRIES)
    await store.commit("kept", commit(NO_CAMPAIGN, b"1"))
    with closing(sqlite3.connect(tmp_path / "hexmarch.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE games SET expires = expires - ?", (STAGING_SECONDS,))
        await store.commit("kept", commit(b"1", b"2"))
        assert db.execute("SELECT DISTINCT game FROM shelf").fetchall() == [("kept",)]


@pytest.mark.parametrize("same_worker", [True, False])
async def test_staging_can_start_over(connect, same_worker):
    first, campaign = connect(), token_hex(12)
    second = first if same_worker else connect()
    for name in "abc":
        await first.stage(campaign, {name: b"first"})
    second.restart_staging(campaign)
    await second.stage(campaign, {"a": b"second"})
    assert await second.commit(campaign, commit(NO_CAMPAIGN, b"1")) is Verdict.APPLIED
    assert await second.read(campaign, ["a"]) == [b"second"]
