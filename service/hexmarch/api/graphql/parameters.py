"""Reads the query, variables and so on from an HTTP request."""

from typing import Any, NamedTuple

from starlette.requests import Request

from hexmarch.api.callers import Caller
from hexmarch.api.graphql.large_variables import with_large_as_bytes
from hexmarch.api.graphql.persisted import hash_in
from hexmarch.api.http import LARGEST_BODY, read_body, require_json
from hexmarch.api.inputs import parse_body, parse_json
from hexmarch.models import JsonObject
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.offload import offload

_TYPES = {"query": str, "operationName": str, "variables": dict, "extensions": dict}
_LARGEST_PARSED_IN_PLACE = 500_000


class Parameters(NamedTuple):
    query: str | None
    operation_name: str | None
    variables: JsonObject
    query_hash: str | None
    """Of a persisted query."""
    size: int
    """The bytes that all this was sent as."""


async def read_parameters(request: Request, caller: Caller) -> Parameters:
    if request.method == "POST":
        require_json(request)
        body, largest_upload = await _body(request, caller), caller.policy.largest_upload
        if len(body) > _LARGEST_PARSED_IN_PLACE:
            return await offload(_from_large_body, body, largest_upload)
        return _checked(parse_body(body, largest_upload), len(body))
    if request.method != "GET":
        raise Refusal(Code.METHOD_NOT_ALLOWED, "Use GET or POST here.")
    query = request.query_params
    given = {
        name: parse_json(query[name], name) if kind is dict else query[name]
        for name, kind in _TYPES.items()
        if query.get(name)
    }
    return _checked(given, len(request.scope["query_string"]))


async def _body(request: Request, caller: Caller) -> bytes:
    try:
        return await read_body(request, caller.policy.largest_upload if caller.has_key else LARGEST_BODY)
    except Refusal:
        caller.require_key(f"A body of more than {LARGEST_BODY:,} bytes")
        raise


def _from_large_body(body: bytes, largest_upload: int) -> Parameters:
    parameters = _checked(parse_body(body, largest_upload), len(body))
    return parameters._replace(variables=with_large_as_bytes(parameters.variables))


def _checked(given: Any, size: int) -> Parameters:
    if not isinstance(given, dict):
        raise Refusal(Code.MALFORMED_REQUEST, "The body must be one JSON object.")
    for name, kind in _TYPES.items():
        if (value := given.get(name)) is not None and not isinstance(value, kind):
            message = f"{name} must be {'text' if kind is str else 'an object'}."
            raise Refusal(Code.MALFORMED_REQUEST, message, name)
    variables = given.get("variables") or {}
    return Parameters(given.get("query"), given.get("operationName"), variables, hash_in(given), size)
