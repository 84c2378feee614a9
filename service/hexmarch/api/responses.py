"""Sends an operation's response, gzipped if the client accepts that."""

from collections.abc import Awaitable, Mapping, Sequence

from isal import igzip
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.api.http import request_headers

RawHeaders = Sequence[tuple[bytes, bytes]]

_SMALLEST_GZIPPED = 1_000
_LARGEST_GZIPPED_IN_PLACE = 1_000_000
"""This much takes about a millisecond."""
_GZIPPED = (b"content-encoding", b"gzip")


class WholeResponse:
    """Starlette's `Response` without its work on the headers, which are mostly encoded once for all requests."""

    __slots__ = ("body", "headers", "status")

    def __init__(self, status: int, headers: RawHeaders, body: bytes) -> None:
        self.status, self.headers, self.body = status, headers, body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*self.headers, (b"content-length", b"%d" % len(self.body))]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


def raw_headers(headers: Mapping[str, str]) -> RawHeaders:
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers.items()]


def gzipping(app: ASGIApp) -> ASGIApp:
    """For streams, files and whatever is large enough to be compressed in a thread."""
    return GZipMiddleware(app, minimum_size=_SMALLEST_GZIPPED, compresslevel=3)


def send_response(response: ASGIApp, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
    if b"gzip" in request_headers(scope).get(b"accept-encoding", b""):
        if not isinstance(response, WholeResponse) or len(response.body) > _LARGEST_GZIPPED_IN_PLACE:
            response = gzipping(response)
        elif len(response.body) >= _SMALLEST_GZIPPED:
            body = igzip.compress(response.body, compresslevel=0, mtime=0)  # Its fastest, not none.
            response = WholeResponse(response.status, [*response.headers, _GZIPPED], body)
    return response(scope, receive, send)
