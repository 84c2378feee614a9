"""Schemathesis generates and judges. These hooks put each of its requests into a real game, and keep count."""

from collections import Counter
from typing import Any
from uuid import uuid4

import schemathesis
from requests import PreparedRequest
from schemathesis import HookContext, Response
from schemathesis.core.failures import Failure

from hexmarch.fuzzer import graph
from hexmarch.fuzzer.calls import bearer
from hexmarch.fuzzer.games import Games
from hexmarch.fuzzer.interface import AnyCase, Interface
from hexmarch.fuzzer.rest import RestInterface, passes_on_a_live_game
from hexmarch.fuzzer.valid_inputs import ValidInputs

REST: Interface = RestInterface()
GRAPHQL: Interface = graph.GraphQL()


class Tally:
    def __init__(self) -> None:
        self.cases: Counter[str] = Counter()
        """By interface."""
        self.successes: Counter[tuple[str, str]] = Counter()
        """By interface and operation."""
        self.is_catching_up = False
        """Whether only operations that have never succeeded are being sent."""
        self.missed_reads: list[str] = []
        """Those that GraphQL's `session` is to select, in place of what is generated."""


def interface_of(case: AnyCase) -> Interface:
    return GRAPHQL if graph.is_graphql(case) else REST


def install(games: Games, tally: Tally) -> None:
    dice, game = games.dice, None

    @schemathesis.hook
    def before_call(context: HookContext, case: AnyCase, kwargs: dict[str, Any]) -> None:
        nonlocal game
        interface, valid = interface_of(case), case.meta.generation.mode.is_positive
        if tally.missed_reads and interface.operation_of(case) == "session":
            case.body = graph.query_reading(case, dice.choice(tally.missed_reads))
        linked = games.by_id.get(interface.linked_id(case) or "")
        game = linked or games.pick(interface.operation_of(case))
        inputs = ValidInputs(games, game, dice)
        mix = inputs.accepted_before if tally.is_catching_up and dice.random() < 0.5 else inputs.mix
        interface.aim(case, game, mix if valid else None)
        token = dice.choice(game.players_tokens) if valid and dice.random() < 0.25 else game.gm_token

        def sign(request: PreparedRequest) -> PreparedRequest:
            request.headers.update(bearer(token))
            if valid and dice.random() < 0.9:
                # A generated ETag never matches, and a generated key is too weak to make a game with.
                request.headers.pop("If-Match", None)
                if "Idempotency-Key" in request.headers and "/sessions/" not in request.path_url:
                    request.headers["Idempotency-Key"] = str(uuid4())
            return request

        kwargs["auth"] = sign

    @schemathesis.hook
    def after_call(context: HookContext, case: AnyCase, response: Response) -> None:
        interface = interface_of(case)
        tally.cases[interface.name] += 1
        for name, reply in interface.successes(case, response):
            tally.successes[interface.name, name] += 1
            games.notice(game, reply)

    @schemathesis.hook
    def filter_failure(context: HookContext, failure: Failure, case: AnyCase, response: Response) -> bool:
        return not (graph.is_refusal(failure, response) or passes_on_a_live_game(games, failure, case))

    schemathesis.check(graph.errors_are_refusals)
    schemathesis.graphql.scalar("JSON", graph.JSON_LITERALS)
