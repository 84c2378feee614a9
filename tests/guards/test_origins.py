import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support.clients import RestClient
from support.guarded import KEY
from support.processes import Service
from support.table import ANA

FOREIGN = [
    "https://evil.example",
    "null",
    "",
    "http://localhost.evil.example",
    "http://127.0.0.1@evil.example",
]


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with (
        Service(
            tmp_path_factory.mktemp("public"),
            api_key=KEY,
            allowed_hosts="Hex.example, *.pods.example",
            allowed_origins="https://VTT.example:443/, https://*.forge.example",
        ) as server,
        RestClient(server.url) as client,
    ):
        yield client.http


@pytest.mark.parametrize("origin", FOREIGN)
def test_a_foreign_page_is_refused_and_changes_nothing(rest, origin):
    gm = rest.new_game()
    with RestClient(rest.url, Origin=origin) as page:
        replies = [
            page.send("deleteSession", {}, gm.id, gm.token),
            page.send("createSession", {"ruleset": "spags", "members": [ANA]}),
            page.http.post("/v1/maps/import", content="0101 forest", headers={"Content-Type": "text/plain"}),
            page.http.get("/graphql", params={"query": "{__typename}"}),
            page.http.options("/graphql", headers={"Access-Control-Request-Method": "POST"}),
        ]
    for reply in replies:
        assert (reply.status_code, reply.json()["code"]) == (403, "FORBIDDEN")
        assert "access-control-allow-origin" not in reply.headers
    assert gm.session()["version"] == 1


@pytest.mark.parametrize("origin", FOREIGN[:2])
def test_a_foreign_page_cannot_open_a_socket(service, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{service.port}/graphql", origin=origin, proxy=None).__enter__()


def test_a_foreign_page_cannot_load_an_address_as_a_picture_but_can_link_to_it(rest):
    def status(mode):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        return rest.http.get("/openapi.json", headers=headers).status_code

    assert (status("no-cors"), status("navigate")) == (403, 200)


@pytest.mark.parametrize("origin", ["http://localhost:30000", "https://127.0.0.1", "http://[::1]:5173"])
def test_a_loopback_page_can_read_replies_and_errors_and_open_a_socket(rest, service, origin):
    for path in ("/healthz", "/v1/sessions/none", "/nowhere", "/graphql?query="):
        headers = rest.http.get(path, headers={"Origin": origin}).headers
        assert headers["access-control-allow-origin"] == origin
        assert {"ETag", "Retry-After", "X-Request-ID"} <= set(
            headers["access-control-expose-headers"].split(", ")
        )
        assert "Origin" in headers["vary"]
    address = f"ws://127.0.0.1:{service.port}/graphql"
    with connect(address, origin=origin, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        socket.send('{"type": "connection_init"}')
        assert "connection_ack" in socket.recv(30)


def test_a_preflight_allows_the_headers_asked_for_and_the_private_network(public):
    asked = {
        "Origin": "https://vtt.example",
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization,x-api-key",
        "Access-Control-Request-Private-Network": "true",
    }
    reply = public.options("/v1/sessions/any", headers=asked)
    assert reply.status_code == 200
    assert reply.headers["access-control-allow-origin"] == "https://vtt.example"
    assert reply.headers["access-control-allow-headers"] == "authorization,x-api-key"
    assert reply.headers["access-control-allow-private-network"] == "true"
    assert "DELETE" in reply.headers["access-control-allow-methods"]


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example:8000", "192.0.2.7", "localhost@x"])
def test_a_foreign_host_name_is_refused(rest, host):
    reply = rest.http.get("/openapi.json", headers={"Host": host, "Origin": f"http://{host}"})
    assert reply.status_code == 403
    assert "HEXMARCH_ALLOWED_HOSTS" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("hex.example", "https://hex.example", 200),
        ("hex.example", "https://hex.example:8443", 200),
        ("127.0.0.1:8000", "https://hex.example", 200),
        ("a.pods.example", "https://a.pods.example", 200),
        ("192.0.2.7:8000", "http://192.0.2.7:8000", 200),
        ("hex.example", "https://my.forge.example", 200),
        ("a.pods.example", "https://b.pods.example", 403),
        ("hex.example", "http://192.0.2.7", 403),
        ("hex.example", "http://vtt.example", 403),
        ("hex.example", "https://vtt.example:444", 403),
        ("hex.example", "https://myforge.example", 403),
        ("hex.example", "https://a.forge.example.evil.example", 403),
        ("evil.example", "https://vtt.example", 403),
    ],
)
def test_an_exposed_service_answers_its_own_pages_and_those_listed(public, host, origin, status):
    assert public.get("/healthz", headers={"Host": host, "Origin": origin}).status_code == status
