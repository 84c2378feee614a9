"""Every later release must open what an earlier one stored or exported. Never rewrite the files of a format.

Each folder holds one format's games: as Redis and SQLite held them, as they were exported, and, in
`expected.json`, their tokens and what they showed then.
"""

import json
from pathlib import Path

import pytest

from formats.stored import StoredInRedis, StoredInSqlite, house_rules, read, within
from hexmarch.sessions.record import FORMAT
from support.clients import RestClient, Seat, refusal
from support.processes import Service

RELEASED = [1]
FORMATS = pytest.mark.parametrize(
    "folder", [Path(__file__).parent / str(number) for number in RELEASED], ids=lambda path: path.name
)


def views(gm, entries):
    return [
        {"session": seat.session(), "map": seat.map(), "journal": seat.journal(limit=entries)["entries"]}
        for seat in (gm, gm.player)
    ]


def plays_on(gm):
    gm.resolveEvent()
    return [roll for ruling in gm.camp()["rulings"] for roll in ruling["rolls"]]


def assert_whole(gm, game):
    assert within(game["views"], views(gm, game["version"])) == game["views"]
    assert house_rules(gm) == game["houseRules"]
    assert within(game["nextRolls"], plays_on(gm)) == game["nextRolls"]


@FORMATS
@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_a_stored_game_opens_whole(folder, store, tmp_path, redis_server):
    stored = (
        StoredInRedis(redis_server, folder / "redis.json")
        if store == "redis"
        else StoredInSqlite(tmp_path, folder / "sqlite.sql")
    )
    with Service(tmp_path, **stored.settings) as service, RestClient(service.url) as client:
        for game in read(folder / "expected.json").values():
            gm = Seat.of(client, game[store])
            assert_whole(gm, game)
            for _ in range(gm.session()["undoable"]):
                first = gm.undo()["session"]
            assert within(game["atTheStart"], first) == game["atTheStart"]


@FORMATS
def test_an_exported_game_opens_whole(folder, api):
    for ruleset, game in read(folder / "expected.json").items():
        assert_whole(Seat.of(api, api.look_up("importSession", file=read(folder / f"{ruleset}.json"))), game)


def test_every_format_before_the_present_one_has_fixtures():
    assert set(range(1, FORMAT)) <= set(RELEASED)


def test_a_game_from_a_later_release_is_refused_and_left_alone(rest, redis_server):
    gm = rest.new_game()
    parts = f"hexmarch:{{{gm.id}}}:pages"
    with redis_server.client() as redis:
        redis.hset(parts, mapping={"": "another revision", "head": json.dumps({"format": FORMAT + 1})})
        before = redis.hgetall(parts)
        assert refusal(gm.wait).code == "UNSUPPORTED_FORMAT"
        assert redis.hgetall(parts) == before
