"""A game as a worker holds it, and who is looking at it."""

from dataclasses import dataclass
from enum import Enum, auto
from secrets import compare_digest
from typing import Any

from hexmarch.engine.game import Game
from hexmarch.engine.state import Role
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.tokens import token_hash
from hexmarch.shapes import Value
from hexmarch.store.base import Snapshot

FORMAT = 1
"""The version of everything that a game stores or exports. A change to any of it needs a migration."""


class Head(Value):
    """What undo leaves alone."""

    format: int = FORMAT
    ruleset: str
    seed: str
    map: str
    """The name on the shelf of the map that the game began with."""
    token_hashes: dict[Role, str]
    version: int
    done: int = 0
    """The number of the last action still in force, counting only those that can be undone."""
    undoable: int = 0
    redoable: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Record:
    id: str
    snapshot: Snapshot
    head: Head
    game: Game[Any, Any]


@dataclass(frozen=True, slots=True, eq=False)
class Access:
    record: Record
    role: Role

    @property
    def game(self) -> Game[Any, Any]:
        return self.record.game

    def require_gm(self, what: str) -> None:
        if self.role is not Role.GM:
            raise Refusal(Code.FORBIDDEN, f"Only the GM's token may use `{what}`.")


class Local(Enum):
    """A caller that no request can claim to be."""

    OPERATOR = auto()
    """Whoever runs `hexmarch games`. They can open the store itself, so they need no token."""


Credential = str | Local


def authorise(record: Record, token: Credential) -> Access:
    if token is Local.OPERATOR:
        return Access(record, Role.GM)
    given = token_hash(token)
    for role, expected in record.head.token_hashes.items():
        if compare_digest(given, expected):
            return Access(record, role)
    raise Refusal(Code.UNAUTHENTICATED, "This token does not open this session. It may have been replaced.")


def require_format(found: object, what: str, field: str | None = None) -> None:
    if found != FORMAT:
        message = f"{what} is in format {found}, and this release of Hexmarch reads format {FORMAT}."
        raise Refusal(Code.UNSUPPORTED_FORMAT, message, field)
