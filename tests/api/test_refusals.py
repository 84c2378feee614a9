"""Bad input gets the same specific error in both interfaces, and changes nothing."""

import pytest
from zstandard import FRAME_HEADER

from hexmarch.sessions.compression import decompressed
from support.clients import BY_HAND, Seat, bearer, refusal
from support.table import ANA, hexes, sketch, way

FAR = hexes((9, 9))


@pytest.mark.parametrize(
    ("operation", "fields", "status", "code", "field"),
    [
        ("travel", {"path": FAR}, 409, "NOT_ADJACENT", "path.0"),
        ("travel", {}, 409, "INVALID_CHOICE", "path"),
        ("travel", {"path": []}, 422, "INVALID_INPUT", "path"),
        ("travel", {"path": hexes((10**6, 1))}, 422, "INVALID_INPUT", "path.0.col"),
        ("travel", {"path": hexes((2, 1)), "push": True}, 409, "NOT_IN_THIS_SYSTEM", "push"),
        ("forage", {"foragers": ["zed"]}, 409, "UNKNOWN_MEMBER", "foragers.0"),
        (
            "forage",
            {"foragers": ["ana"], "rolls": [{"purpose": "FORAGE", "faces": [21]}]},
            409,
            "INVALID_ROLL",
            "rolls.0.faces",
        ),
        ("setWeather", {"weather": "frogs"}, 409, "UNKNOWN_KEY", "weather"),
        ("wait", {"expectedVersion": 7}, 409, "VERSION_CONFLICT", "expectedVersion"),
        ("wait", {"key": "k" * 256}, 422, "INVALID_INPUT", "idempotencyKey"),
        ("adjustRenown", {"member": "ana", "reason": "major_triumph"}, 409, "NOT_IN_THIS_SYSTEM", None),
        ("undo", {}, 409, "NOTHING_TO_DO", None),
        ("journal", {"limit": 0}, 422, "INVALID_INPUT", "limit"),
    ],
)
def test_a_refusal_is_the_same_in_both_interfaces(rest, gql, operation, fields, status, code, field):
    gm = rest.new_game(map=sketch(". . ."), skip=BY_HAND)
    by_rest, by_graphql = (
        refusal(getattr(gm.through(client), operation), **fields) for client in (rest, gql)
    )
    assert (by_rest.status, by_rest.code, by_rest.field) == (status, code, field)
    assert by_graphql.errors == by_rest.errors
    assert len(by_rest.errors) == 1
    assert gm.session() == gm.made["session"]


def test_a_faulty_map_is_refused_with_every_fault_and_its_hex(api):
    drawn = sketch(". . .", ways=[way("ROAD", (1, 1), (3, 1))])
    drawn["hexes"] += [
        {"col": 2, "row": 1, "terrain": "grassland"},
        {"col": -4, "row": 1, "terrain": "forrest"},
        {"col": 5, "row": 1, "terrain": "forest", "territory": "mordor"},
    ]
    errors = refusal(api.new_game, map=drawn, start=FAR[0]).errors
    assert [(error["code"], error["field"]) for error in errors] == [
        ("INVALID_MAP", field)
        for field in (
            "map.hexes.3",
            "map.hexes.4.terrain",
            "map.hexes.5.territory",
            "map.ways.0.hexes.1",
            "start",
        )
    ]
    assert all(
        cell in error["message"]
        for cell, error in zip(["2,1", "-4,1", "5,1", "3,1", "9,9"], errors, strict=True)
    )


@pytest.mark.parametrize(
    ("setup", "code", "field"),
    [
        ({"ruleset": "gurps"}, "UNKNOWN_RULESET", "ruleset"),
        ({"members": [ANA, ANA]}, "INVALID_PARTY", "members.1.id"),
        ({"members": []}, "INVALID_INPUT", "members"),
        ({"members": [{**ANA, "equipment": ["mosquito net"]}]}, "UNKNOWN_KEY", "members.0.equipment.0"),
        ({"start": {"col": 99, "row": 1}}, "INVALID_MAP", "start"),
        ({"houseRules": {"forrage": {}}}, "INVALID_HOUSE_RULE", "houseRules.forrage"),
    ],
)
def test_a_faulty_setup_is_refused(api, setup, code, field):
    refused = refusal(api.new_game, **setup)
    assert (refused.code, refused.field) == (code, field)


def test_a_game_is_reached_only_with_its_own_tokens(api):
    gm, other = api.new_game(), api.new_game()
    for token in (None, "guess", other.token):
        stranger = Seat(api, gm.id, token)
        for operation in (stranger.session, stranger.map, stranger.wait, stranger.deleteSession):
            assert refusal(operation).code == "UNAUTHENTICATED"
    assert refusal(Seat(api, "nobody", gm.token).session).code == "NOT_FOUND"


def test_tokens_are_stored_only_as_hashes(rest, redis_server):
    gm = rest.new_game()
    gm.wait(key="kept")
    replaced = gm.replaceToken(role="PLAYER")["token"]
    with redis_server.client() as redis:
        values = [value for key in redis.scan_iter(f"*{gm.id}*") for value in redis.hvals(key)]
    stored = b"".join(decompressed(each[max(0, each.find(FRAME_HEADER)) :]) + each for each in values)
    assert b"The party waits out the period." in stored
    assert not any(token.encode() in stored for token in (gm.token, gm.player.token, replaced))


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, "MALFORMED_REQUEST"),
        (b"[" * 3000, 400, "MALFORMED_REQUEST"),
        (b'{"periods": ' + b"9" * 5000 + b"}", 400, "MALFORMED_REQUEST"),
        (b'{"periods": "\xff"}', 400, "MALFORMED_REQUEST"),
        (b'{"periods": "2"}', 422, "INVALID_INPUT"),
        (b'{"expected_version": 1}', 422, "INVALID_INPUT"),
        (b"[]", 422, "INVALID_INPUT"),
    ],
    ids=range(7),
)
def test_a_broken_body_is_a_problem_and_never_a_500(rest, body, status, code):
    gm = rest.new_game()
    headers = {"Content-Type": "application/json", **bearer(gm.token)}
    reply = rest.http.post(f"/v1/sessions/{gm.id}/wait", content=body, headers=headers)
    assert (reply.status_code, reply.headers["content-type"], reply.json()["code"]) == (
        status,
        "application/problem+json",
        code,
    )
    reply = rest.http.post("/graphql", content=body, headers=headers)
    assert (reply.status_code, reply.json()["errors"][0]["extensions"]["code"]) == (400, "MALFORMED_REQUEST")


@pytest.mark.parametrize(
    ("query", "code"),
    [
        (
            "query($id: ID!, $none: Int) { session(id: $id) { journal(after: $none) { nextAfter } } }",
            "INVALID_INPUT",
        ),
        (
            "query($id: ID!, $none: Boolean = true) { session(id: $id) { day @skip(if: $none) } }",
            "INVALID_INPUT",
        ),
        (
            "mutation($id: ID!, $none: [ID!]) { camp(input: {sessionId: $id, foragers: $none}) { __typename } }",
            "INVALID_INPUT",
        ),
        ("{ forageDc(houseRules: {forage: {dc: {terrain: {forest: 1e999}}}}) { dc } }", "INVALID_HOUSE_RULE"),
    ],
)
def test_a_null_or_endless_value_is_the_callers_fault(gql, query, code):
    gm = gql.new_game()
    reply = gql.query(query, {"id": gm.id, "none": None}, gm.token)
    assert [error["extensions"]["code"] for error in reply["errors"]] == [code]


def test_the_fixed_addresses(rest):
    gm = rest.new_game(ruleset="western_reaches")
    below = f"/v1/sessions/{gm.id}"
    actions = {
        "set-weather": {"weather": "fair"},
        "adjust-renown": {"member": "ana", "reason": "major_triumph"},
        "undo": {},
    }
    for name, body in actions.items():
        assert rest.http.post(f"{below}/{name}", json=body, headers=bearer(gm.token)).status_code == 200
    for path in (below, f"{below}/map", f"{below}/journal", "/openapi.json", "/healthz", "/readyz"):
        assert rest.http.get(path, headers=bearer(gm.token)).status_code == 200
    assert "graphiql" in rest.http.get("/graphql", headers={"Accept": "text/html"}).text
    assert set(rest.http.put(below).headers["allow"].split(", ")) == {"GET", "DELETE"}
    assert rest.http.get("/v1/nothing").json()["code"] == "NOT_FOUND"
