"""Keeps a large variable, such as a map, from ever being parsed in the worker.

Another process parses the body, and hands such a variable back as the `bytes` of its JSON. An operation that
takes a `LargeInput` gets those bytes unparsed, for the process that does its work.
"""

import json
from functools import cache
from typing import Any

import orjson
from graphql import GraphQLField, Undefined, coerce_input_value
from pydantic_core import to_json

from hexmarch.api.graphql.plans import PlanSchema
from hexmarch.api.graphql.schema import build_schema
from hexmarch.api.inputs import from_document, from_values
from hexmarch.models import JsonObject, Request
from hexmarch.refusals import Refusal
from hexmarch.sessions.operations import OPERATIONS

_LARGEST_PARSED = 1_000
"""In bytes. It is low because a body can hold thousands of variables."""


def with_large_as_bytes(variables: JsonObject) -> JsonObject:
    return {
        name: value if len(document := to_json(value)) <= _LARGEST_PARSED else document
        for name, value in variables.items()
    }


def all_parsed(variables: JsonObject) -> JsonObject:
    """For a thread. The hook is Python, which lets the interpreter switch to the event loop during the parse."""
    return {
        name: json.loads(value, object_hook=lambda each: each) if isinstance(value, bytes) else value
        for name, value in variables.items()
    }


def size_of(variable: Any) -> int:
    return len(variable if isinstance(variable, bytes) else to_json(variable))


def read_large_input(name: str, model: type[Request], document: bytes) -> Request:
    """Reads the input of the mutation with that name, in the process that does its work."""
    try:
        return from_document(model, document)
    except Refusal:
        # GraphQL also takes a number for an ID, and one item for a list.
        values = coerce_input_value(orjson.loads(document), _mutations()[name].args["input"].type)
        if values is Undefined:
            raise
        return from_values(model, values)


@cache
def _mutations() -> dict[str, GraphQLField]:
    root: Any = PlanSchema(build_schema(OPERATIONS), OPERATIONS).core.mutation_type
    return dict(root.fields)
