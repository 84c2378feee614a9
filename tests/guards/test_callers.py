"""The API key and the rate limits, on two servers that share a Redis."""

import socket

import pytest

from hexmarch.sessions.operation import Kind
from support.clients import BY_NAME, GraphQLClient, RestClient, Seat, document, refusal
from support.guarded import KEY, SUBSCRIPTION, code_of, open_socket
from support.processes import RedisServer, Service
from support.table import ANA

MAKING = {
    "createSession": {"ruleset": "spags", "members": [ANA]},
    "importMap": {"text": "0101 forest"},
    "importTables": {"text": "1. Wolves"},
    "importSession": {"file": {}},
    "addKey": BY_NAME["addKey"].example,
    "previewMap": BY_NAME["previewMap"].example,
}


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """Only the first believes X-Forwarded-For from this machine; the second believes another proxy."""
    folder = tmp_path_factory.mktemp("exposed")
    with RedisServer(folder) as redis:
        settings = {"redis_url": redis.url, "api_key": KEY, "allowed_hosts": "hex.example"}
        settings |= {"costly_calls_per_minute": 3, "bad_tokens_per_minute": 2}
        with (
            Service(folder, trusted_proxies="127.0.0.0/8", **settings) as first,
            Service(folder, trusted_proxies="10.0.0.1", **settings) as second,
        ):
            yield first, second, redis


@pytest.fixture
def exposed(servers):
    with servers[2].client() as client:
        client.flushall()
    return servers[0]


@pytest.fixture(params=[RestClient, GraphQLClient])
def stranger(request, exposed):
    with request.param(exposed.url) as client:
        yield client


@pytest.fixture
def keyholder(exposed):
    with RestClient(exposed.url, **{"X-API-Key": KEY}) as client:
        yield client


def test_these_are_the_operations_that_need_the_key_and_those_that_are_costly():
    assert {name for name, each in BY_NAME.items() if each.kind is Kind.MAKE} == set(MAKING)
    costly = {name for name, each in BY_NAME.items() if each.costly}
    assert costly == {*MAKING, "export", "picture", "travelLog", "forecast", "importKey"}


@pytest.mark.parametrize("name", MAKING)
def test_making_needs_the_key(stranger, exposed, name):
    assert refusal(stranger.call, name, MAKING[name]).code == "UNAUTHENTICATED"
    stranger.http.headers["X-API-Key"] = KEY + "x"
    assert refusal(stranger.call, name, MAKING[name]).code == "UNAUTHENTICATED"
    with open_socket(exposed) as keyless:
        assert code_of(keyless.ask(document(name), {"input": MAKING[name]})) == "UNAUTHENTICATED"


def test_the_key_makes_a_game_and_playing_it_needs_only_a_token(stranger, exposed):
    with open_socket(exposed, apiKey=KEY) as opened:
        made = opened.ask(document("createSession"), {"input": MAKING["createSession"]})
    assert Seat.of(stranger, made["data"]["createSession"]).camp()["session"]["version"] == 2
    assert stranger.look_up("daylight")
    stranger.http.headers["X-API-Key"] = KEY
    assert stranger.new_game().session()["version"] == 1


@pytest.mark.parametrize("path", ["/v1/sessions", "/v1/imports", "/v1/maps/import", "/graphql"])
def test_the_key_is_checked_before_a_big_body_is_read(exposed, path):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 2000001"
    with socket.create_connection(("127.0.0.1", exposed.port), timeout=30) as connection:
        connection.sendall(f"{head}\r\n\r\n".encode())
        assert connection.recv(1_000).startswith(b"HTTP/1.1 401")


def test_a_long_query_needs_the_key(exposed):
    with GraphQLClient(exposed.url) as client, open_socket(exposed) as opened:
        assert code_of(client.query("{__typename}".ljust(30_000))) is None
        for ask in client.query, opened.ask:
            assert code_of(ask("{__typename}".ljust(30_001))) == "UNAUTHENTICATED"


def test_costly_calls_are_counted_across_servers_and_interfaces(servers, keyholder):
    gm = keyholder.new_game()
    with GraphQLClient(servers[1].url) as other, open_socket(servers[0], gm.token) as opened:
        assert gm.export()
        assert gm.through(other).travelLog()
        assert code_of(opened.ask(document("picture"), {"id": gm.id})) is None
        assert refusal(gm.through(other).export).code == "RATE_LIMITED"
    reply = keyholder.send("picture", {}, gm.id, gm.token)
    assert (reply.status_code, reply.headers["retry-after"]) == (429, "60")
    assert gm.player.picture()
    assert gm.setWeather(weather="clear")


def test_a_poll_that_finds_no_change_is_not_a_costly_call(keyholder):
    gm = keyholder.new_game()
    keyholder.http.headers["If-None-Match"] = keyholder.send("picture", {}, gm.id, gm.token).headers["etag"]
    assert {keyholder.send("picture", {}, gm.id, gm.token).status_code for _ in range(5)} == {304}


def test_bad_tokens_are_limited_and_lock_out_no_good_one(stranger, keyholder, exposed):
    gm = keyholder.new_game().through(stranger)
    guess = Seat(stranger, gm.id, "hx_gm_guess")
    codes = [
        refusal(call).code for call in (guess.export, guess.undo, guess.session, guess.export, guess.export)
    ]
    assert codes == ["UNAUTHENTICATED"] * 2 + ["RATE_LIMITED"] * 3
    with open_socket(exposed, guess.token) as opened:
        assert code_of(opened.ask(SUBSCRIPTION, {"id": gm.id})) == "RATE_LIMITED"
    assert gm.export()
    assert keyholder.new_game()


@pytest.mark.parametrize(
    ("server", "forwarded", "statuses"),
    [
        (0, "192.0.2.{}", [201, 201, 201, 201]),
        (1, "192.0.2.{}", [201, 201, 201, 429]),
        (0, "192.0.2.{}, 198.51.100.1", [201, 201, 201, 429]),
        (0, "2001:db8::{}", [201, 201, 201, 429]),
    ],
)
def test_only_a_trusted_proxy_says_who_the_client_is(servers, exposed, server, forwarded, statuses):
    def create(number):
        headers = {"X-API-Key": KEY, "X-Forwarded-For": forwarded.format(number)}
        with RestClient(servers[server].url, **headers) as client:
            return client.send("createSession", MAKING["createSession"]).status_code

    assert [create(number) for number in range(1, 5)] == statuses


def test_a_service_on_loopback_has_no_rate_limits(rest):
    gm = rest.new_game()
    assert {refusal(Seat(rest, gm.id, "guess").session).status for _ in range(35)} == {401}
    assert all(gm.travelLog() for _ in range(125))
