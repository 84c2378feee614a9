"""A body too large to parse in the worker means the same as a small one."""

import pytest

from support.clients import GraphQLClient, document, refusal
from support.guarded import code_of
from support.table import ANA

HEXES = [{"col": n // 150, "row": n % 150, "terrain": "forest"} for n in range(22_500)]
SETUP = {"ruleset": "spags", "members": [ANA], "map": {"hexes": HEXES}}


@pytest.fixture
def client(capped):
    capped.cap(300, 20)
    with GraphQLClient(capped.url) as client:
        yield client


def test_a_large_input_is_coerced_as_graphql_says(client):
    made = client.call("createSession", SETUP | {"members": {"id": 7, "name": "Seven"}})
    assert [member["id"] for member in made["session"]["members"]] == ["7"]


def test_a_large_variable_may_be_part_of_an_input(client):
    text = """mutation($map: MapInput, $members: [NewMemberInput!]!) {
      createSession(input: {ruleset: "spags", members: $members, map: $map}) {session {map {hexes {col row terrain}}}}
    }"""
    reply = client.query(text, {"map": SETUP["map"], "members": [ANA]})
    assert reply["data"]["createSession"]["session"]["map"]["hexes"] == HEXES


def test_a_fault_in_a_large_input_is_named(client):
    faulty = SETUP | {"map": {"hexes": [*HEXES, {"col": "one", "row": 1, "terrain": "forest"}]}}
    refused = refusal(client.call, "createSession", faulty)
    assert (refused.code, refused.field) == ("INVALID_INPUT", "map.hexes.22500.col")


def test_a_large_export_imports(client):
    gm = client.new_game(**SETUP)
    copy = client.call("importSession", {"file": gm.export()})
    assert copy["session"]["position"] == gm.session()["position"]


def test_an_action_takes_a_large_variable(client):
    gm = client.new_game()
    note = "n" * 20_000
    gm.editMap(hexes=[{"col": col, "row": 90, "terrain": "forest", "note": note} for col in range(30)])
    assert [each["note"] for each in gm.map(minRow=90)["hexes"]] == [note] * 30


def test_a_large_variable_of_the_wrong_type_is_refused(client):
    reply = client.query(document("createSession"), {"input": "x" * 600_000})
    assert code_of(reply) == "INVALID_INPUT"
