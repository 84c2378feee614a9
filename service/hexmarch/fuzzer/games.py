"""The real games that generated requests are sent to."""

from dataclasses import dataclass, field
from functools import cache
from itertools import product
from random import Random
from typing import Any, Self

import requests

from hexmarch.api.rest.addresses import method_of, path_of
from hexmarch.fuzzer.calls import BY_NAME, bearer
from hexmarch.models import JsonObject
from hexmarch.sessions.operations.lifecycle import CreateSession
from hexmarch.systems.registry import SYSTEMS

SECONDS_TO_ANSWER = 60
_USES_OF_A_GAME = 40
"""Random overrides leave a game with no party or no way out, so each is replaced in time."""
_MOST_KEPT = 100
_SETUPS: dict[str, JsonObject] = {
    "open": {"fog": False},
    "fog": {"fog": True, "calendar": {"preset": "GREGORIAN"}},
    "real dice": {"realDice": True},
    "encounter": {},
    "searched": {"skip": ["EVENTS"]},
}
_Steps = tuple[tuple[str, JsonObject | None], ...]
_COMPANY: _Steps = (
    ("addMember", {"member": {"id": "eve"}}),
    ("splitParty", {"members": ["eve"]}),
    ("setParty", {"members": ["ana"]}),
)
"""A second party in the same hex, and someone on the bench."""
_HISTORY: _Steps = (("writeNote", {"text": "One."}), ("writeNote", {"text": "Two."}), ("undo", {}))
_PREPARED: dict[str, tuple[str, _Steps]] = {
    **dict.fromkeys(("addParty", "mergeParty", "disbandParty", "shareMaps"), ("fog", _COMPANY)),
    **dict.fromkeys(
        ("giveRolls", "cancelPending"), ("real dice", (("forage", {"foragers": ["ana", "bo"]}),))
    ),
    **dict.fromkeys(("undo", "redo"), ("fog", _HISTORY)),
    **dict.fromkeys(("removeAssets", "leaveAssets"), ("fog", (("setAsset", None),))),
    "takeAssets": ("fog", (("setAsset", None), ("leaveAssets", None))),
    "stopSharingMaps": ("fog", (*_COMPANY, ("shareMaps", {"always": True}))),
    "cancelHappening": ("fog", (("scheduleHappening", None),)),
    "rollTable": ("fog", (("setTables", None),)),
    "resolveEvent": ("encounter", ()),
    **{name: ("searched", ()) for name, each in BY_NAME.items() if each.input.example_needs_search},
    "setSeason": ("open", ()),
}
"""The setup and the actions that an operation must come after. None stands for an action's example."""


@dataclass
class FuzzedGame:
    gm_token: str
    player_token: str
    session: JsonObject
    """As it was in the last reply that showed it."""
    uses: int = 0
    other_party: str = "nobody"
    """The session id of the party last formed."""
    seat_tokens: dict[str, str] = field(default_factory=dict)
    """By the seat's id."""

    @property
    def players_tokens(self) -> list[str]:
        return [self.player_token, *self.seat_tokens.values()]

    @property
    def id(self) -> str:
        return str(self.session["id"])


class Games:
    """Inside `with`, it remembers every game that is made, and deletes them all at the end."""

    def __init__(self, url: str, headers: dict[str, str], dice: Random) -> None:
        self.url, self.dice = url, dice
        self.http = requests.Session()
        self.http.headers.update(headers)
        self.by_id: dict[str, FuzzedGame] = {}
        self.accepted: dict[str, dict[str, JsonObject]] = {}
        """By operation and system, an input that has succeeded. A system that lacks the operation has none."""
        self._undeleted: dict[str, FuzzedGame] = {}
        self._in_play: dict[tuple[str, str], FuzzedGame] = {}
        self.rulebook, self.map, self.export = cache(self._rulebook), cache(self._map), cache(self._export)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.http:
            while self._undeleted:
                self._delete_oldest()

    def send(
        self, name: str, game: FuzzedGame | None = None, token: str | None = None, **options: Any
    ) -> requests.Response:
        operation = BY_NAME[name]
        address = self.url + path_of(operation).format(id=game and game.id)
        headers = bearer(game.gm_token if game and token is None else token)
        return self.http.request(
            method_of(operation), address, headers=headers, timeout=SECONDS_TO_ANSWER, **options
        )

    def call(self, name: str, game: FuzzedGame | None = None, **options: Any) -> Any:
        reply = self.send(name, game, **options)
        if not reply.ok:
            raise requests.HTTPError(f"{name} was answered with {reply.status_code}: {reply.text}")
        self.notice(game, reply.json())
        return reply.json()

    def notice(self, game: FuzzedGame | None, reply: JsonObject) -> None:
        """Learns of new games, new tokens and new states from a successful reply."""
        if "gmToken" in reply:
            made = FuzzedGame(reply["gmToken"], reply["playerToken"], reply["session"])
            self.by_id[made.id] = self._undeleted[made.id] = made
            if len(self._undeleted) > _MOST_KEPT:
                self._delete_oldest()
        elif game and "session" in reply:
            game.session = reply["session"]
            if formed := reply.get("newSession"):
                game.other_party = formed["id"]
            if seat := reply.get("seat"):
                self._notice_seat(game, seat["id"], reply.get("token"))
            elif token := reply.get("token"):
                role = self.call("session", game, token=token)["role"]
                setattr(game, f"{role.lower()}_token", token)
        elif game and "deletedId" in reply:
            self._undeleted.pop(game.id, None)

    def _notice_seat(self, game: FuzzedGame, seat_id: str, token: str | None) -> None:
        token = token or game.seat_tokens.get(seat_id)
        if token and self.send("session", game, token).status_code != 401:
            game.seat_tokens[seat_id] = token
        else:
            game.seat_tokens.pop(seat_id, None)

    def seat_everyone(self, game: FuzzedGame) -> None:
        """Adds a player's seat and a spectator's."""
        for members in [member["id"] for member in game.session["members"][:1]], []:
            self.call("addSeat", game, json={"name": "Kim", "members": members})

    def new(self, ruleset: str, setup: str = "open") -> FuzzedGame:
        body = CreateSession.example | _SETUPS[setup] | {"ruleset": ruleset, "seed": str(self.dice.random())}
        game = self.by_id[self.call("createSession", json=body)["session"]["id"]]
        if setup == "encounter":
            self._meet(game)
        if setup == "searched":
            self.call("search", game, json={})
            self.call("camp", game, json={})
        return game

    def pick(self, operation: str) -> FuzzedGame:
        """A game in which the operation is likely to be allowed, but for one time in five."""
        kinds = list(product(SYSTEMS, _SETUPS))
        self.dice.shuffle(kinds)
        if self.dice.random() < 0.8:
            kinds.sort(key=lambda kind: operation not in self._playing(kind).session["allowedActions"])
            kinds.sort(key=lambda kind: kind[0] not in self.accepted.get(operation, SYSTEMS))
        game = self._playing(kinds[0])
        if operation in _PREPARED and self.dice.random() < 0.8:
            game = self.ready_for(operation, kinds[0][0])
        if not game.seat_tokens:
            self.seat_everyone(game)
        game.uses += 1
        return game

    def ready_for(self, operation: str, ruleset: str) -> FuzzedGame:
        """A new game in which the operation's example makes sense, with every kind of seat."""
        setup, steps = _PREPARED.get(operation, ("fog", ()))
        game = self.new(ruleset, setup)
        self.seat_everyone(game)
        for name, body in steps:
            self.call(name, game, json=BY_NAME[name].example if body is None else body)
        return game

    def exists(self, game: FuzzedGame) -> bool:
        return game.id in self._undeleted

    def _playing(self, kind: tuple[str, str]) -> FuzzedGame:
        game = self._in_play.get(kind)
        resolved = game and kind[1] == "encounter" and not game.session["pendingEvent"]
        if not game or resolved or game.uses >= _USES_OF_A_GAME or not self.exists(game):
            game = self._in_play[kind] = self.new(*kind)
        return game

    def _meet(self, game: FuzzedGame) -> None:
        """Camps in the wilds until something comes."""
        self.call("setPosition", game, json={"position": {"col": 4, "row": 7}})
        for _ in range(200):
            self.call("setSupplies", game, json={"personDays": 10})
            if self.call("camp", game, json={})["session"]["pendingEvent"]:
                return
        raise AssertionError("200 camps brought no Encounter.")

    def _delete_oldest(self) -> None:
        game = self._undeleted.pop(next(iter(self._undeleted)))
        self.call("deleteSession", game, params={"wholeCampaign": "true"})

    def _rulebook(self, ruleset: str) -> Any:
        return self.call("rulebook", params={"ruleset": ruleset})

    def _map(self, ruleset: str) -> Any:
        return self.call("map", self.new(ruleset))

    def _export(self, ruleset: str) -> Any:
        return self.call("export", self.new(ruleset, "encounter"))
