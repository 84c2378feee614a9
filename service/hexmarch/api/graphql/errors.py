"""Every GraphQL error gets one of our codes, and none carries the text of an exception."""

import logging

from graphql import GraphQLError, GraphQLSyntaxError

from hexmarch.api.http import internal_error
from hexmarch.refusals import Code, Refusal

log = logging.getLogger(__name__)

# graphql-core marks its own limits (tokens, nesting, the work of validation) by their wording alone.
_PAST_A_LIMIT = ("Parsing aborted.", "Validation aborted.")


class InvalidQuery(Exception):
    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = errors


def with_codes(errors: list[GraphQLError]) -> list[GraphQLError]:
    for error in errors:
        if "code" not in (error.extensions or {}):
            refusal = _as_refusal(error)
            error.message, error.extensions = str(refusal), extensions_of(refusal)
    return errors


def error_of(refusal: Refusal) -> GraphQLError:
    return GraphQLError(str(refusal), extensions=extensions_of(refusal))


def extensions_of(refusal: Refusal) -> dict[str, object]:
    first, *more = refusal.errors
    others = {"errors": [each.to_plain() for each in refusal.errors]} if more else {}
    return {"code": first.code, "field": first.field, "onwardSessionId": first.onward_session_id, **others}


def _as_refusal(error: GraphQLError) -> Refusal:
    cause = error.original_error
    if isinstance(cause, Refusal):
        return cause
    if isinstance(cause, RecursionError):
        return Refusal(Code.TOO_LARGE, "The query is nested too deeply.")
    if cause is None and error.message.endswith(_PAST_A_LIMIT):
        return Refusal(Code.TOO_LARGE, error.message, "query")
    if isinstance(error, GraphQLSyntaxError):
        return Refusal(Code.MALFORMED_REQUEST, error.message)
    # An error about an argument points at it in the query. One about a value of ours does not.
    if cause is None or (isinstance(cause, GraphQLError) and (cause.nodes or not error.path)):
        return Refusal(Code.INVALID_INPUT, error.message)
    log.error("A GraphQL operation failed", exc_info=cause)
    return internal_error()
