"""Puts a generated REST request into a real game."""

import json
from collections.abc import Iterator
from typing import Any

from schemathesis import Response
from schemathesis.core.failures import Failure
from schemathesis.generation.meta import TestPhase
from schemathesis.openapi.checks import IgnoredAuth

from hexmarch.api.rest.addresses import Spelling, has_json_body, parameters_of, spelling_of
from hexmarch.api.rest.openapi import BODY_FORM
from hexmarch.fuzzer.calls import BY_NAME
from hexmarch.fuzzer.games import FuzzedGame, Games
from hexmarch.fuzzer.interface import AnyCase, Rewrite
from hexmarch.models import JsonObject
from hexmarch.sessions.operation import Operation


class RestInterface:
    name = "REST"

    def operation_of(self, case: AnyCase) -> str:
        return str(case.operation.definition.raw["operationId"]).removesuffix(BODY_FORM)

    def linked_id(self, case: AnyCase) -> str | None:
        """The session that a link led to."""
        return case.path_parameters.get("id") if case.meta.phase.name is TestPhase.STATEFUL else None

    def aim(self, case: AnyCase, game: FuzzedGame, rewrite: Rewrite | None) -> None:
        """`rewrite(operation, input)` gives the input to send. It is None for input that is invalid on purpose."""
        operation = BY_NAME[self.operation_of(case)]
        if "id" in case.path_parameters and case.path_parameters["id"] != game.id:
            case.path_parameters = {"id": game.id}
        if not rewrite:
            return
        if operation.name == "importSession":
            case.body = rewrite(operation.name, {"file": case.body})["file"]
        elif case.media_type == "application/json":
            case.body = rewrite(operation.name, case.body if isinstance(case.body, dict) else {})
        elif not operation.takes_key:
            values = rewrite(operation.name, dict(case.query or {}))
            if operation.upload and "text" in values:
                case.body, case.media_type = values.pop("text").encode(), operation.upload.media_type
            case.query = _query(operation, values)
            # Schemathesis would judge the changed query again, misread its JSON as text and call it invalid.
            case._record_starting_state()

    def successes(self, case: AnyCase, response: Response) -> Iterator[tuple[str, JsonObject]]:
        """Each operation that succeeded, with its reply."""
        if 200 <= response.status_code < 300 and case.method.upper() == case.operation.method.upper():
            is_json = response.headers["content-type"] == ["application/json"]
            yield self.operation_of(case), response.json() if is_json else {}


def passes_on_a_live_game(games: Games, failure: Failure, case: AnyCase) -> bool:
    """Schemathesis tries wrong tokens after the right one, when a deleted game is rightly not found."""
    if not (isinstance(failure, IgnoredAuth) and case.method.upper() == "DELETE"):
        return False
    game = games.pick("deleteSession")
    return all(games.send("deleteSession", game, token).status_code == 401 for token in ("", "wrong"))


def request_options(operation: Operation, values: JsonObject) -> JsonObject:
    """How `requests` is to send this input."""
    if has_json_body(operation):
        return {"json": values}
    if "file" in values:
        return {"json": values["file"]}
    in_query = {name: value for name, value in values.items() if not operation.upload or name != "text"}
    return {
        "params": _query(operation, in_query),
        "data": values["text"].encode() if operation.upload else None,
    }


def _query(operation: Operation, values: JsonObject) -> JsonObject:
    parameters = parameters_of(operation)
    return {name: _spelt(value, spelling_of(parameters[name])) for name, value in values.items()}


def _spelt(value: Any, spelling: Spelling) -> Any:
    if isinstance(value, list) and spelling is Spelling.HEX:
        return [_spelt(each, spelling) for each in value]
    if isinstance(value, dict) and spelling is Spelling.HEX:
        return f"{value['col']},{value['row']}"
    if isinstance(value, bool) or (spelling is Spelling.JSON and not isinstance(value, str)):
        return json.dumps(value)
    return value
