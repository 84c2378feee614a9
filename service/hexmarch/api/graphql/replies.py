"""Runs a plan and writes its reply as JSON, a little at a time.

A plan's expression cannot wait. Where it meets an operation, or a list too long to build at once, it leaves a
gap. The writer encodes what the expression built, and then fills each gap in turn. Before each one it checks the
size so far and lets other requests in, so no reply grows far past its limit or holds up the worker.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from time import perf_counter
from typing import Any

import orjson
from graphql import GraphQLError, GraphQLNonNull, SourceLocation

from hexmarch.api.callers import Caller
from hexmarch.api.encoded import encoded_replies
from hexmarch.api.graphql.cache_keys import cache_key, viewer_of
from hexmarch.api.graphql.errors import InvalidQuery, with_codes
from hexmarch.api.graphql.plan_cache import Prepared
from hexmarch.api.graphql.plans import ListField, OperationField, Select, selects_cache_keys
from hexmarch.api.graphql.resolvers import MUTATIONS, resolve
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.cacheable import CacheableReply
from hexmarch.sessions.map_view import MapHexes, encoded_sections
from hexmarch.sessions.operation import Kind
from hexmarch.sessions.views import Session

LARGEST_REPLY = 128_000_000
LARGEST_SOCKET_REPLIES = 20_000_000
"""A socket's message is sent in one piece, and copied several times on the way."""
LARGEST_PUBLIC_REPLY = 4_000_000
"""For introspection and look-ups, which need no token."""

_VALUES_AT_ONCE = 1_000
_SECONDS_BETWEEN_PAUSES = 0.001
# JSON never holds a bare NUL, so it can mark the gaps.
_MARK = b"\0"
_GAP = orjson.Fragment(_MARK)


@dataclass(slots=True)
class ByteBudget:
    """For a request's reply, or for all the replies that a socket has yet to send."""

    limit: int
    used: int = 0


class _TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        super().__init__(Code.TOO_LARGE, f"The reply would be over {limit:,} bytes. Ask for less at once.")


class _NoData(Exception):
    """A field that cannot be null has failed, which leaves the whole reply without data."""


class ReplyWriter:
    __slots__ = (
        "_budget",
        "_caller",
        "_event",
        "_gaps",
        "_is_public",
        "_paused_at",
        "_room",
        "_select",
        "_session",
        "arguments",
        "chunks",
        "errors",
        "size",
    )

    def __init__(self, caller: Caller, request: Prepared, budget: ByteBudget, event: Any = None) -> None:
        """`event` is the value of a subscription's field."""
        self._caller, self._budget, self._event = caller, budget, event
        self._select, self.arguments = request.plan.select, request.arguments
        self.chunks: list[bytes] = []
        """The reply's `data`, in pieces."""
        self.errors: list[GraphQLError] = []
        self.size = 0
        """In bytes. What was written and then dropped still counts, so that the limit bounds work too."""
        self._is_public = True
        self._paused_at = 0.0
        self._session: Session | None = None
        """The one that what is being written belongs to."""

    async def run(self) -> None:
        """Raises `InvalidQuery` if introspection passes the limit, as that has no operation to take the error."""
        try:
            await self._write(self._select, None)
        except _NoData:
            self.chunks = [b"null"]
        except _TooLarge as error:
            raise InvalidQuery([GraphQLError("", original_error=error)]) from None

    def enter(self, session: Session) -> None:
        """Called by a plan's expression."""
        self._session = session

    def cache_key(self, type_name: str, value: Any) -> str | None:
        """Called by a plan's expression."""
        return cache_key(self._session, type_name, value)

    def operation(self, field: OperationField, source: Any) -> object:
        """Called by a plan's expression."""
        self._gaps.append((self._write_operation, field, source, self._session))
        return _GAP

    def items(self, field: ListField, source: Any) -> object:
        """Called by a plan's expression."""
        if self._room <= 0:
            # Not even read yet: a map's hexes are made afresh for each alias.
            self._gaps.append((self._write_list, field, source, self._session))
            return _GAP
        if not (items := field.read(source, self)):
            return None if items is None else ()
        if type(items) is not MapHexes:
            self._room -= len(items) * field.item_cost
            if self._room >= 0:
                return field.select(items, self)
        self._gaps.append((self._write_items, field, items, self._session))
        return _GAP

    async def _write(self, select: Select, value: Any, *, is_slice: bool = False) -> None:
        self._room = _VALUES_AT_ONCE
        """How many more values the expression may build from lists."""
        gaps: list[tuple[Callable[[Any, Any], Awaitable[None]], Any, Any, Session | None]] = []
        self._gaps = gaps
        text = orjson.dumps(select(value, self))
        if is_slice:
            text = text[1:-1]
        if gaps:
            *pieces, text = text.split(_MARK)
            for piece, (fill, field, source, session) in zip(pieces, gaps, strict=True):
                self._session = session
                self._append(piece)
                await fill(field, source)
        self._append(text)

    async def _write_list(self, field: ListField, source: Any) -> None:
        await self._checkpoint()
        if items := field.read(source, self):
            await self._write_items(field, items)
        else:
            self._append(b"null" if items is None else b"[]")

    async def _write_items(self, field: ListField, items: Iterable[Any]) -> None:
        self._append(b"[")
        await (self._write_hexes(field, items) if type(items) is MapHexes else self._write_run(field, items))
        self._append(b"]")

    async def _write_run(self, field: ListField, items: Iterable[Any]) -> None:
        remaining, separator = iter(items), b""
        # Half of the room is left for lists within the items.
        while some := list(islice(remaining, max(1, _VALUES_AT_ONCE // 2 // field.item_cost))):
            await self._checkpoint()
            self._append(separator)
            await self._write(field.select, some, is_slice=True)
            separator = b","

    async def _write_hexes(self, field: ListField, hexes: MapHexes) -> None:
        form, separator = self._form(field.selection), b""
        for section in hexes.sections:
            await self._checkpoint()
            if cached := encoded_sections.get(section.identity, form):
                self._append(separator)
                self._append(cached)
            elif rows := hexes.rows_of(section):
                self._append(separator)
                start = len(self.chunks)
                await self._write_run(field, rows)
                self.chunks[start:] = [written := b"".join(self.chunks[start:])]
                encoded_sections.put(section.identity, form, written)
            else:
                continue
            separator = b","

    async def _write_operation(self, field: OperationField, source: Any) -> None:
        start, kind = len(self.chunks), field.operation.kind
        try:
            if isinstance(arguments := self.arguments[field], GraphQLError):
                raise arguments
            if kind is Kind.STREAM:
                value = self._event
            else:
                # An action is always carried out, whatever has become of the replies to those before it.
                await (self._pause() if kind in MUTATIONS else self._checkpoint())
                value = await resolve(self._caller, field.operation, arguments, source)
            if kind is not Kind.LOOK_UP and not (kind in MUTATIONS and value.user_errors):
                self._is_public = False
            if kind in MUTATIONS:
                self._session = getattr(value, "session", None)
            if isinstance(value, CacheableReply):
                await self._write_cacheable(field, value)
            else:
                await self._write(field.select, value)
            if not field.nodes[0].selection_set:  # A whole document, such as a picture.
                self._check_size()
        except Exception as error:
            self._add_error(_located(error, field))
            if isinstance(field.definition.type, GraphQLNonNull):
                raise _NoData from None
            self.chunks[start:] = [b"null"]

    async def _write_cacheable(self, field: OperationField, value: CacheableReply) -> None:
        form = self._form(field.selection)
        if cached := encoded_replies.get(value.identity, form):
            self._append(cached)
            self._check_size()
            return
        start, size = len(self.chunks), self.size
        await self._write(field.select, value)
        if self.size - size <= encoded_replies.largest:
            self.chunks[start:] = [written := b"".join(self.chunks[start:])]
            encoded_replies.put(value.identity, form, written)

    def _form(self, selection: str) -> str:
        """All that an encoding depends on, besides the thing encoded."""
        return (
            selection + viewer_of(self._session)
            if self._session and selects_cache_keys(selection)
            else selection
        )

    def _append(self, text: bytes) -> None:
        self.chunks.append(text)
        self.size += len(text)
        self._budget.used += len(text)

    def _add_error(self, error: GraphQLError) -> None:
        self.errors += with_codes([error])
        size = len(orjson.dumps(error.formatted))
        self.size += size
        self._budget.used += size

    def _check_size(self) -> None:
        if self._budget.used > self._budget.limit:
            raise _TooLarge(self._budget.limit)
        if self._is_public and self.size > LARGEST_PUBLIC_REPLY:
            raise _TooLarge(LARGEST_PUBLIC_REPLY)

    async def _checkpoint(self) -> None:
        self._check_size()
        await self._pause()

    async def _pause(self) -> None:
        if not self._paused_at:
            self._paused_at = perf_counter()
        elif perf_counter() - self._paused_at > _SECONDS_BETWEEN_PAUSES:
            await asyncio.sleep(0)
            self._paused_at = perf_counter()


def _located(error: Exception, field: OperationField) -> GraphQLError:
    if isinstance(error, _TooLarge) and field.operation.kind in MUTATIONS:
        error = Refusal(Code.TOO_LARGE, f"`{field.operation.name}` was carried out. {error}")
    if isinstance(error, GraphQLError):
        located = GraphQLError(error.message, path=[*field.path], original_error=error)
        located.locations = error.locations
        return located
    located = GraphQLError("", path=[*field.path], original_error=error)
    # Given the nodes, graphql-core would count the lines of the whole query again for each error.
    tokens = (node.loc.start_token for node in field.nodes if node.loc)
    located.locations = [SourceLocation(token.line, token.column) for token in tokens]
    return located
