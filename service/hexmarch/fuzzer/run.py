"""The rounds of one run, and the faults that they find."""

from collections.abc import Callable, Collection
from itertools import product

import schemathesis
from schemathesis.engine import events, from_schema

from hexmarch.api.rest.openapi import BODY_FORM
from hexmarch.fuzzer import hooks, streams
from hexmarch.fuzzer.calls import BY_NAME, bearer
from hexmarch.fuzzer.games import SECONDS_TO_ANSWER, Games
from hexmarch.fuzzer.hooks import GRAPHQL, REST
from hexmarch.fuzzer.interface import Interface
from hexmarch.fuzzer.tour import SEATS, Tour
from hexmarch.models import JsonObject
from hexmarch.sessions.operation import Kind
from hexmarch.systems.registry import SYSTEMS

_MOST_IN_A_ROUND = 40
"""Valid cases for each operation. Schemathesis keeps a round's cases in memory."""
_SEQUENCES_IN_A_SERIES = 12
_CATCH_UP_ROUNDS = 8
_REJECTIONS = ["400", "401", "403", "404", "405", "409", "412", "413", "415", "422"]
"""How invalid input may be turned away. Schemathesis's own list lacks 413."""
_ACCEPTANCES = ["2xx", "401", "403", "404", "409", "412", "429", "5xx"]
"""How valid input may be answered. Schemathesis's own list lacks 412, and another check judges a 5xx."""
_READS = [name for name, operation in BY_NAME.items() if operation.kind is Kind.READ]


class Run:
    def __init__(self, games: Games, headers: dict[str, str], say: Callable[[str], None]) -> None:
        self._games, self._headers, self._say = games, headers, say
        self.tally = hooks.Tally()
        self.faults: set[str] = set()
        reply = games.http.get(f"{games.url}/openapi.json", timeout=SECONDS_TO_ANSWER)
        reply.raise_for_status()
        self._contract = reply.json()
        hooks.install(games, self.tally)

    def unreached(self, interface: Interface) -> list[str]:
        return [name for name in BY_NAME if not self.tally.successes[interface.name, name]]

    def play(self, cases: int, boundaries: bool) -> None:
        self._read_streams()
        Tour(self._games, self._contract, self._fault).play()
        seats = f"from {len(SEATS)} kinds of seat"
        self._say(f"{len(self.faults)} faults after every operation in {len(SYSTEMS)} systems, {seats}")
        self._fuzz(REST, ["examples", "coverage"] if boundaries else ["examples"], "all", 1)
        while (left := cases - self.tally.cases.total()) > 0:
            each = min(_MOST_IN_A_ROUND, 2 + left // (4 * len(BY_NAME)))
            for interface in REST, GRAPHQL:
                self._fuzz(interface, ["fuzzing"], "positive", each)
                self._fuzz(interface, ["fuzzing"], "negative", 1 + each // 6)
            # Hypothesis ends a series once a replay differs, as one in a live game soon does.
            for _ in range(1 + each // 5):
                self._fuzz(REST, ["stateful"], "all", _SEQUENCES_IN_A_SERIES)
        # A short run can miss an operation by chance.
        self.tally.is_catching_up = True
        for _, interface in product(range(_CATCH_UP_ROUNDS), (REST, GRAPHQL)):
            if missed := self.unreached(interface):
                reads = [name for name in missed if name in _READS and name != "session"]
                self.tally.missed_reads = reads if interface is GRAPHQL else []
                self._fuzz(interface, ["fuzzing"], "positive", 8, only=missed)

    def _read_streams(self) -> None:
        for ruleset in SYSTEMS:
            game = self._games.new(ruleset, "fog")
            self._games.seat_everyone(game)
            for token in game.gm_token, *game.players_tokens:
                update = streams.over_rest(self._games, game, token, self._contract)
                assert update == streams.over_graphql(self._games, game, token), "The two streams differ."
                assert (update["session"] or {}).get("id") == game.id, f"Not the present session: {update}"
                self.tally.successes.update([(REST.name, "updates"), (GRAPHQL.name, "updates")])

    def _fuzz(
        self, interface: Interface, phases: list[str], mode: str, each: int, only: Collection[str] = BY_NAME
    ) -> None:
        config, url = self._config(phases, mode, each), self._games.url
        schema: schemathesis.BaseSchema
        if interface is REST:
            schema = schemathesis.openapi.from_dict(self._contract, config=config)
            schema.config.update(base_url=url)
            schema = schema.exclude(
                operation_id=[
                    name + form
                    for name in {"updates", *BY_NAME.keys() - set(only)}
                    for form in ("", BODY_FORM)
                ]
            )
        else:
            schema = schemathesis.graphql.from_url(f"{url}/graphql", config=config, headers=self._headers)
            fields = {"session" if name in _READS else name for name in only}
            schema = schema.exclude(name_regex=rf"\.(?!({'|'.join(fields)})$)")
        for event in from_schema(schema).execute():
            self._note(event)
        done = f"{interface.name}, {' and '.join(phases)}, {mode}"
        self._say(f"{self.tally.cases.total():7,} cases, {len(self.faults)} faults after {done}")

    def _config(self, phases: list[str], mode: str, each: int) -> schemathesis.Config:
        # Left on, these would steer Schemathesis to other games, or away from input that we wrongly refuse.
        unsteered = {"extra-data-sources": {"responses": False}}
        options: dict[str, JsonObject] = {
            "examples": unsteered,
            "coverage": unsteered,
            "fuzzing": unsteered | {"error-feedback": {"enabled": False}},
            "stateful": {"max-steps": 12, "inference": {"algorithms": []}, "link-calibration": False},
        }
        generation = {"mode": mode, "no-shrink": True, "database": "none", "with-security-parameters": False}
        return schemathesis.Config.from_dict(
            {
                "seed": self._games.dice.getrandbits(32),
                # This says that calls carry a token. The hooks put in the real one.
                "headers": self._headers | bearer("token"),
                "checks": {
                    "enabled": True,
                    "negative_data_rejection": {"expected-statuses": _REJECTIONS},
                    "positive_data_acceptance": {"expected-statuses": _ACCEPTANCES},
                },
                "continue-on-failure": True,
                "request-timeout": SECONDS_TO_ANSWER,
                "suppress-health-check": ["all"],
                # The tokens die with their games, and the rest is needed to send a request again.
                "output": {
                    "sanitization": {"keys-to-sanitize": ["x-api-key"], "sensitive-markers": ["api-key"]}
                },
                "cache": {"enabled": False},
                "analysis": {"constants": {"enabled": False}},
                # HTTP drops the blanks at a header's ends, which can turn an invalid value into a valid one.
                "generation": generation | {"max-examples": each, "exclude-header-characters": " \t"},
                "phases": {name: given | {"enabled": name in phases} for name, given in options.items()},
                # In GraphQL every read is a field of this one query.
                "operations": [
                    {"include-name": "Query.session", "generation": {"max-examples": each * len(_READS) // 2}}
                ],
            }
        )

    def _note(self, event: events.EngineEvent) -> None:
        if isinstance(event, events.Interrupted):
            raise KeyboardInterrupt
        if isinstance(event, events.FatalError):
            raise event.exception
        if isinstance(event, events.NonFatalError):
            self._fault(f"{event.label}: {event.info.title}", event.info.format())
        if isinstance(event, events.ScenarioFinished):
            for case_id, checks in event.recorder.checks.items():
                for found in filter(None, (check.failure_info for check in checks)):
                    reply = event.recorder.find_response(case_id=case_id)
                    assert reply
                    self._fault(
                        f"{found.failure.operation}: {found.failure.title}",
                        f"{found.failure.message}\n{reply.status_code} {reply.text[:500]}\n{found.code_sample}",
                    )

    def _fault(self, title: str, details: str) -> None:
        """Each kind is told once for each operation."""
        if title not in self.faults:
            self.faults.add(title)
            self._say(f"\nFAULT {title}\n{details}\n")
