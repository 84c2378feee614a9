import socket
from contextlib import ExitStack
from itertools import cycle, islice

import pytest
from websockets.exceptions import ConnectionClosedError

from support.clients import RestClient, bearer, document
from support.guarded import SUBSCRIPTION, CappedService, code_of, open_socket
from support.processes import eventually


def deaf_connection(service, request):
    """A client that sends a request and then reads nothing."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", service.port))
    connection.sendall(request.encode())
    return connection


def test_a_message_can_be_500_000_bytes_and_no_more(capped):
    with open_socket(capped) as opened:
        opened.connection.send('{"type":"ping"}'.ljust(500_000))
        assert opened.receive() == {"type": "pong"}
        with pytest.raises(ConnectionClosedError, match="1009|no close frame"):  # noqa: PT012, RUF043
            opened.connection.send('{"type":"ping"}'.ljust(500_001))
            opened.receive()


def test_a_message_nested_too_deeply_closes_the_socket(capped):
    with open_socket(capped) as opened:
        opened.connection.send('{"type":"ping","payload":{"a":' + "[" * 201 + "]" * 201 + "}}")
        with pytest.raises(ConnectionClosedError, match="4400"):
            opened.receive()


def test_a_socket_runs_50_operations_and_no_more(capped):
    with RestClient(capped.url) as client:
        gm = client.new_game()
    with open_socket(capped, gm.token) as opened:
        codes = [code_of(opened.ask(SUBSCRIPTION, {"id": gm.id}, str(number))) for number in range(51)]
    assert codes == [None] * 50 + ["TOO_LARGE"]


def test_a_worker_holds_only_so_many_streams_and_a_place_is_given_back(tmp_path):
    with CappedService(tmp_path, max_subscriptions=2) as server, RestClient(server.url) as client:
        gm = client.new_game()

        def events():
            return client.http.stream("GET", f"/v1/sessions/{gm.id}/updates", headers=bearer(gm.token))

        def status():
            with events() as reply:
                return reply.status_code

        with open_socket(server, gm.token) as first, ExitStack() as second:
            assert code_of(first.ask(SUBSCRIPTION, {"id": gm.id})) is None
            lines = second.enter_context(events()).iter_lines()
            assert "id: 1" in lines
            assert code_of(first.ask(SUBSCRIPTION, {"id": gm.id}, "2")) == "UNAVAILABLE"
            assert status() == 503
            second.close()
            eventually(lambda: status() == 200)


def test_clients_that_stop_reading_cost_no_memory_and_miss_nothing(capped):
    """Each update is over 50 kB, so that queues would grow by 120 MB for these ten clients."""
    capped.cap(300, 60)
    party = [{"id": f"m{n}", "name": "x" * 200, "equipment": ["mosquito_netting"] * 50} for n in range(50)]
    with RestClient(capped.url) as client, ExitStack() as stack:
        gm = client.new_game(members=party)
        request = f"GET /v1/sessions/{gm.id}/updates HTTP/1.1\r\nHost: localhost\r\n"
        request += f"Authorization: Bearer {gm.token}\r\n\r\n"
        sockets = []
        for _ in range(5):
            stack.enter_context(deaf_connection(capped, request))
            options = {"sock": deaf_connection(capped, ""), "max_queue": 1, "close_timeout": 0}
            sockets.append(stack.enter_context(open_socket(capped, gm.token, options=options)))
            sockets[-1].send(document("updates"), {"sessionId": gm.id, "after": 1})

        weathers = cycle(sorted(("clear", "cloudy"), key=gm.session()["weather"].__eq__))

        def play(actions):
            for weather in islice(weathers, actions):
                client.send("setWeather", {"weather": weather}, gm.id, gm.token).raise_for_status()
            return capped.megabytes()

        assert -play(60) + play(240) < 25
        versions = [sockets[0].receive()["payload"]["data"]["updates"]["version"] for _ in range(300)]
        assert versions == list(range(2, 302))


def test_a_client_that_pings_and_never_reads_is_dropped(capped):
    capped.cap(300, 30)
    upgrade = (
        "GET /graphql HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Protocol: graphql-transport-ws\r\n\r\n"
    )
    ping = b"\x89\xfd" + bytes(4 + 125)
    with deaf_connection(capped, upgrade) as connection:
        assert b" 101 " in connection.recv(1_000)
        with pytest.raises(ConnectionError):
            connection.sendall(ping * 300_000)
