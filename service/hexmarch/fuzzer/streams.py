"""Live updates never end, so Schemathesis cannot judge them. They are read and checked here."""

import json
from typing import Any

import graphql
import jsonschema_rs
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from hexmarch.api.rest.addresses import path_of
from hexmarch.fuzzer.calls import BY_NAME, bearer, everything
from hexmarch.fuzzer.games import SECONDS_TO_ANSWER, FuzzedGame, Games
from hexmarch.models import JsonObject


def over_rest(games: Games, game: FuzzedGame, token: str, contract: JsonObject) -> Any:
    """The update of the present version, which must fit the contract."""
    content = contract["paths"][path_of(BY_NAME["updates"])]["get"]["responses"]["200"]["content"]
    with games.send("updates", game, token, stream=True) as reply:
        reply.raise_for_status()
        schema = content[reply.headers["content-type"].partition(";")[0]]["x-event-data"]
        lines = (line for line in reply.iter_lines(chunk_size=1) if line.startswith(b"data:"))
        update = json.loads(next(lines).removeprefix(b"data:"))
    jsonschema_rs.validate(schema | {"components": contract["components"]}, update)
    return update


def over_graphql(games: Games, game: FuzzedGame, token: str) -> Any:
    """The same update, from the subscription."""
    address, asked = f"{games.url}/graphql", {"query": graphql.get_introspection_query()}
    served = games.http.post(address, json=asked, timeout=SECONDS_TO_ANSWER).json()["data"]
    selection = everything(graphql.build_client_schema(served).type_map["Update"])
    query = f'subscription {{ updates(sessionId: "{game.id}") {selection} }}'
    with connect(
        address.replace("http", "ws", 1), subprotocols=[Subprotocol("graphql-transport-ws")]
    ) as socket:
        socket.send(json.dumps({"type": "connection_init", "payload": bearer(token)}))
        socket.recv(SECONDS_TO_ANSWER)
        socket.send(json.dumps({"id": "1", "type": "subscribe", "payload": {"query": query}}))
        return json.loads(socket.recv(SECONDS_TO_ANSWER))["payload"]["data"]["updates"]
