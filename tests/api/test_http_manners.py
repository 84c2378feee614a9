"""`If-Match`, `Location`, and a body in place of JSON in a query string."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hexmarch.api.rest.addresses import body_forms, path_of
from hexmarch.sessions.operations import OPERATIONS
from support.clients import bearer


def tag_of(seat, read="session"):
    return seat.client.send(read, {}, seat.id, seat.token).headers["etag"]


def note(seat, tag, **headers):
    return seat.client.http.post(
        f"/v1/sessions/{seat.id}/write-note",
        json={"text": "Rain."},
        headers=bearer(seat.token) | {"If-Match": tag} | headers,
    )


@pytest.mark.parametrize("spelling", ["{}", '"other", {}'])
def test_if_match_lets_an_action_through_only_while_the_game_is_as_it_was_read(rest, spelling):
    gm = rest.new_game()
    tag = spelling.format(tag_of(gm, "journal"))
    assert note(gm, tag).status_code == 200
    stale = note(gm, tag)
    assert (stale.status_code, stale.json()["code"]) == (412, "PRECONDITION_FAILED")
    assert gm.session()["version"] == 2
    assert note(gm, "*").status_code == 200


@pytest.mark.parametrize("tag", ["", "nonsense", '"1"'])
def test_a_tag_that_we_never_gave_matches_nothing(rest, tag):
    assert note(rest.new_game(), tag).status_code == 412


def test_a_retry_gets_its_first_reply_although_its_tag_is_now_stale(rest):
    gm = rest.new_game()
    tag = tag_of(gm)
    first, again = (note(gm, tag, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())


@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_if_match_guards_reading_and_deleting(rest, method):
    gm = rest.new_game()
    stale = tag_of(gm)
    gm.writeNote(text="Rain.")
    for tag, status in (stale, 412), (tag_of(gm), 200):
        headers = bearer(gm.token) | {"If-Match": tag}
        assert rest.http.request(method, f"/v1/sessions/{gm.id}", headers=headers).status_code == status


def test_of_a_delete_and_a_change_with_one_tag_at_once_only_one_goes_through(rest):
    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            gm = rest.new_game()
            tag = tag_of(gm)
            noted = pool.submit(note, gm, tag)
            deleted = rest.http.delete(f"/v1/sessions/{gm.id}", headers=bearer(gm.token) | {"If-Match": tag})
            assert (noted.result().status_code, deleted.status_code) in {(200, 412), (404, 200)}


def test_a_201_says_where_the_new_session_is(rest):
    created = rest.send("createSession", {"ruleset": "spags", "members": [{"id": "ana"}]})
    for reply in created, rest.send("importSession", {"file": rest.new_game().export()}):
        there = rest.http.get(reply.headers["location"], headers=bearer(reply.json()["gmToken"]))
        assert (reply.status_code, there.json()) == (201, reply.json()["session"])


@pytest.mark.parametrize(
    "form", [each for each in body_forms(OPERATIONS) if not each.in_session], ids=lambda form: form.name
)
def test_a_body_gives_the_same_reply_as_a_query_string(rest, form):
    contract = rest.http.get("/openapi.json").json()
    content = contract["paths"][path_of(form)]["post"]["requestBody"]["content"]["application/json"]
    fields = content["example"]
    if (
        "seed"
        in contract["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]["properties"]
    ):
        fields["seed"] = "same"
    assert rest.http.post(path_of(form), json=fields).json() == rest.call(form.name, fields)


def test_house_rules_and_terrain_words_take_effect_from_a_body(rest):
    refused = rest.http.post("/v1/look-ups/rulebook", json={"houseRules": {"nonsense": 1}})
    assert refused.json()["code"] == "INVALID_HOUSE_RULE"
    words = [{"word": "sludge", "terrain": "swamp"}]
    imported = rest.http.post("/v1/maps/import/json", json={"text": "0101 sludge\n", "terrainWords": words})
    assert imported.json()["map"]["hexes"][0]["terrain"] == "swamp"


def test_graphql_is_found_with_a_trailing_slash(rest):
    reply = rest.http.post("/graphql/", json={"query": "{ __typename }"}, follow_redirects=True)
    assert reply.json() == {"data": {"__typename": "Query"}}
