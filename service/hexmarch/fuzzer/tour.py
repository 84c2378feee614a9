"""Every operation once in every system, and from every kind of seat. Generated requests leave that to chance."""

from collections.abc import Callable
from http import HTTPStatus

import jsonschema_rs
import requests

from hexmarch.api.rest.addresses import method_of, path_of
from hexmarch.fuzzer.calls import BY_NAME
from hexmarch.fuzzer.games import FuzzedGame, Games
from hexmarch.fuzzer.rest import request_options
from hexmarch.fuzzer.valid_inputs import ValidInputs
from hexmarch.models import JsonObject, fields_of
from hexmarch.refusals import Code
from hexmarch.sessions.operation import Kind, Operation
from hexmarch.systems.registry import SYSTEMS

_SPECTATOR, _GM = "a spectator", "the GM"
SEATS = (_SPECTATOR, "a player's seat", "the shared player token", _GM)
_MOST_TRIES = 30


class Tour:
    def __init__(self, games: Games, contract: JsonObject, fault: Callable[[str, str], None]) -> None:
        self._games, self._contract, self._fault = games, contract, fault

    def play(self) -> None:
        for_reading = {ruleset: self._games.ready_for("session", ruleset) for ruleset in SYSTEMS}
        for operation in BY_NAME.values():
            if operation.kind is not Kind.STREAM:
                validator = self._validator(operation)
                for ruleset in SYSTEMS:
                    if not self._games.exists(for_reading[ruleset]):
                        for_reading[ruleset] = self._games.ready_for("session", ruleset)
                    self._visit(operation, for_reading[ruleset], validator)

    def _validator(self, operation: Operation) -> jsonschema_rs.Validator | None:
        replies = self._contract["paths"][path_of(operation)][method_of(operation).lower()]["responses"]
        content = replies[str(operation.status)]["content"].get("application/json")
        components = {"components": self._contract["components"]}
        return jsonschema_rs.validator_for(content["schema"] | components) if content else None

    def _visit(
        self, operation: Operation, game: FuzzedGame, validator: jsonschema_rs.Validator | None
    ) -> None:
        ruleset, changes = game.session["ruleset"], operation.kind is Kind.CHANGE
        needs_new_game = changes
        for seat in SEATS if operation.in_session else (_GM,):
            if needs_new_game:
                game = self._games.ready_for(operation.name, ruleset)
            reply = self._best_reply(operation, game, seat)
            needs_new_game = changes and reply.ok
            if problem := _problem(operation, seat, reply, validator):
                title = f"{operation.name} in {ruleset}, from {seat}: {problem}"
                self._fault(title, f"{reply.status_code} {reply.text[:500]}")

    def _best_reply(self, operation: Operation, game: FuzzedGame, seat: str) -> requests.Response:
        """The example comes first. Where the system's rules refuse it, real values are mixed in."""
        games, name = self._games, operation.name
        player, spectator = game.seat_tokens.values()
        token = dict(zip(SEATS, (spectator, player, game.player_token, game.gm_token), strict=True))[seat]
        inputs = ValidInputs(games, game, games.dice)
        values = example = inputs.example(name)
        own = {"ruleset": game.session["ruleset"]} if "ruleset" in fields_of(operation.input) else {}
        for _ in range(_MOST_TRIES):
            reply = games.send(name, game, token, **request_options(operation, sent := values | own))
            if reply.status_code != HTTPStatus.CONFLICT or _is_lacking(reply):
                break
            values = inputs.mix(name, example)
        if reply.ok:
            games.accepted.setdefault(name, {})[game.session["ruleset"]] = sent
        if reply.ok and operation.kind in (Kind.MAKE, Kind.CHANGE):
            games.notice(game, reply.json())
        return reply


def _is_lacking(reply: requests.Response) -> bool:
    return reply.status_code == HTTPStatus.CONFLICT and reply.json()["code"] == Code.NOT_IN_THIS_SYSTEM


def _problem(
    operation: Operation, seat: str, reply: requests.Response, validator: jsonschema_rs.Validator | None
) -> str | None:
    is_barred = (operation.input.gm_only and seat != _GM) or (
        operation.kind is Kind.CHANGE and seat == _SPECTATOR
    )
    if is_barred:
        return None if reply.status_code == HTTPStatus.FORBIDDEN else "it was not forbidden"
    if not reply.ok:
        return None if _is_lacking(reply) else "it never succeeded"
    return "the reply breaks the contract" if validator and not validator.is_valid(reply.json()) else None
