"""What every change to a session goes through."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from hexmarch.engine.actions import Request
from hexmarch.engine.referee import name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.games import Draft, Games
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.receipts import Retry
from hexmarch.sessions.record import Access
from hexmarch.sessions.views import Result

T = TypeVar("T", bound=Result)
Q = TypeVar("Q", bound=Request)


def check_request(access: Access, request: Request, name: str) -> None:
    if request.gm_only:
        access.require_gm(name)
    version = access.record.head.version
    if request.expected_version not in (None, version):
        message = f"The session is at version {version}, not {request.expected_version}. Read it again."
        raise Refusal(Code.VERSION_CONFLICT, message, "expectedVersion")


def change(
    shape: type[Q],
    output: type[T],
    propose: Callable[[Games, Access, Q], Awaitable[Draft[T]]],
    example: Mapping[str, Any],
    *,
    takes_key: bool = True,
) -> Operation:
    name = name_of(shape)

    async def run(call: Call, request: Q) -> T:
        async def checked(access: Access) -> Draft[T]:
            check_request(access, request, name)
            return await propose(call.games, access, request)

        token, key = call.require_token(), call.idempotency_key
        retry = Retry(key, name, request, output) if takes_key and key is not None else None
        return await call.games.change(call.session_id, token, checked, retry)

    return Operation(Kind.CHANGE, shape, output, run, example, takes_key=takes_key)
