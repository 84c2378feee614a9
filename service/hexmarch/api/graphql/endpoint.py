"""GraphQL over HTTP, as its specification has it, and GraphiQL for a browser."""

import asyncio
from collections.abc import AsyncIterator

import orjson
from graphql import GraphQLError, OperationType
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.api.callers import Caller
from hexmarch.api.graphql.errors import InvalidQuery, error_of, with_codes
from hexmarch.api.graphql.parameters import Parameters, read_parameters
from hexmarch.api.graphql.persisted import NOT_FOUND, PersistedQueries
from hexmarch.api.graphql.preparer import Preparer
from hexmarch.api.graphql.replies import LARGEST_REPLY, ByteBudget, ReplyWriter
from hexmarch.api.http import headers_of, request_headers, status_of
from hexmarch.api.responses import WholeResponse, raw_headers, send_response
from hexmarch.api.static_files import graphiql_page
from hexmarch.refusals import Code, Refusal

_OWN_MEDIA_TYPE = b"application/graphql-response+json"
_BYTES_A_WRITE = 1_000_000
_ALLOWED = {"GET": {OperationType.QUERY}, "POST": {OperationType.QUERY, OperationType.MUTATION}}


class GraphQLEndpoint:
    def __init__(self, preparer: Preparer) -> None:
        self._preparer, self._persisted = preparer, PersistedQueries()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send_response(await self._respond(Request(scope, receive)), scope, receive, send)

    async def _respond(self, request: Request) -> ASGIApp:
        method, accepted = request.method, request_headers(request.scope).get(b"accept", b"")
        if method == "GET" and not request.scope["query_string"] and b"json" not in accepted:
            return await graphiql_page(request)
        media_type = _OWN_MEDIA_TYPE if _OWN_MEDIA_TYPE in accepted else b"application/json"
        status, caller = 200, Caller.of(request)
        headers = [(b"cache-control", b"no-store"), (b"content-type", media_type + b"; charset=utf-8")]
        try:
            chunks = await self._execute(method, caller, await read_parameters(request, caller))
        except InvalidQuery as invalid:
            chunks = [b"{", _errors_entry(caller, with_codes(invalid.errors)), b"}"]
            # Under plain JSON, a client can trust only a 200 to have come from a GraphQL server.
            status = 400 if media_type == _OWN_MEDIA_TYPE else 200
        except Refusal as error:
            refusal = await caller.record_refusal(error)
            chunks = [b"{", _errors_entry(caller, [error_of(refusal)]), b"}"]
            status = status_of(refusal)
            headers += raw_headers(headers_of(refusal) | ({"Allow": "GET, POST"} if status == 405 else {}))
        if sum(map(len, chunks)) <= _BYTES_A_WRITE:
            return WholeResponse(status, headers, b"".join(chunks))
        return StreamingResponse(_in_batches(chunks), status, Headers(raw=headers))

    async def _execute(self, method: str, caller: Caller, parameters: Parameters) -> list[bytes]:
        store, (text, name, variables, digest, size) = caller.call.store, parameters
        if not (text or digest):
            raise Refusal(Code.MALFORMED_REQUEST, "The request has no query.", "query")
        if not (query := text or await self._persisted.recall(store, str(digest))):
            return [orjson.dumps(NOT_FOUND)]
        request = await self._preparer.prepare(caller, query, name, variables, size)
        if request.operation.operation not in _ALLOWED[method]:
            raise Refusal(
                Code.METHOD_NOT_ALLOWED, "Send a mutation by POST, and a subscription over a WebSocket."
            )
        if text and digest:
            await self._persisted.remember(store, digest, text)
        reply = ReplyWriter(caller, request, ByteBudget(LARGEST_REPLY))
        await reply.run()
        errors = [b",", _errors_entry(caller, reply.errors)] if reply.errors else []
        return [b'{"data":', *reply.chunks, *errors, b"}"]


def _errors_entry(caller: Caller, errors: list[GraphQLError]) -> bytes:
    caller.scope["code"] = (errors[0].extensions or {})["code"]
    return b'"errors":' + orjson.dumps([error.formatted for error in errors])


async def _in_batches(chunks: list[bytes]) -> AsyncIterator[bytes]:
    """Empties the list as it goes, so that what has been sent is freed."""
    chunks.reverse()
    while chunks:
        batch, size = [], 0
        while chunks and size < _BYTES_A_WRITE:
            batch.append(chunks.pop())
            size += len(batch[-1])
        yield b"".join(batch)
        await asyncio.sleep(0)
