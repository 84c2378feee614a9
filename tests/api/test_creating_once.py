"""Creating or importing a game with an idempotency key."""

import secrets
import zlib
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from hexmarch.sessions.creation_receipts import _REPLY_AT
from support.clients import RestClient, Seat, refusal
from support.processes import Service
from support.table import ANA, sketch

SMALL = {"ruleset": "spags", "members": [ANA]}
LARGE = SMALL | {"map": sketch("\n".join([" ".join("." * 60)] * 60))}


@pytest.fixture(params=["small", "large", "import"])
def request_(request, rest):
    if request.param == "import":
        gm = rest.new_game()
        gm.writeNote(text="Rain.")
        return "importSession", {"file": gm.export()}
    return "createSession", SMALL if request.param == "small" else LARGE


def make(client, name, fields, key):
    return client.call(name, fields, "", None, key)


def test_a_retry_gets_the_same_game_and_tokens(api, request_):
    key = str(uuid4())
    first = make(api, *request_, key)
    gm = Seat.of(api, first)
    gm.writeNote(text="Play has begun.")
    assert make(api, *request_, key) == first
    assert (gm.session()["version"], gm.player.session()["role"]) == (
        first["session"]["version"] + 1,
        "PLAYER",
    )
    assert make(api, *request_, str(uuid4()))["session"]["id"] != gm.id


def test_attempts_at_the_same_moment_make_one_game(rest, request_):
    key = str(uuid4())
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: make(rest, *request_, key), range(4))
    assert others == [first] * 3
    assert Seat.of(rest, first).session() == first["session"]


def test_a_key_is_refused_for_another_request(api):
    make(api, "createSession", SMALL, key := str(uuid4()))
    assert refusal(make, api, "createSession", SMALL | {"fog": False}, key).code == "IDEMPOTENCY_KEY_REUSED"


def test_two_exports_that_differ_only_in_their_journals_are_different_requests(rest):
    gm, key = rest.new_game(), str(uuid4())
    gm.writeNote(text="Rain.")
    make(rest, "importSession", {"file": gm.export()}, key)
    other = rest.send("export", {}, gm.id, gm.token).text.replace("Rain.", "Snow.")
    reply = rest.http.post("/v1/imports", content=other, headers={"Idempotency-Key": key})
    assert reply.json()["code"] == "IDEMPOTENCY_KEY_REUSED"


@pytest.mark.parametrize(
    "key",
    [
        "1",
        "create-game",
        "create-the-tuesday-night-campaign-attempt-0001",
        "1799076250123",
        "00000000-0000-4000-8000-000000000001",
        "0123456789abcdef" * 2,
        "Abcd" * 10,
    ],
)
def test_a_key_that_could_be_guessed_makes_nothing(api, redis_server, key):
    with redis_server.client() as redis:
        before = set(redis.keys())
        refused = refusal(make, api, "createSession", SMALL, key)
        assert (refused.code, refused.field) == ("INVALID_CHOICE", "idempotencyKey")
        assert set(redis.keys()) <= before


def test_the_usual_random_keys_are_taken(rest):
    for key in secrets.token_hex(16), secrets.token_urlsafe(32), f"create:{uuid4()}", f'"{uuid4()}"':
        assert make(rest, "createSession", SMALL, key) == make(rest, "createSession", SMALL, key)


def test_the_key_shows_nothing_once_the_gm_token_is_replaced(api):
    Seat.of(api, make(api, "createSession", SMALL, key := str(uuid4()))).replaceToken(role="GM")
    assert refusal(make, api, "createSession", SMALL, key).code == "IDEMPOTENCY_KEY_REUSED"


def test_the_store_has_no_token_or_key_and_the_key_dies_with_its_receipt(rest, redis_server):
    made = make(rest, "createSession", SMALL, key := str(uuid4()))
    with redis_server.client() as redis:
        hashes = {name: redis.hgetall(name) for name in redis.keys(f"*{made['session']['id']}*")}
        (receipts,) = (name for name, values in hashes.items() if b"creation" in values)
        stored = str(hashes) + zlib.decompress(hashes[receipts][b"creation"][_REPLY_AT:]).decode()
        assert [
            each for each in (key, made["gmToken"][-43:], made["playerToken"][-43:]) if each in stored
        ] == []
        redis.delete(receipts)
    assert refusal(make, rest, "createSession", SMALL, key).code == "IDEMPOTENCY_KEY_REUSED"


def test_a_retry_outlasts_a_restart_on_sqlite(tmp_path):
    service, key, replies = Service(tmp_path), str(uuid4()), []
    for _ in range(2):
        with service, RestClient(service.url) as client:
            replies.append(make(client, "createSession", SMALL, key))
    assert replies[0] == replies[1]
