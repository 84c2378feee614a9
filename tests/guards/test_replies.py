"""What a short query can multiply: each reply is bounded, and what real clients ask for is within the bound."""

import asyncio
import itertools
import json
from types import SimpleNamespace

import pytest
from graphql import validate

from hexmarch.api.callers import Caller, Policy
from hexmarch.api.graphql import documents, replies
from hexmarch.api.graphql.preparer import Preparer
from hexmarch.api.graphql.replies import LARGEST_REPLY, ByteBudget, ReplyWriter
from hexmarch.sessions.operation import Call
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.settings import Settings
from support.clients import GraphQLClient, RestClient
from support.guarded import code_of, open_socket

NOTE = "n" * 20_000


def aliases(selection, count, length=1):
    return " ".join(f"{'a' * length}{n}:{selection}" for n in range(count))


@pytest.fixture(scope="module")
def gm(uncapped):
    """Of a game with 8 MB of notes."""
    hexes = [{"col": n // 20, "row": n % 20, "terrain": "forest", "note": NOTE} for n in range(400)]
    with RestClient(uncapped.url) as client:
        return client.new_game(map={"hexes": hexes})


@pytest.fixture(params=["http", "socket"])
def ask(request, capped, gm):
    if request.param == "http":
        with GraphQLClient(capped.url) as client:
            yield lambda query, variables=None: client.query(query, variables, gm.token)
    else:
        with open_socket(capped, gm.token, options={"max_size": None}) as socket:
            names = map(str, range(100))
            yield lambda query, variables=None: socket.ask(query, variables, next(names))


def test_a_name_may_have_200_characters(ask):
    assert code_of(ask("{" + "a" * 200 + ":__typename}")) is None
    assert code_of(ask("{" + "a" * 201 + ":__typename}")) == "TOO_LARGE"
    assert code_of(ask("query " + "a" * 201 + "{__typename}")) == "TOO_LARGE"


@pytest.mark.parametrize(
    "selection",
    ["a" * 28_000 + ":name", aliases("description", 99, 190)],
    ids=["one long alias", "many aliases"],
)
def test_introspection_cannot_be_multiplied(ask, selection):
    reply = ask("{__schema{types{fields{" + selection + "}}}}")
    assert (code_of(reply), "data" in reply) == ("TOO_LARGE", False)


def test_look_ups_cannot_be_multiplied(ask):
    steps = json.dumps(["road"] * 1_000)
    reply = ask(f"{{pathPeriods(steps:{steps}){{rulings{{{aliases('text', 99, 190)}}}}}}}")
    assert (code_of(reply), reply["data"]) == ("TOO_LARGE", {"pathPeriods": None})


@pytest.mark.parametrize("also", ["", '__type(name:"Hex"){name}'], ids=["strict", "coerced"])
def test_notes_cannot_be_multiplied_and_the_rest_is_still_answered(ask, gm, also):
    reply = ask(f'{{session(id:"{gm.id}"){{map{{hexes{{{aliases("note", 90)}}}}} version}} {also}}}')
    assert (code_of(reply), reply["errors"][0]["path"]) == ("TOO_LARGE", ["session", "map"])
    assert reply["data"]["session"]["map"] is None
    assert reply["data"]["session"]["version"] >= 1
    assert [
        each["note"]
        for each in ask(f'{{session(id:"{gm.id}"){{map{{hexes{{note}}}}}}}}')["data"]["session"]["map"][
            "hexes"
        ]
    ] == [NOTE] * 400


def test_a_cached_map_cannot_be_multiplied(ask, gm):
    reply = ask(f'{{session(id:"{gm.id}"){{{aliases("map(maxCol:17){hexes{note}}", 19)}}}}}')
    assert (code_of(reply), reply["data"]["session"]["a18"]) == ("TOO_LARGE", None)


def test_an_action_stands_though_what_is_read_after_it_is_too_large(ask, gm):
    selection = f"{{session{{version map{{hexes{{{aliases('note', 90)}}}}}}} userErrors{{code}}}}"
    before = ask(f'{{session(id:"{gm.id}"){{version}}}}')["data"]["session"]["version"]
    reply = ask(f'mutation{{camp(input:{{sessionId:"{gm.id}"}}){selection}}}')
    assert code_of(reply) == "TOO_LARGE"
    assert reply["data"]["camp"] == {"session": {"version": before + 1, "map": None}, "userErrors": []}
    with RestClient(gm.client.url) as client:
        gm.through(client).undo()


def test_an_update_cannot_be_multiplied(capped, gm):
    selection = f"{{version session{{map{{hexes{{{aliases('note', 90)}}}}}}}}}"
    with open_socket(capped, gm.token) as socket:
        reply = socket.ask(f'subscription{{updates(sessionId:"{gm.id}"){selection}}}')
    assert (code_of(reply), reply["data"]["updates"]["session"]) == ("TOO_LARGE", {"map": None})


def test_a_sockets_budget_is_free_again_once_a_reply_is_sent(capped, gm):
    with open_socket(capped, gm.token, options={"max_size": None}) as socket:
        for name in "1234":
            assert "errors" not in socket.ask(f'{{session(id:"{gm.id}"){{map{{hexes{{note}}}}}}}}', name=name)


@pytest.mark.parametrize("read", ["travelLog", "picture", "journal{nextAfter}"])
def test_a_query_may_have_19_long_reads(ask, gm, read):
    assert code_of(ask(f'{{session(id:"{gm.id}"){{{aliases(read, 20)}}}}}')) == "TOO_LARGE"


def test_operations_on_a_socket_start_in_the_order_sent(capped):
    with GraphQLClient(capped.url) as client:
        gm = client.new_game()
    undo = f'mutation{{undo(input:{{sessionId:"{gm.id}"}}){{userErrors{{code}}}}}}'
    with open_socket(capped, gm.token) as socket:
        assert code_of(socket.ask(undo)) == "NOTHING_TO_DO"
        socket.send(
            f'mutation{{camp(input:{{sessionId:"{gm.id}"}}){{__typename}}}}' + "#\n" * 9_000, name="2"
        )
        assert code_of(socket.ask(undo, name="3")) is None


def turns_of_the_loop_during(work):
    async def count():
        task, turns = asyncio.create_task(work), 0
        while not task.done():
            turns += 1
            await asyncio.sleep(0)
        task.result()
        return turns

    return asyncio.run(count())


def test_other_requests_run_while_a_query_is_checked_and_while_a_long_reply_is_written(monkeypatch):
    preparer, caller = Preparer(OPERATIONS), Caller({}, Policy(Settings()), Call(None, None), None)
    made = SimpleNamespace()

    def validate_after_another_request(*arguments):
        # On the loop's own thread, this would wait in vain.
        made.other = asyncio.run_coroutine_threadsafe(asyncio.sleep(0, "answered"), made.loop).result(60)
        return validate(*arguments)

    async def prepare():
        made.loop, text = asyncio.get_running_loop(), "{__schema{types{fields{" + aliases("name", 99) + "}}}}"
        return await preparer.prepare(caller, text, None, {}, len(text))

    monkeypatch.setattr(documents, "validate", validate_after_another_request)
    request = asyncio.run(prepare())
    assert made.other == "answered"
    # By this clock a second passes between any two looks at it.
    monkeypatch.setattr(replies, "perf_counter", itertools.count(1).__next__)
    assert turns_of_the_loop_during(ReplyWriter(caller, request, ByteBudget(LARGEST_REPLY)).run()) > 2
