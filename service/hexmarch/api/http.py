"""What both interfaces need of HTTP."""

from collections.abc import AsyncIterator, Mapping
from http import HTTPStatus

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Scope

from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal, UserError

LARGEST_BODY = 2_000_000
RATE_WINDOW_SECONDS = 60
PROBLEM_TYPE = "application/problem+json"
_JSON = b"application/json"

_STATUSES = {
    Code.MALFORMED_REQUEST: 400,
    Code.UNAUTHENTICATED: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.PRECONDITION_FAILED: 412,
    Code.TOO_LARGE: 413,
    Code.UNSUPPORTED_MEDIA_TYPE: 415,
    Code.INVALID_INPUT: 422,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL: 500,
    Code.UNAVAILABLE: 503,
}
_HEADERS = {
    Code.UNAUTHENTICATED: {"WWW-Authenticate": "Bearer"},
    Code.RATE_LIMITED: {"Retry-After": str(RATE_WINDOW_SECONDS)},
    Code.UNAVAILABLE: {"Retry-After": "1"},
}


class Problem(FrozenModel):
    """A refusal, as an RFC 9457 problem. A refused request changes nothing."""

    type: str = "about:blank"
    """Always `about:blank`: `code` says what kind of problem it is."""
    title: str
    """The name of the status."""
    status: int
    """The HTTP status."""
    code: Code
    """The kind of the first fault, for programs."""
    detail: str
    """What is wrong and what would work, for people."""
    field: str | None
    """The input at fault, as a dotted path."""
    errors: list[UserError]
    """Every fault found."""

    @classmethod
    def of(cls, refusal: Refusal) -> "Problem":
        status, (first, *more) = status_of(refusal), refusal.errors
        detail = f"{first.message} See `errors` for {len(more)} more." if more else first.message
        title = HTTPStatus(status).phrase
        return cls(
            title=title,
            status=status,
            code=first.code,
            detail=detail,
            field=first.field,
            errors=refusal.errors,
        )


def status_of(refusal: Refusal) -> int:
    """Whatever the rules or the state of a game refuse is a conflict."""
    return _STATUSES.get(refusal.code, 409)


def headers_of(refusal: Refusal) -> dict[str, str]:
    return _HEADERS.get(refusal.code, {})


def problem_response(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    sent = {**headers_of(refusal), **(headers or {})}
    return Response(Problem.of(refusal).to_json(), status_of(refusal), sent, PROBLEM_TYPE)


def internal_error() -> Refusal:
    return Refusal(Code.INTERNAL, "Something went wrong in the service. The server's log has the details.")


def bearer_token(authorization: object) -> str | None:
    scheme, _, token = str(authorization).partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def client_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope["client"] else ""


def request_headers(scope: Scope) -> dict[bytes, bytes]:
    """By their names in lower case. Starlette's own would be searched, and decoded, at each look."""
    if (headers := scope.get("headers_by_name")) is None:
        headers = scope["headers_by_name"] = dict(scope["headers"])
    return headers


def require_json(request: Request) -> None:
    media_type = request_headers(request.scope).get(b"content-type", b"")
    if media_type != _JSON and media_type.partition(b";")[0].strip().lower() != _JSON:
        raise Refusal(
            Code.UNSUPPORTED_MEDIA_TYPE, "Send the body as JSON, with `Content-Type: application/json`."
        )


async def _next_chunk(request: Request, limit: int, read: int) -> tuple[bytes, bool]:
    """The bytes that follow the `read` so far, and whether more are to come."""
    if read or int(request_headers(request.scope).get(b"content-length", 0)) <= limit:
        if (message := await request.receive())["type"] == "http.disconnect":
            raise ClientDisconnect
        if read + len(chunk := message.get("body", b"")) <= limit:
            return chunk, message.get("more_body", False)
    raise Refusal(Code.TOO_LARGE, f"The body of this request can be at most {limit:,} bytes.")


async def stream_body(request: Request, limit: int, read: int = 0) -> AsyncIterator[bytes]:
    more = True
    while more:
        chunk, more = await _next_chunk(request, limit, read)
        read += len(chunk)
        yield chunk


async def read_body(request: Request, limit: int) -> bytes:
    first, more = await _next_chunk(request, limit, 0)
    if not more:
        return first
    return b"".join([first, *[chunk async for chunk in stream_body(request, limit, len(first))]])
