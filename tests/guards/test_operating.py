"""Logs, metrics and stopping."""

import json
import logging
import os
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from hexmarch.api.logs import JsonFormatter
from hexmarch.engine.party import Role
from hexmarch.sessions.tokens import new_token
from support.clients import GraphQLClient, RestClient, bearer, document, refusal
from support.guarded import KEY, SUBSCRIPTION, code_of, log_of, open_socket
from support.processes import RedisServer, Service, eventually
from support.table import ANA

METRICS_TOKEN = "a-token-for-the-metrics"
PASSWORD = "pass%word"


def test_each_request_is_one_line_with_its_id(service, rest, gql):
    gm = rest.new_game()
    own = rest.send("setWeather", {"weather": "frogs"}, gm.id, gm.token).headers["x-request-id"]
    gql.http.headers["X-Request-ID"] = "from-the-proxy"
    gm.through(gql).session()

    def line(request_id):
        (found,) = eventually(lambda: [each for each in log_of(service) if each["requestId"] == request_id])
        return {name: found[name] for name in ("method", "path", "operation", "status", "code")}.values()

    assert [*line(own)] == ["POST", f"/v1/sessions/{gm.id}/set-weather", "setWeather", 409, "UNKNOWN_KEY"]
    assert [*line("from-the-proxy")] == ["POST", "/graphql", "session", 200, None]


class GuardedRedis(RedisServer):
    def __init__(self, folder):
        super().__init__(folder, "--requirepass", PASSWORD)
        self.url = self.url.replace("//", "//:pass%25word@")


def test_a_failure_has_cors_headers_and_its_id_in_the_log_and_no_secret_is_logged(tmp_path):
    with (
        GuardedRedis(tmp_path) as redis,
        Service(tmp_path, redis_url=redis.url, api_key=KEY, metrics_token=METRICS_TOKEN) as server,
        RestClient(server.url, Origin="http://localhost:30000", **{"X-API-Key": KEY}) as client,
        redis.client() as store,
    ):
        gm = client.new_game()
        secrets = [gm.token, gm.player.token, KEY, METRICS_TOKEN, PASSWORD, "pass%25word"]
        for secret in secrets[:4]:
            client.http.get(f"/v1/sessions/{secret}?token=in-the-query", headers={"X-Request-ID": secret})
        with connect(f"ws://127.0.0.1:{server.port}/graphql?token=in-the-query", proxy=None):
            pass
        for name in store.scan_iter(f"*{gm.id}*", _type="hash"):
            store.hset(name, mapping=dict.fromkeys(store.hkeys(name), "damaged"))
        reply = client.send("session", {}, gm.id, gm.token)
    assert (reply.status_code, reply.json()["code"]) == (500, "INTERNAL")
    assert reply.headers["access-control-allow-origin"] == "http://localhost:30000"
    lines = [line for line in log_of(server) if line["requestId"] == reply.headers["x-request-id"]]
    assert any("Traceback" in line.get("exception", "") for line in lines)
    assert [secret for secret in (*secrets, "in-the-query") if secret in server.output] == []


def test_a_secret_in_an_exception_is_masked(monkeypatch):
    monkeypatch.setenv("HEXMARCH_REDIS_URL", "redis://:pass%25word@localhost")
    monkeypatch.setenv("HEXMARCH_API_KEY", KEY)
    error = ValueError(f"{KEY} {PASSWORD} pass%25word {new_token(Role.GM)}")
    record = logging.makeLogRecord({"levelname": "ERROR", "msg": KEY, "exc_info": (ValueError, error, None)})
    line = json.loads(JsonFormatter().format(record))
    assert (line["message"], line["exception"]) == ("[secret]", "ValueError:" + " [secret]" * 4)


def test_metrics_are_not_served_without_a_token(rest):
    assert rest.http.get("/metrics").status_code == 404


@pytest.mark.parametrize("workers", [1, 2])
def test_metrics_count_the_work_of_every_worker(tmp_path, workers):
    with Service(tmp_path, workers=workers, metrics_token=METRICS_TOKEN) as server, ExitStack() as stack:
        client = stack.enter_context(RestClient(server.url, Connection="close"))

        def metric(name, **labels):
            text = client.http.get("/metrics", headers=bearer(METRICS_TOKEN)).text
            samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
            return sum(each.value for each in samples if each.name == name and each.labels == labels)

        gm, answered_by, calls = client.new_game(), set(), 0
        while len(answered_by) < workers:
            answered_by.add(client.send("session", {}, gm.id, gm.token).headers["x-request-id"].split("-")[0])
            assert (calls := calls + 1) < 20_000
        refusal(gm.player.export)
        for _ in range(4):
            stack.enter_context(open_socket(server, gm.token)).ask(SUBSCRIPTION, {"id": gm.id})
        for _ in range(5):
            assert (
                metric("hexmarch_request_duration_seconds_count", operation="session", status="200") == calls
            )
        assert metric("hexmarch_refusals_total", code="FORBIDDEN") == 1
        assert metric("hexmarch_streams") == 4
        assert client.http.get("/metrics", headers=bearer(KEY)).status_code == 401
        children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
        if workers > 1 and children.exists():
            for pid in children.read_text().split():
                if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text():
                    os.kill(int(pid), signal.SIGKILL)
            eventually(lambda: metric("hexmarch_streams") == 0)
            assert metric("hexmarch_refusals_total", code="FORBIDDEN") == 1


def begin_request(server, body):
    """Returns once the service is waiting for the body."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(
        b"POST /v1/sessions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
    )
    assert b"100 Continue" in connection.recv(1_000)
    return connection


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_closes_streams_and_finishes_requests_in_hand(tmp_path, workers):
    body = json.dumps({"ruleset": "spags", "members": [ANA]}).encode()
    with Service(tmp_path, workers=workers, stop_seconds=3_600) as server, RestClient(server.url) as client:
        gm = client.new_game()
        with (
            client.http.stream("GET", f"/v1/sessions/{gm.id}/updates", headers=bearer(gm.token)) as events,
            open_socket(server, gm.token) as opened,
            begin_request(server, body) as in_hand,
        ):
            lines = events.iter_lines()
            assert "id: 1" in lines
            opened.ask(SUBSCRIPTION, {"id": gm.id})
            server.process.terminate()
            *_, kind, data, _ = lines
            assert (kind, json.loads(data[5:])["code"]) == ("event: problem", "UNAVAILABLE")
            with pytest.raises(ConnectionClosed, match="1012"):
                opened.receive()
            in_hand.sendall(body)
            assert in_hand.recv(1_000).startswith(b"HTTP/1.1 201")
        assert server.process.wait(60) == 0
    assert [line for line in log_of(server) if line["level"] != "info"] == []
    assert log_of(server)[-1]["status"] == 201


def test_sigterm_lets_an_action_on_a_socket_finish(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Service(tmp_path, redis_url=redis.url) as server,
        redis.client() as store,
    ):
        with GraphQLClient(server.url) as client:
            gm = client.new_game()
        with open_socket(server, gm.token) as opened:
            store.client_pause(30_000, all=False)
            opened.send(document("setWeather"), {"input": {"sessionId": gm.id, "weather": "clear"}})
            eventually(lambda: store.info()["blocked_clients"])
            server.process.terminate()
            with pytest.raises(TimeoutError):
                opened.connection.recv(0.3)
            store.client_unpause()
            assert code_of(opened.receive()["payload"]) is None


def test_a_request_that_never_ends_does_not_keep_the_service_running(tmp_path):
    with Service(tmp_path, stop_seconds=1) as server, begin_request(server, b"{}"):
        server.process.terminate()
        assert server.process.wait(60) == 0
