"""Subscribers to a session's updates, through each interface."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from support.clients import Refused, bearer, document


def _lines(reply):
    """`iter_lines` would also end a line at U+2028 and the like, which an event stream does not."""
    rest = ""
    for text in reply.iter_text():
        *lines, rest = (rest + text).split("\n")
        yield from lines


@contextmanager
def server_sent(seat, after=None):
    headers = bearer(seat.token) | ({} if after is None else {"Last-Event-ID": str(after)})
    with seat.client.http.stream(
        "GET", f"/v1/sessions/{seat.id}/updates", headers=headers, timeout=30
    ) as reply:

        def updates():
            if not reply.is_success:
                raise Refused(json.loads(reply.read())["errors"], reply.status_code)
            for line in _lines(reply):
                if line.startswith("data: "):
                    if "errors" in (data := json.loads(line.removeprefix("data: "))):
                        raise Refused(data["errors"])
                    yield data

        yield updates()


@contextmanager
def subscription(seat, after=None):
    url = seat.client.url.replace("http", "ws", 1) + "/graphql"
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
        socket.send(json.dumps({"type": "connection_init", "payload": bearer(seat.token)}))
        assert json.loads(socket.recv(30))["type"] == "connection_ack"
        request = {"query": document("updates"), "variables": {"sessionId": seat.id, "after": after}}
        socket.send(json.dumps({"id": "1", "type": "subscribe", "payload": request}))

        def updates():
            while (message := json.loads(socket.recv(30)))["type"] != "complete":
                if (
                    errors := message["payload"]
                    if message["type"] == "error"
                    else message["payload"].get("errors")
                ):
                    raise Refused([{"message": error["message"], **error["extensions"]} for error in errors])
                yield message["payload"]["data"]["updates"]

        yield updates()
