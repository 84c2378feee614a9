"""Format 1 games, caught in mid-play, show what release 0.1.0 showed at every step of their history.

That release's own server played the games in `1/histories`, once on each store. Each has fog, replaced tokens, a
receipt, and three undone actions that wait for redo.

| Game | Also has |
|---|---|
| `spags_lost` | Edited hexes, ways, rivers and territories, house rules, a lost party and a pending encounter |
| `spags_camp`, `spags_wait` | A camp, or a wait, that has stopped for real dice |
| `reaches` | The same edits, house rules, and an encounter pending in the night |

`games.json.xz` holds their tokens, exports and views, and as `steps` the views after each undo back to the start
and each redo to the end. The other two files are the stores as they were before those steps.
"""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import pytest

from faults.servers import ask, services
from formats.stored import StoredInRedis, StoredInSqlite, house_rules, read, within
from hexmarch.sessions.record import FORMAT
from support.clients import GraphQLClient, RestClient, Seat, refusal
from support.processes import RedisServer, eventually

FOLDER = Path(__file__).parent / "1" / "histories"
GAMES = read(FOLDER / "games.json.xz")


@pytest.fixture(params=["redis", "sqlite"])
def store(request, tmp_path):
    if request.param == "sqlite":
        yield StoredInSqlite(tmp_path, FOLDER / "sqlite.sql.xz")
    else:
        with RedisServer(tmp_path / "redis") as server:
            yield StoredInRedis(server, FOLDER / "redis.json.xz")


@pytest.fixture
def server(store, tmp_path):
    with services(tmp_path, 1, **store.settings) as [started]:
        yield started


@pytest.fixture
def client(server):
    with RestClient(server.url) as opened:
        yield opened


def seat(client, store, game):
    held = game[store.kind]
    return Seat.of(client, {**held, "session": {"id": held["id"]}})


def stored_format(store, gm):
    return json.loads(store.parts(gm.id)["head"])["format"]


def assert_shows(gm, views, apart_from=()):
    for viewer, then in zip((gm, gm.player), views, strict=True):
        session = {name: value for name, value in then["session"].items() if name not in apart_from}
        # The rules now keep carousing to settlements, and these maps have none.
        session["allowedActions"] = [name for name in session["allowedActions"] if name != "carouse"]
        expected = {"session": session | {"id": gm.id}, "map": then["map"]}
        assert within(expected, {"session": viewer.session(), "map": viewer.map()}) == expected


def assert_has_journal(gm, game):
    for viewer, entries in zip((gm, gm.player), game["journals"], strict=True):
        assert within(entries, viewer.journal(limit=len(entries))["entries"]) == entries


def assert_untouched(gm, game):
    assert_shows(gm, game["views"])
    assert_has_journal(gm, game)
    assert house_rules(gm) == game["houseRules"]


def retrace(seats, steps, apart_from=()):
    """Each step is taken through one seat, and seen through the next."""
    turns = cycle(seats)
    actor = next(turns)
    for step in steps:
        getattr(actor, step["operation"])()
        assert_shows(actor := next(turns), step["views"], apart_from)


def test_two_workers_retrace_every_step_of_undo_and_redo(store, tmp_path):
    with (
        services(tmp_path, **store.settings) as (one, other),
        RestClient(one.url) as rest,
        GraphQLClient(other.url) as gql,
    ):
        for game in GAMES.values():
            seats = [seat(client, store, game) for client in (rest, gql)]
            for gm in seats:
                assert_untouched(gm, game)
            assert stored_format(store, gm) == 1
            retrace(seats, game["steps"])
            assert stored_format(store, gm) == FORMAT
            assert house_rules(gm) == game["houseRulesAtTheEnd"]


def test_redo_can_be_the_first_change(store, client):
    for game in GAMES.values():
        retrace([seat(client, store, game)], game["steps"][-3:], apart_from=["version"])


def test_old_history_lies_whole_under_a_new_action_and_a_restart(store, server, client):
    road = {"kind": "ROAD", "hexes": [{"col": 2, "row": 1}, {"col": 2, "row": 2}]}
    edited = {}
    for name, game in GAMES.items():
        gm = seat(client, store, game)
        gm.editMap(hexes=[{"col": 2, "row": 2, "terrain": "desert"}], addWays=[road], removeWays=[0])
        edited[name] = gm.map()
    server.kill()
    server.start()
    for name, game in GAMES.items():
        gm = seat(client, store, game)
        assert gm.map() == edited[name]
        gm.undo()
        assert_shows(gm, game["views"], apart_from=["version", "redoable"])
        retrace([gm], game["steps"][:-3], apart_from=["version", "redoable"])
        gm.redo()
        assert gm.map() == edited[name]


def test_tokens_and_receipts_hold_before_and_after_the_first_change(store, client):
    for game in GAMES.values():
        gm, sent = seat(client, store, game), game["receipt"]
        reply = {**sent["reply"], "session": sent["reply"]["session"] | {"id": gm.id}}
        for format_now, step in zip((1, FORMAT), game["steps"], strict=False):
            assert within(reply, gm.writeNote(key=sent["key"], **sent["fields"])) == reply
            assert refusal(gm.setSupplies, key=sent["key"], personDays=1).code == "IDEMPOTENCY_KEY_REUSED"
            for token in game[store.kind]["replacedTokens"]:
                assert refusal(Seat(client, gm.id, token).session).code == "UNAUTHENTICATED"
            assert stored_format(store, gm) == format_now
            retrace([gm], [step])


def test_replacing_a_token_can_be_the_first_change(store, server, client):
    game = GAMES["spags_lost"]
    gm = seat(client, store, game)
    gm.player.token = gm.replaceToken(role="PLAYER")["token"]
    server.kill()
    server.start()
    assert refusal(seat(client, store, game).player.session).code == "UNAUTHENTICATED"
    assert_shows(gm, game["views"], apart_from=["version"])


def test_a_paused_camp_or_wait_goes_on_from_where_it_stopped(store, client):
    for name in ("spags_camp", "spags_wait"):
        gm, resume = seat(client, store, GAMES[name]), GAMES[name]["resume"]
        gm.setOptions(realDice=False)
        gm.setSupplies(personDays=30)
        session = getattr(gm, resume["operation"])(**resume["fields"])["session"]
        # Each began in the first period of day 1, to last for 20, and a day has 6.
        assert (session["day"], session["period"]) == (4, 3)


@contextmanager
def taking_no_writes(store, *redis_setting):
    if store.kind == "redis":
        ask(store.server, "CONFIG", "SET", *redis_setting, 1)
        yield
        ask(store.server, "CONFIG", "SET", *redis_setting, 0)
    else:
        with store.connect() as database:
            database.execute("BEGIN IMMEDIATE")
            yield


def test_a_store_that_is_full_or_takes_no_writes_can_be_read_and_exported(store, client):
    for redis_setting in ("maxmemory", "min-replicas-to-write"):
        with taking_no_writes(store, redis_setting):
            for game in GAMES.values():
                gm = seat(client, store, game)
                before = store.parts(gm.id)
                if store.kind == "redis":  # SQLite would wait for the lock.
                    assert refusal(gm.undo).status == 503
                assert_untouched(gm, game)
                assert gm.export()["format"] == FORMAT
                assert store.parts(gm.id) == before
    retrace([gm], game["steps"][:2])


@contextmanager
def commits_held_up(store):
    """Gives a function that says whether a commit has got as far as it can."""
    if store.kind == "redis":
        ask(store.server, "CLIENT", "PAUSE", 60_000, "WRITE")
        yield lambda: b"blocked_clients:1" in ask(store.server, "INFO", "clients")
        eventually(lambda: b"blocked_clients:0" in ask(store.server, "INFO", "clients"))
        ask(store.server, "CLIENT", "UNPAUSE")
        return

    def is_locked():
        try:
            database.executescript("BEGIN IMMEDIATE; ROLLBACK")
        except sqlite3.OperationalError:
            return True

    # A commit writes its receipt last, so this stalls it with every part written.
    forever = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"
    with store.connect() as database:
        database.execute(f"CREATE TRIGGER stall AFTER INSERT ON receipts BEGIN SELECT ({forever}); END")
        database.execute("PRAGMA busy_timeout = 500")
        yield is_locked
        database.execute("DROP TRIGGER stall")


def test_a_kill_during_or_just_after_the_first_change_loses_nothing(store, server, client):
    game = GAMES["spags_lost"]
    gm = seat(client, store, game)
    before = store.parts(gm.id)
    with ThreadPoolExecutor(1) as background, commits_held_up(store) as is_held:
        background.submit(gm.undo, key="first")
        try:
            eventually(is_held)
        finally:
            server.kill()
    assert store.parts(gm.id) == before
    server.start()
    assert_untouched(gm, game)
    with ThreadPoolExecutor(1) as background:
        background.submit(gm.undo, key="first")
        eventually(lambda: stored_format(store, gm) == FORMAT)
        server.kill()
    server.start()
    gm.undo(key="first")
    assert_shows(gm, game["steps"][0]["views"])
    retrace([gm], game["steps"][1:])


@pytest.mark.parametrize("name", GAMES)
def test_an_export_opens_whole_and_can_be_moved_again(api, name):
    game = GAMES[name]
    file = game["export"]
    for _ in range(2):
        gm = Seat.of(api, api.look_up("importSession", file=file))
        assert_shows(gm, game["views"], apart_from=["version", "undoable", "redoable"])
        assert_has_journal(gm, game)
        assert house_rules(gm) == game["houseRules"]
        file = gm.export()
