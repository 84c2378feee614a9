"""An operation is declared once. GraphQL, REST and both their contracts are made from the declaration."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from hexmarch.models import Request, description_of, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access, Credential
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.drafts import known_revision
from hexmarch.sessions.feeds import Feeds
from hexmarch.sessions.json_stream import IsLong
from hexmarch.store.base import Store

_COSTLY = frozenset({"export", "forecast", "importKey", "picture", "travelLog"})


class Kind(Enum):
    LOOK_UP = auto()
    """Needs no session and changes nothing: a GraphQL query, and a GET."""
    MAKE = auto()
    """Needs no session and makes something: a mutation, and a POST."""
    READ = auto()
    """A field of `Session`, and a GET below the session."""
    CHANGE = auto()
    """A mutation with a `sessionId`, and a POST below the session."""
    STREAM = auto()
    """A subscription, and server-sent events. Running it gives an asynchronous generator."""


@dataclass(slots=True)
class Call:
    """Who is asking, and of which session."""

    campaigns: Campaigns
    feeds: Feeds
    token: Credential | None = None
    session_id: str = ""
    idempotency_key: str | None = None
    access: Access | None = None
    expected_revisions: frozenset[str] | None = None
    """From `If-Match`, in hexadecimal."""

    @property
    def store(self) -> Store:
        return self.campaigns.store

    def require_token(self) -> Credential:
        if not self.token:
            message = "Send the session's GM or player token, as `Authorization: Bearer TOKEN`."
            raise Refusal(Code.UNAUTHENTICATED, message)
        return self.token

    def require_match(self, access: Access) -> None:
        expected = self.expected_revisions
        if expected is not None and known_revision(access).hex() not in expected:
            message = "If-Match does not hold this game's present ETag. Read the session again."
            raise Refusal(Code.PRECONDITION_FAILED, message, "If-Match")

    async def open(self) -> Access:
        if self.access is None:
            self.access = await self.campaigns.open(self.session_id, self.require_token())
        return self.access


@dataclass(frozen=True)
class Upload:
    """In REST the body is a file, and the rest of the input is in the query string."""

    media_type: str
    fields: tuple[str, ...]
    """The fields that stand for the file in GraphQL."""
    to_fields: Callable[[Any], Mapping[str, Any]]
    """Given the bytes, or the parsed value if the file is JSON. It must pickle."""
    example: Any
    long_lists: IsLong | None = None
    """Makes it a JSON file that may be larger than memory, and gzipped. These lists of it arrive as spools."""


@dataclass(frozen=True)
class Operation:
    """Its name, description and example are those of its input."""

    kind: Kind
    input: type[Request]
    output: Any
    """A model, or `str` for a document, or `JsonObject`."""
    run: Callable[[Call, Any], Awaitable[Any]]
    path: str | None = None
    """Its REST path, where that is not made from its name."""
    method: str | None = None
    status: int = 200
    media_type: str = "application/json"
    upload: Upload | None = None
    takes_key: bool = False
    large: bool = False
    """Whether its input can hold a whole map, in which case `run` may be given a `LargeInput` for it."""
    download: Callable[[Call, Any], Awaitable[AsyncIterator[bytes]]] | None = None
    """Gives the reply piece by piece, and so without a limit on its size. REST uses it in place of `run`."""

    @cached_property
    def name(self) -> str:
        return name_of(self.input)

    @property
    def example(self) -> Mapping[str, Any]:
        return self.input.example

    @property
    def description(self) -> str:
        return description_of(self.input) + (" GM only." if self.input.gm_only else "")

    @cached_property
    def costly(self) -> bool:
        """Whether an exposed service limits its rate."""
        return self.kind is Kind.MAKE or self.name in _COSTLY

    @property
    def in_session(self) -> bool:
        return self.kind in (Kind.READ, Kind.CHANGE, Kind.STREAM)
