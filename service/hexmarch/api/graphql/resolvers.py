"""Runs the operation behind a field."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexmarch.api.callers import Caller
from hexmarch.api.inputs import from_values
from hexmarch.models import JsonObject, Request
from hexmarch.refusals import Refusal, UserError
from hexmarch.sessions.large_input import LargeInput
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.views import Session

MUTATIONS = (Kind.MAKE, Kind.CHANGE)


class Arguments(NamedTuple):
    """A field's arguments, split into what REST has in its path, its headers and its body."""

    session_id: Any
    idempotency_key: Any
    input: Request | LargeInput[Request] | JsonObject

    @classmethod
    def of(cls, operation: Operation, arguments: JsonObject) -> "Arguments":
        values = dict(arguments["input"] if operation.kind in MUTATIONS else arguments)
        if operation.kind is Kind.READ:
            return cls(values.pop("id", ""), None, values)
        session_id = values.pop("sessionId", None) if operation.in_session else ""
        return cls(session_id, values.pop("idempotencyKey", None) if operation.takes_key else None, values)


@dataclass(slots=True)
class _Payload:
    result: Any
    user_errors: list[UserError]

    def __getattr__(self, name: str) -> Any:
        return None if self.user_errors else getattr(self.result, name)


async def resolve(
    caller: Caller, operation: Operation, arguments: Arguments, within: Session | None = None
) -> Any:
    if operation.kind not in MUTATIONS:
        return await _run(caller, operation, arguments, within)
    try:
        return _Payload(await _run(caller, operation, arguments, None), [])
    except Refusal as refusal:
        return _Payload(None, refusal.errors)


async def follow(caller: Caller, operation: Operation, arguments: Arguments) -> AsyncGenerator[Any]:
    try:
        async with aclosing(await _run(caller, operation, arguments, None)) as updates:
            async for update in updates:
                if update:
                    yield update
    except Refusal:
        if caller.call.feeds.stopping:
            # A client gives up on an error, but reconnects when the socket closes, as it soon will.
            await asyncio.Future()
        raise


async def _run(caller: Caller, operation: Operation, arguments: Arguments, within: Session | None) -> Any:
    own, given = caller.call, arguments.input
    call = Call(
        own.campaigns,
        own.feeds,
        own.token,
        arguments.session_id,
        arguments.idempotency_key,
        within.access if within else None,
    )
    try:
        await caller.admit(operation, call)
        return await operation.run(
            call, from_values(operation.input, given) if isinstance(given, dict) else given
        )
    except Refusal as refusal:
        raise await caller.record_refusal(refusal) from None
