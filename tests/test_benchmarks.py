"""The benchmark still fits the API, and does not count a failure as a success. Nothing is timed."""

import json
import sys
from contextlib import closing
from itertools import cycle, islice
from types import SimpleNamespace

import pytest

from hexmarch.sessions.operations import OPERATIONS
from hexmarch.systems.registry import SYSTEMS
from support.clients import Refused
from support.processes import ROOT

sys.path.append(str(ROOT))

from benchmarks import games, maps
from benchmarks.calls import Caller, graphql
from benchmarks.cases import Case, Size
from benchmarks.wide import time_case


@pytest.fixture
def caller(service):
    with closing(Caller(service.port)) as caller:
        yield caller


@pytest.fixture
def lua(redis_server):
    """Calls a function of wrk's checker, in Redis, whose Lua is the same language."""
    module = f"(function() {(ROOT / 'benchmarks/replies.lua').read_text()} end)()"
    with redis_server.client() as redis:
        yield lambda call, body: redis.eval(f"local body = ARGV[1] return {module}.{call}", 0, body)


@pytest.mark.parametrize("forage", [games.graphql_forage, games.rest_forage])
def test_only_an_action_that_happened_is_counted(caller, lua, forage):
    game = caller.new_game(games.setup(1))
    status, body, _ = caller.exchange(forage(game))
    assert lua(f"fault({status}, body, 2, 3)", body) is None
    assert lua("session_id(body)", body) == game.id.encode()
    assert lua("fault(200, body, 3, 3)", body) == b"not the next version"
    assert lua("fault(200, body, 2, 5)", body) == b"the wrong number of checks"
    assert "EVENT_CHECK" in json.dumps(game.journal())


def test_both_checkers_fail_on_each_kind_of_error(caller, lua):
    game = caller.new_game(games.setup(1))
    game.removeMember(member="bo")
    failures = {
        b"HTTP 409": games.rest_forage(game),
        b"userErrors": games.graphql_forage(game),
        b"errors": graphql("{ noSuchField }", {}),
    }
    for fault, call in failures.items():
        status, body, _ = caller.exchange(call)
        assert lua(f"fault({status}, body, 3, 3)", body) == fault
        with pytest.raises(Refused):
            caller.send(call)


def test_the_gms_chores_make_a_game_playable_again(caller, lua):
    game, done = caller.new_game(games.setup(1)), []
    while not game.wait()["session"]["pendingEvent"]:
        pass
    game.changeMember(member="bo", changes={"hitPoints": -5})
    while chore := lua("chore(body)", caller.exchange(games.session_read(game))[1]):
        assert chore not in done
        done.append(chore)
        caller.send(games.chores(game)[chore.decode() if isinstance(chore, bytes) else str(chore)])
    assert {b"resolve", 2} <= set(done)
    caller.send(games.graphql_forage(game))


@pytest.mark.parametrize("forage", [games.graphql_forage, games.rest_forage])
def test_an_action_like_a_clients_has_a_key_that_counts(caller, forage):
    game = caller.new_game(games.setup(1))
    call = forage(game, like_a_client=True)
    assert "gzip" in call.headers["Accept-Encoding"]
    assert [caller.exchange(call)[0], caller.exchange(call)[0], game.session()["version"]] == [200, 200, 2]


def test_each_timed_read_and_step_follows_a_real_change(caller):
    server, game = SimpleNamespace(caller=caller), caller.new_game(games.setup(1, games.square_map(10)))
    hexes = caller.send(games.map_read(game))["data"]["session"]["map"]["hexes"]
    for series in (
        maps.reads_after_edits(server, game, hexes),
        maps.reads_after_steps(server, 1, side=10),
        maps.one_hex_journeys(server, 20, known_rows=10),
    ):
        assert len(list(islice(series, 3))) == 3
    with pytest.raises(SystemExit, match="wrong hexes"):
        next(maps.reads_unchanged(server, game, hexes))


def test_the_wide_pass_reaches_every_operation(caller):
    size = Size(members=3, side=10, path=3, journal=4)
    reached = set()
    for ruleset, style in zip(SYSTEMS, cycle(["aliases", "fragments"])):
        reached |= {name for name, _ in time_case(Case(caller, ruleset, size), 0, [style])}
    assert reached == {operation.name for operation in OPERATIONS}
