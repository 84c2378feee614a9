"""`hexmarch games`, beside a running service."""

import json

import pytest
from click.testing import CliRunner

from hexmarch.cli import main
from support.clients import RestClient, Seat, refusal
from support.processes import Service
from support.streams import server_sent


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("games")) as service:
        yield service


@pytest.fixture(params=["redis", "sqlite"])
def table(request):
    """A client of a running service, and the command pointed at that service's store."""
    if request.param == "redis":
        service = request.getfixturevalue("service")
        store = ["--redis-url", service.env["HEXMARCH_REDIS_URL"]]
    else:
        service = request.getfixturevalue("on_sqlite")
        store = ["--data-dir", str(service.folder / "data")]
    with RestClient(service.url) as client:
        yield client, lambda *words: CliRunner().invoke(main, ["games", *words, *store])


def test_each_game_is_listed_on_a_line_that_steers_no_terminal(table):
    client, games = table
    gm = client.new_game(members=[{"id": "a", "name": "Ana\x1b[2J\n\tx"}, {"id": "b", "name": "Bo"}])
    rows = [line.split("\t") for line in games("list").stdout.splitlines()]
    assert [gm.id, "spags", "version 1", "day 1", gm.map()["name"], "Ana [2J  x, Bo"] in rows


def test_a_damaged_game_is_listed_as_such_and_hides_no_other(rest, redis_server):
    damaged, whole = rest.new_game(), rest.new_game()
    with redis_server.client() as redis:
        redis.hset(f"hexmarch:{{{damaged.id}}}:pages", mapping={"": "another revision", "head": "{"})
    done = CliRunner().invoke(main, ["games", "list", "--redis-url", redis_server.url])
    listed = dict(line.split("\t", 1) for line in done.stdout.splitlines())
    assert listed[damaged.id].startswith("This game is damaged")
    assert listed[whole.id].startswith("spags")


def test_a_new_token_opens_the_game_and_shuts_the_old_one_out(table):
    client, games = table
    old = client.new_game()
    with server_sent(old) as updates:
        next(updates)
        (token,) = games("new-token", old.id).stdout.splitlines()
        assert refusal(next, updates).code == "UNAUTHENTICATED"
    assert refusal(old.writeNote, text="Hello").code == "UNAUTHENTICATED"
    assert Seat(client, old.id, token).writeNote(text="Hello")["session"]["version"] == 3
    assert old.player.session()["version"] == 3


def test_the_export_is_the_one_that_the_service_gives(table):
    client, games = table
    gm = client.new_game()
    gm.writeNote(text="Ssh, Zoë.", secret=True)
    assert json.loads(games("export", gm.id).stdout_bytes) == gm.export()


def test_a_deleted_game_is_gone_for_the_service_and_others_stay(table):
    client, games = table
    gm, other = client.new_game(), client.new_game()
    assert games("delete", gm.id).exit_code == 0
    assert (refusal(gm.wait).code, other.session()["version"]) == ("NOT_FOUND", 1)


def test_each_party_is_listed_and_several_are_deleted_only_on_purpose(table):
    client, games = table
    gm = client.new_game()
    scouts = gm.splitParty(members=["bo"], name="Scouts")["newSession"]["id"]
    listed = {line.split("\t")[0]: line.split("\t")[-1] for line in games("list").stdout.splitlines()}
    assert (listed[gm.id], listed[scouts]) == ("Ana", "Scouts: Bo")
    assert "--whole-campaign" in games("delete", scouts).stderr
    assert games("delete", scouts, "--whole-campaign").exit_code == 0
    assert refusal(gm.session).code == "NOT_FOUND"


@pytest.mark.parametrize("command", ["new-token", "export", "delete"])
def test_an_unknown_id_is_an_error_and_prints_nothing_else(table, command):
    done = table[1](command, "nothing")
    assert (done.exit_code, done.stdout, done.stderr) == (1, "", "Error: There is no session with this id.\n")


def test_a_mistyped_folder_is_not_made(tmp_path):
    done = CliRunner().invoke(main, ["games", "list", "--data-dir", str(tmp_path / "dta")])
    assert (done.exit_code, "No games are kept in" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
