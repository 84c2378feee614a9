"""The Strawberry schema, made from the operations."""

import inspect
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from functools import cache
from typing import Annotated, Any

import strawberry

from hexmarch.annotations import Described, describe
from hexmarch.api.graphql.resolvers import Arguments, follow, resolve
from hexmarch.api.graphql.types import Fields, Types, build_type, default_of, nullable
from hexmarch.models import JsonObject, Model, description_of, fields_of
from hexmarch.refusals import UserError
from hexmarch.sessions.identities import KEY_ADVICE
from hexmarch.sessions.operation import Kind, Operation
from hexmarch.sessions.receipts import LONGEST_KEY
from hexmarch.sessions.views import Session

_SESSION_ID = "The session's id."
_KEY = (
    f"1 to {LONGEST_KEY} characters. Sending the action again with the same key gives the first reply,"
    " and changes nothing more."
)


def build_schema(operations: Sequence[Operation]) -> strawberry.Schema:
    builder = _Builder()

    def of(*kinds: Kind) -> list[Operation]:
        return [each for each in operations if each.kind in kinds]

    (session,) = (each for each in of(Kind.READ) if each.output is Session)
    builder.types.extra[Session] = {
        each.name: builder.read(each) for each in of(Kind.READ) if each is not session
    }
    queries = {each.name: builder.query(each) for each in (session, *of(Kind.LOOK_UP))}
    mutations = {each.name: builder.mutation(each) for each in of(Kind.MAKE, Kind.CHANGE)}
    streams = {each.name: builder.subscription(each) for each in of(Kind.STREAM)}
    return strawberry.Schema(
        build_type(
            "Query", "Sessions, and look-ups that need none. A refusal is an error with a `code`.", queries
        ),
        build_type(
            "Mutation", "Actions. A refusal is in the payload's `userErrors`, and changes nothing.", mutations
        ),
        build_type("Subscription", "Live updates, over graphql-transport-ws.", streams),
    )


class _Builder:
    def __init__(self) -> None:
        self.types = Types()
        self._payload = cache(self._build_payload)

    def query(self, operation: Operation) -> tuple[None, Any]:
        session_id = [_argument("id", strawberry.ID, _SESSION_ID)] if operation.in_session else []
        return _field(operation, [*session_id, *self._arguments(operation)], self._answer(operation))

    def read(self, operation: Operation) -> tuple[None, Any]:
        return _field(operation, self._arguments(operation), self._answer(operation))

    def mutation(self, operation: Operation) -> tuple[None, Any]:
        fields = {**_addressing(operation), **self.types.input_fields(operation.input)}
        given = build_type(
            f"{operation.input.__name__}Input", f"The input of `{operation.name}`.", fields, is_input=True
        )
        return _field(operation, [_argument("input", given, "What to do.")], self._payload(operation.output))

    def subscription(self, operation: Operation) -> tuple[None, Any]:
        arguments = [_argument("sessionId", strawberry.ID, _SESSION_ID), *self._arguments(operation)]
        return _field(operation, arguments, self.types.output(operation.output))

    def _answer(self, operation: Operation) -> Any:
        # Null where it is refused, so that the rest of a query is still answered.
        return nullable(self.types.annotation(describe(operation.output)))

    def _arguments(self, operation: Operation) -> list[inspect.Parameter]:
        return [
            _argument(
                field.alias,
                self.types.annotation(describe(field.annotation), is_input=True),
                field.description,
                inspect.Parameter.empty if field.required else default_of(field),
            )
            for field in fields_of(operation.input).values()
        ]

    def _build_payload(self, result: type[Model]) -> Any:
        fields = {
            name: (nullable(annotation), field)
            for name, (annotation, field) in self.types.output_fields(result).items()
        }
        errors = strawberry.field(description="Why it was refused, in which case the other fields are null.")
        fields["user_errors"] = (self.types.annotation(Described(UserError, is_list=True)), errors)
        name = result.__name__.removesuffix("Result") or "Change"
        return build_type(f"{name}Payload", description_of(result), fields)


def _field(operation: Operation, arguments: list[inspect.Parameter], answer: Any) -> tuple[None, Any]:
    def given(values: JsonObject) -> Arguments:
        return Arguments.of(
            operation, {name: value for name, value in values.items() if value is not strawberry.UNSET}
        )

    async def once(root: Session | None, info: strawberry.Info, **values: Any) -> Any:
        return await resolve(info.context, operation, given(values), root)

    async def stream(root: None, info: strawberry.Info, **values: Any) -> AsyncGenerator[Any]:
        async with aclosing(follow(info.context, operation, given(values))) as updates:
            async for update in updates:
                yield update

    is_stream = operation.kind is Kind.STREAM
    resolver: Any = stream if is_stream else once
    root = inspect.Parameter("root", inspect.Parameter.KEYWORD_ONLY)
    info = inspect.Parameter("info", inspect.Parameter.KEYWORD_ONLY, annotation=strawberry.Info)
    resolver.__signature__ = inspect.Signature([root, info, *arguments], return_annotation=answer)
    options = {"name": operation.name, "description": operation.description, "is_subscription": is_stream}
    return None, strawberry.field(resolver=resolver, **options)  # type: ignore[call-overload]


def _argument(
    name: str, annotation: Any, description: str | None, default: Any = inspect.Parameter.empty
) -> inspect.Parameter:
    described = Annotated[annotation, strawberry.argument(description=description)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=described, default=default)


def _addressing(operation: Operation) -> Fields:
    """What REST has in its path and headers."""
    fields: dict[str, tuple[Any, Any]] = {}
    if operation.in_session:
        fields["session_id"] = (strawberry.ID, strawberry.field(description=_SESSION_ID))
    if operation.takes_key:
        about = _KEY if operation.in_session else f"{_KEY} {KEY_ADVICE}"
        fields["idempotency_key"] = (
            str | None,
            strawberry.field(description=about, default=strawberry.UNSET),
        )
    return fields
