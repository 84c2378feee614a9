"""Serves every operation below /v1."""

from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from http import HTTPStatus
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.api.callers import Caller
from hexmarch.api.encoded import JsonEncoder
from hexmarch.api.http import (
    Problem,
    problem_response,
    request_headers,
)
from hexmarch.api.responses import WholeResponse, raw_headers, send_response
from hexmarch.api.rest.addresses import SESSION_PATH, body_forms, method_of, path_of
from hexmarch.api.rest.bodies import read_input, spooled_input
from hexmarch.api.rest.preconditions import expected_revisions
from hexmarch.models import Model
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.cacheable import CacheableReply
from hexmarch.sessions.drafts import known_revision
from hexmarch.sessions.operation import Kind, Operation
from hexmarch.sessions.spool import temporary_folder

_NOT_STORED = {"Cache-Control": "no-store"}
_JSON_NOT_STORED = raw_headers({**_NOT_STORED, "Content-Type": "application/json"})
_REVALIDATED = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
# A browser that is pointed at a picture or a log must run nothing in it.
_INERT = {"Content-Security-Policy": "default-src 'none'", "X-Content-Type-Options": "nosniff"}
# JSON leaves these bare, and many clients end a line at them, as Python's `splitlines` does.
_LINE_BREAKS = {each.encode(): b"\\u%04x" % ord(each) for each in "\u0085\u2028\u2029"}


class Rest:
    def __init__(self, operations: Sequence[Operation]) -> None:
        self._encoder = JsonEncoder()
        self._by_path: dict[str, dict[str, Operation]] = {}
        for operation in (*operations, *body_forms(operations)):
            self._by_path.setdefault(path_of(operation), {})[method_of(operation)] = operation

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        caller = Caller.of(request)
        try:
            response = await self._respond(request, caller)
        except Refusal as refusal:
            response = problem_response(await caller.record_refusal(refusal))
        await send_response(response, scope, receive, send)

    async def _respond(self, request: Request, caller: Caller) -> ASGIApp:
        call, parts = caller.call, request.scope["path"].split("/")
        if parts[2] == "sessions" and len(parts) > 3:
            call.session_id, parts[3] = parts[3], "{id}"
        if (methods := self._by_path.get("/".join(parts))) is None:
            raise Refusal(Code.NOT_FOUND, "There is no such operation. /openapi.json lists them.")
        if (operation := methods.get("GET" if (method := request.method) == "HEAD" else method)) is None:
            allowed = ", ".join(methods)
            return problem_response(
                Refusal(Code.METHOD_NOT_ALLOWED, f"Use {allowed} here."), {"Allow": allowed}
            )
        if operation.in_session:
            call.require_token()
        if (key := request_headers(request.scope).get(b"idempotency-key")) is not None:
            call.idempotency_key = key.decode("latin-1")
        call.expected_revisions = expected_revisions(request)
        if operation.kind is Kind.READ:
            return await self._read(request, operation, caller)
        await caller.admit(operation, call)
        largest_upload = caller.policy.largest_upload
        if operation.upload and operation.upload.long_lists:
            with temporary_folder() as folder:
                result = await operation.run(
                    call, await spooled_input(request, operation, largest_upload, folder)
                )
        else:
            result = await operation.run(call, await read_input(request, operation, largest_upload))
        return _uncached_response(operation, result)

    async def _read(self, request: Request, operation: Operation, caller: Caller) -> ASGIApp:
        caller.scope["operation"], call = operation.name, caller.call
        given = await read_input(request, operation, caller.policy.largest_upload)
        access = await call.open()
        call.require_match(access)
        tag = f'"{access.viewer}-{known_revision(access).hex()}"'
        headers = {**_REVALIDATED, "ETag": f"W/{tag}"}
        if request.method != "POST" and tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        await caller.admit(operation, call)
        if operation.download:
            pieces = await operation.download(call, given)
            return _ClosingStream(pieces, headers=headers, media_type=operation.media_type)
        if isinstance(result := await operation.run(call, given), CacheableReply):
            result = await self._encoder.encode(result)
        return _response(operation, result, headers)


def _uncached_response(operation: Operation, result: Any) -> ASGIApp:
    if operation.kind is Kind.STREAM:
        headers = {**_NOT_STORED, "X-Accel-Buffering": "no"}
        return _ClosingStream(_events(result), headers=headers, media_type=operation.media_type)
    if operation.status == HTTPStatus.CREATED:
        made = getattr(result, "new_session", result.session)
        return _response(operation, result, {**_NOT_STORED, "Location": SESSION_PATH.format(id=made.id)})
    if isinstance(result, Model):
        return WholeResponse(operation.status, _JSON_NOT_STORED, result.to_json())
    return _response(operation, result, _NOT_STORED)


def _response(operation: Operation, result: Any, headers: dict[str, str]) -> ASGIApp:
    if isinstance(result, str):
        return Response(result, operation.status, headers | _INERT, operation.media_type)
    body = result if isinstance(result, bytes) else result.to_json()
    return WholeResponse(
        operation.status, raw_headers({**headers, "Content-Type": operation.media_type}), body
    )


class _ClosingStream(StreamingResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette leaves the generator open when a client goes, and it may hold a place in a feed.
        async with aclosing(self.body_iterator):  # type: ignore[type-var]
            await super().__call__(scope, receive, send)


async def _events(updates: AsyncGenerator[Any]) -> AsyncIterator[bytes]:
    yield b"retry: 1000\n\n"
    try:
        async with aclosing(updates):
            async for update in updates:
                yield b"id: %d\ndata: %b\n\n" % (update.version, _one_line(update)) if update else b":\n\n"
    except Refusal as refusal:
        yield b"event: problem\ndata: %b\n\n" % _one_line(Problem.of(refusal))


def _one_line(model: Model) -> bytes:
    document = model.to_json()
    for bare, escaped in _LINE_BREAKS.items():
        document = document.replace(bare, escaped)
    return document
