"""Values written ahead of a game's first commit."""

import sqlite3
from contextlib import closing
from secrets import token_hex

import pytest

from hexmarch.store.base import NO_GAME, STAGING_SECONDS, Outage, Verdict
from hexmarch.store.redis import RedisStore, keys_of
from hexmarch.store.sqlite import SqliteStore
from store.commits import commit, new_game

pytestmark = pytest.mark.anyio

ENTRIES = {f"entry:{number}": b"%d" % number for number in range(1_200)}


async def test_staged_values_are_unseen_until_the_first_commit(connect):
    store, game = connect(), token_hex(12)
    await store.stage(game, ENTRIES)
    await store.stage(game, {"map": bytes(2_000_000), "rules": b"old"})
    assert await store.load(game) is None
    assert await store.read(game, ["map", "entry:0"]) == [None, None]
    first = commit(NO_GAME, b"1", {"head": b"h"}, {"rules": b"new"})
    assert await store.commit(game, first) is Verdict.APPLIED
    assert await store.commit(game, first) == b"receipt of 1"
    assert await store.read(game, [*ENTRIES, "map", "rules"]) == [*ENTRIES.values(), bytes(2_000_000), b"new"]


async def test_a_game_whose_staged_values_have_gone_is_never_created(connect):
    store, game = connect(), token_hex(12)
    await store.stage(game, ENTRIES)
    await connect().delete(game)
    for attempt in (store.stage(game, {"map": b"m"}), store.commit(game, commit(NO_GAME, b"1"))):
        with pytest.raises(Outage, match="nothing was created"):
            await attempt
    assert await store.load(game) is None


async def test_staging_cannot_touch_a_game_that_exists(connect):
    store = connect()
    game = await new_game(store)
    with pytest.raises(Outage):
        await store.stage(game, {"map": b"x"})
    assert await store.read(game, ["map"]) == [b"m"]


async def test_in_redis_staged_values_expire_unless_they_are_committed(redis_server, opened):
    store, game = opened(RedisStore(redis_server.url)), token_hex(12)
    await store.stage(game, ENTRIES)
    with redis_server.client() as client:
        assert 0 < client.ttl(keys_of(game)[1]) <= STAGING_SECONDS
        await store.commit(game, commit(NO_GAME, b"1"))
        assert client.ttl(keys_of(game)[1]) == -1


async def test_in_sqlite_staged_values_expire_unless_they_are_committed(tmp_path, opened):
    store = opened(SqliteStore(tmp_path))
    for game in ("kept", "abandoned"):
        await store.stage(game, ENTRIES)
    await store.commit("kept", commit(NO_GAME, b"1"))
    with closing(sqlite3.connect(tmp_path / "hexmarch.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE games SET expires = expires - ?", (STAGING_SECONDS,))
        await store.commit("kept", commit(b"1", b"2"))
        assert db.execute("SELECT DISTINCT game FROM shelf").fetchall() == [("kept",)]
