import gzip
import json
import socket

import pytest

from support.clients import GraphQLClient, RestClient, bearer, document, refusal
from support.guarded import CappedService, code_of
from support.table import ANA

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def client(capped):
    with RestClient(capped.url) as client:
        yield client


@pytest.fixture(params=[RestClient, GraphQLClient])
def either(request, capped):
    with request.param(capped.url) as client:
        yield client


def filled(template, filling):
    return json.dumps(template).replace('"HERE"', filling).encode()


def setup(**chart):
    return {"ruleset": "spags", "members": [ANA], "map": {"layout": "ODD_Q", "hexes": [], **chart}}


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_of_an_action_is_limited(client, chunked):
    gm = client.new_game()

    def status(size):
        body = b'{"weather":"clear"}'.ljust(size)
        path, content = f"/v1/sessions/{gm.id}/set-weather", iter([body]) if chunked else body
        return client.http.post(path, content=content, headers=JSON | bearer(gm.token)).status_code

    assert (status(2_000_000), status(2_000_001)) == (200, 413)


def test_the_upload_limit_is_a_setting(tmp_path):
    with CappedService(tmp_path, max_upload_mb=3) as server, RestClient(server.url) as client:

        def status(path, body):
            return client.http.post(path, content=body, headers=JSON).status_code

        game = json.dumps({"ruleset": "spags", "members": [ANA]})
        for path, body in ("/v1/sessions", game), ("/graphql", '{"query":"{__typename}"}'):
            assert status(path, body.ljust(3_000_000)) in (200, 201)
            assert status(path, body.ljust(3_000_001)) == 413

        # An export may hold 4 times as much beside its journal, and 64 times as much in all, once unzipped.
        export = json.dumps(client.new_game().export()).encode()
        assert status("/v1/imports", export.ljust(11_900_000)) == 201
        assert status("/v1/imports", gzip.compress(export.ljust(12_100_000))) == 413
        entry = gzip.compress(b"{}," + b" " * 10_000_000)
        endless = client.http.post("/v1/imports", content=gzip.compress(b'{"journal":[') + entry * 20)
        assert endless.json()["detail"] == "The file is over 192,000,000 bytes."


@pytest.mark.parametrize(
    "filling",
    [b'"' + b"x" * 33_000_000, b"[" + (b"[" + b"0," * 400_000 + b"0],") * 3, b"[" + b"0," * 500_001],
    ids=["a text", "many lists", "one list"],
)
def test_one_entry_of_an_export_is_limited(client, filling):
    reply = client.http.post("/v1/imports", content=gzip.compress(b'{"journal":[' + filling, 1))
    assert reply.json()["code"] == "TOO_LARGE"


@pytest.mark.parametrize("path", ["/v1/sessions", "/v1/imports", "/graphql"])
def test_json_can_be_nested_200_levels_and_no_more(client, path):
    def said(levels):
        return client.http.post(path, content="[" * levels + "]" * levels, headers=JSON).text

    assert "recursion limit" not in said(200)
    assert "recursion limit" in said(202)
    assert "recursion limit" in said(40_000)


def repeated(item, count):
    return "[" + ",".join([item] * count) + "]"


FLOODS = {
    "twenty million objects": lambda: (setup(hexes="HERE"), repeated("{}", 20_000_000)),
    "thirty million numbers": lambda: (setup(hexes="HERE"), repeated("1", 30_000_000)),
    "a list just too long": lambda: (setup(hexes="HERE"), repeated("1", 500_001)),
    "a map of empty hexes": lambda: (setup(hexes="HERE"), repeated("{}", 250_000)),
    "ways of empty steps": lambda: (
        setup(ways="HERE"),
        repeated('{"kind":"ROAD","hexes":' + repeated("{}", 1_000) + "}", 1_900),
    ),
    "a million unknown fields": lambda: (
        setup(hexes="HERE"),
        "[{" + ",".join(f'"{n}":1' for n in range(1_000_000)) + "}]",
    ),
    "hexes of unknown fields": lambda: (
        setup(hexes="HERE"),
        repeated("{" + ",".join(f'"k{n}":1' for n in range(10_000)) + "}", 100),
    ),
}


@pytest.mark.parametrize("path", ["/v1/sessions", "/graphql"])
@pytest.mark.parametrize("what", FLOODS)
def test_a_flood_of_invalid_items_gets_a_short_refusal(capped, client, what, path):
    capped.cap(500, 5)
    template, filling = FLOODS[what]()
    if path == "/graphql":
        template = {"query": document("createSession"), "variables": {"input": template}}
    reply = client.http.post(path, content=filled(template, filling), headers=JSON)
    code = code_of(reply.json()) if path == "/graphql" else reply.json()["code"]
    assert code in ("TOO_LARGE", "INVALID_INPUT")
    assert len(reply.content) < 200_000


def test_a_small_input_gets_every_fault_and_a_large_one_the_first_of_each_list(either):
    def fields(count):
        hexes = [{"col": 100_000 + n, "row": 1, "terrain": "forest"} for n in range(count)]
        return [error["field"] for error in refusal(either.call, "createSession", setup(hexes=hexes)).errors]

    assert fields(3) == ["map.hexes.0.col", "map.hexes.1.col", "map.hexes.2.col"]
    assert fields(5_000) == ["map.hexes.0.col"]


def test_the_largest_map_is_taken(capped, either):
    capped.cap(1_000, 60)
    hexes = [{"col": col, "row": row, "terrain": "forest"} for col in range(500) for row in range(500)]
    assert either.new_game(**setup(hexes=hexes)).session()["terrain"] == "forest"


def test_the_party_a_name_and_a_path_are_limited(either):
    def party(size, name="Ana"):
        return [{"id": f"m{n}", "name": name} for n in range(size)]

    gm = either.new_game(members=party(50, "x" * 200))
    assert refusal(either.new_game, members=party(51)).field == "members"
    assert refusal(either.new_game, members=party(1, "x" * 201)).field == "members.0.name"
    nowhere = {"col": 999, "row": 999}
    assert refusal(gm.travel, path=[nowhere] * 1_000).code != "INVALID_INPUT"
    assert refusal(gm.travel, path=[nowhere] * 1_001).code == "INVALID_INPUT"


def test_headers_without_end_are_cut_off(capped):
    with socket.create_connection(("127.0.0.1", capped.port), timeout=30) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nX: ".ljust(100_001, b"x"))
        assert connection.recv(1_000).startswith(b"HTTP/1.1 400")
