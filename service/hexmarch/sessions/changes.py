"""What every change to a session goes through."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from hexmarch.engine.actions import Change
from hexmarch.models import name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.campaigns import Propose
from hexmarch.sessions.drafts import Draft
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.receipts import Retry
from hexmarch.sessions.views import Result
from hexmarch.store.base import Store

T = TypeVar("T", bound=Result)
C = TypeVar("C", bound=Change)


def change(
    model: type[C],
    output: type[T],
    propose: Callable[[Store, Access, C], Awaitable[Draft[T]]],
    *,
    takes_key: bool = True,
) -> Operation:
    """`propose` may be called several times, each on a later record, so it must change nothing itself."""
    name = name_of(model)

    async def run(call: Call, request: C) -> T:
        key = call.idempotency_key
        retry = Retry(key, name, request, output) if takes_key and key is not None else None
        return await checked_change(call, request, lambda access: propose(call.store, access, request), retry)

    return Operation(Kind.CHANGE, model, output, run, takes_key=takes_key)


def checked_change(call: Call, request: Change, propose: Propose[T], retry: Retry[T] | None) -> Awaitable[T]:
    def checked(access: Access) -> Awaitable[Draft[T]]:
        _check(access, request, name_of(type(request)))
        call.require_match(access)
        return propose(access)

    return call.campaigns.change(call.session_id, call.require_token(), checked, retry)


def _check(access: Access, request: Change, name: str) -> None:
    if request.gm_only:
        access.require_gm(name)
    access.refuse_spectator(name)
    if request.expected_version not in (None, version := access.history.version):
        message = f"The session is at version {version}, not {request.expected_version}. Read it again."
        raise Refusal(Code.VERSION_CONFLICT, message, "expectedVersion")
