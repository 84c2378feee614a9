"""The one layer around the service. It refuses foreign hosts and origins, and logs and counts every reply.

A request passes through Starlette's CORS middleware only if it has an origin.
"""

import asyncio
import re
import secrets
from itertools import count
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexmarch.api.add_ons import OPEN_TO_ANY_PAGE
from hexmarch.api.connection import HttpClient
from hexmarch.api.failures import EXPECTED, failure_response
from hexmarch.api.http import client_of, problem_response, request_headers
from hexmarch.api.logs import Redactor, RequestLog, request_id
from hexmarch.api.metrics import Metrics
from hexmarch.api.origins import FOREIGN_ORIGIN, Origins, with_cors
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.disconnects import current_client
from hexmarch.settings import Settings

_GIVEN_ID = re.compile(rb"[\w.-]{1,64}")
_PROBES = ("/healthz", "/readyz")
_SOCKET_STATUSES = {"websocket.accept": 101, "websocket.close": 403}
_VARY = (b"vary", b"Origin, Accept-Encoding")
_CLIENT_CLOSED_REQUEST = 499
"""The status that logs give, after nginx, to a request that was dropped because its client had gone."""


class Middleware:
    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics | None) -> None:
        self._app, self._cors, self._metrics = app, with_cors(app), metrics
        self._origins, self._redact = Origins(settings), Redactor(settings)
        self._log = RequestLog(settings) if settings.log_requests else None
        self._ids = map(f"{secrets.token_hex(6)}-{{:x}}".format, count(1))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(scope, receive, send)
            return
        began, headers = perf_counter(), request_headers(scope)
        given_id = headers.get(b"x-request-id")
        own_id = (
            self._redact(given_id.decode()) if given_id and _GIVEN_ID.fullmatch(given_id) else next(self._ids)
        )
        request_id.set(own_id)
        answered = False

        async def send_and_record(message: Message) -> None:
            nonlocal answered
            if not answered:
                answered = True
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", own_id.encode()), _VARY]
                status = message.get("status") or _SOCKET_STATUSES[message["type"]]
                self._record(scope, status, perf_counter() - began)
            await send(message)

        client = HttpClient(receive, headers) if scope["type"] == "http" else None
        current_client.set(client)
        scope["app"] = self  # With this, Starlette's router raises its 404 and 405, and we word them.
        try:
            await self._app_for(scope, headers)(scope, client.receive if client else receive, send_and_record)
        except asyncio.CancelledError:
            if not (client and client.gone):
                raise
            if not answered:
                self._record(scope, _CLIENT_CLOSED_REQUEST, perf_counter() - began)
        except Exception as error:
            if client and not answered:
                response = failure_response(scope, error)
                await (with_cors(response) if b"origin" in headers else response)(
                    scope, receive, send_and_record
                )
            if not isinstance(error, EXPECTED):
                raise

    def _app_for(self, scope: Scope, headers: dict[bytes, bytes]) -> ASGIApp:
        origin = headers.get(b"origin")
        fault = self._origins.fault(headers.get(b"host", b""), origin)
        # A page that loads an address as a picture or a script sends no origin.
        if headers.get(b"sec-fetch-site") == b"cross-site" and headers.get(b"sec-fetch-mode") == b"no-cors":
            fault = fault or (None if origin else FOREIGN_ORIGIN)
        if fault and not (fault == FOREIGN_ORIGIN and scope["path"] in OPEN_TO_ANY_PAGE):
            scope["code"] = Code.FORBIDDEN
            return problem_response(Refusal(Code.FORBIDDEN, fault))
        return self._app if origin is None else self._cors

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        path, operation, code = scope["path"], scope.get("operation", "other"), scope.get("code")
        if path in _PROBES and status == 200:
            return
        if self._log:
            self._log.add(
                scope.get("method", "GET"), path, operation, status, code, seconds, client_of(scope)
            )
        if self._metrics:
            self._metrics.requests(operation, status).observe(seconds)
            if code:
                self._metrics.refusals.labels(code).inc()

    async def _run_lifespan(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        finally:
            if self._log:
                self._log.flush()
