"""GraphQL over WebSocket (graphql-transport-ws)."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import orjson
import strawberry
from graphql import GraphQLError, OperationType
from pydantic_core import from_json, to_json
from starlette.requests import HTTPConnection
from strawberry.asgi import GraphQL
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import BaseGraphQLTransportWSHandler
from strawberry.types.execution import ExecutionResult, PreExecutionError

from hexmarch.api.callers import Caller
from hexmarch.api.graphql.errors import InvalidQuery, error_of, with_codes
from hexmarch.api.graphql.plan_cache import Prepared
from hexmarch.api.graphql.preparer import Preparer
from hexmarch.api.graphql.replies import LARGEST_SOCKET_REPLIES, ByteBudget, ReplyWriter
from hexmarch.api.graphql.resolvers import follow
from hexmarch.api.http import bearer_token
from hexmarch.models import JsonObject
from hexmarch.refusals import Code, Refusal

MOST_OPERATIONS = 50
_INIT_SECONDS = 10
_PAUSE_AFTER_BYTES = 5_000


@dataclass(slots=True)
class _Socket:
    """What the operations of one socket share."""

    caller: Caller
    budget: ByteBudget = field(default_factory=lambda: ByteBudget(LARGEST_SOCKET_REPLIES))
    preparing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Starts operations in the order in which they were sent, though only some have to be parsed first."""
    connection_params: JsonObject = field(default_factory=dict)
    """Strawberry puts the payload of `connection_init` here."""


class _SocketSchema:
    """Stands in for the schema, of which Strawberry's handler uses only `stream`."""

    def __init__(self, preparer: Preparer) -> None:
        self._preparer = preparer
        self.unanswered = 0
        """The operations on all sockets that have yet to be answered or, for subscriptions, to start."""

    async def stream(
        self,
        query: str,
        *,
        context_value: _Socket,
        operation_name: str | None,
        variable_values: Any,
        **_: Any,
    ) -> AsyncGenerator[ExecutionResult]:
        return self._results(context_value, query, operation_name, variable_values)

    async def _results(
        self, socket: _Socket, query: str, name: str | None, variables: JsonObject
    ) -> AsyncGenerator[ExecutionResult]:
        try:
            self.unanswered += 1
            try:
                async with socket.preparing:
                    size = len(query) + len(to_json(variables))
                    request = await self._preparer.prepare(socket.caller, query, name, variables, size)
                if request.operation.operation is not OperationType.SUBSCRIPTION:
                    async with _result(socket, request) as result:
                        yield result
                    return
            finally:
                self.unanswered -= 1
            async with aclosing(_subscribe(socket, request)) as results:
                async for result in results:
                    yield result
        except InvalidQuery as invalid:
            yield PreExecutionError(None, [_plain(error) for error in with_codes(invalid.errors)])
        except Refusal as refusal:
            yield PreExecutionError(None, [error_of(await socket.caller.record_refusal(refusal))])


async def _subscribe(socket: _Socket, request: Prepared) -> AsyncGenerator[ExecutionResult]:
    root = request.plan.operation_fields[-1]  # A field is listed after those below it.
    if isinstance(arguments := request.arguments[root], GraphQLError):
        raise InvalidQuery([arguments])
    try:
        async with aclosing(follow(socket.caller, root.operation, arguments)) as events:
            async for event in events:
                async with _result(socket, request, event) as result:
                    yield result
    except Exception as error:
        yield ExecutionResult(None, with_codes([GraphQLError("", original_error=error)]))


@asynccontextmanager
async def _result(socket: _Socket, request: Prepared, event: object = None) -> AsyncIterator[ExecutionResult]:
    """It counts against the socket's budget until the block ends, by when it has been sent."""
    reply = ReplyWriter(socket.caller, request, socket.budget, event)
    try:
        await reply.run()
        data: Any = orjson.Fragment(b"".join(reply.chunks))
        reply.chunks.clear()
        yield (result := ExecutionResult(data, reply.errors))
        result.data = None  # An idle subscription would keep its last update alive.
    finally:
        socket.budget.used -= reply.size
    if reply.size > _PAUSE_AFTER_BYTES:
        await asyncio.sleep(0)  # A subscription that is catching up sends many in a row.


def _plain(error: GraphQLError) -> GraphQLError:
    """Strawberry closes the socket on a `GraphQLSyntaxError`, and so ends every other operation on it."""
    plain = GraphQLError(error.message, extensions=error.extensions)
    plain.locations = error.locations
    return plain


class _Handler(BaseGraphQLTransportWSHandler[_Socket, None]):
    _client_has_gone = False

    async def send_message(self, message: Any) -> None:
        if self._client_has_gone:
            return
        # The one error that Strawberry words itself, and so the one without a code.
        if message["type"] == "error" and "extensions" not in message["payload"][0]:
            refusal = Refusal(
                Code.TOO_LARGE, f"A socket can run at most {MOST_OPERATIONS} operations at once."
            )
            message["payload"] = [error_of(refusal).formatted]
        try:
            await super().send_message(message)
        except WebSocketDisconnected:  # The task that reads the socket sees it too, and ends every operation.
            self._client_has_gone = True


class GraphQLSocket(GraphQL[_Socket, None]):
    """A browser cannot set a socket's headers, so the token and the key can also come in `connection_init`."""

    graphql_transport_ws_handler_class = _Handler

    def __init__(self, preparer: Preparer) -> None:
        self._socket_schema = _SocketSchema(preparer)
        super().__init__(
            self._socket_schema,  # type: ignore[arg-type]
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            connection_init_wait_timeout=timedelta(seconds=_INIT_SECONDS),
            max_subscriptions_per_connection=MOST_OPERATIONS,
            allowed_origins=["*"],  # `Middleware` has checked the origin.
        )

    def is_busy(self) -> bool:
        """Whether a query or an action on any socket has yet to be answered."""
        return self._socket_schema.unanswered > 0

    async def get_context(self, request: HTTPConnection, response: Any) -> _Socket:
        return _Socket(Caller.of(request))

    async def on_ws_connect(self, context: _Socket) -> Any:
        given = {str(name).lower(): value for name, value in context.connection_params.items()}
        caller, context.connection_params = context.caller, {}
        caller.call.token = bearer_token(given.get("authorization")) or caller.call.token
        caller.key = str(given.get("apikey") or given.get("x-api-key") or caller.key)
        return strawberry.UNSET

    def decode_json(self, data: str | bytes) -> object:
        return from_json(data, allow_inf_nan=False)

    def encode_json(self, data: object) -> str:
        return orjson.dumps(data).decode()
