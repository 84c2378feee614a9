"""Reads a field's arguments straight into its input model.

A model in strict mode takes nothing that GraphQL's coercion would refuse or change, so what it takes needs no
other check. Anything else is `NeedsCoercion`: graphql-core, which is far slower, coerces it or words the error.
"""

from collections.abc import Iterable
from functools import partial
from math import isinf
from typing import Any

import msgspec
import orjson
from graphql import (
    ArgumentNode,
    FieldNode,
    FloatValueNode,
    ListValueNode,
    NonNullTypeNode,
    ObjectFieldNode,
    ObjectValueNode,
    OperationDefinitionNode,
    ValueNode,
    VariableNode,
    value_from_ast_untyped,
)

from hexmarch.api.graphql.large_variables import read_large_input
from hexmarch.api.graphql.resolvers import Arguments
from hexmarch.models import JsonObject
from hexmarch.sessions.large_input import LargeInput
from hexmarch.sessions.operation import Operation
from hexmarch.validation import SMALL_INPUT, validate_document


class NeedsCoercion(Exception):
    """The input may be valid, but not as it stands."""


def with_defaults(operation: OperationDefinitionNode, given: JsonObject) -> JsonObject:
    variables = {}
    for definition in operation.variable_definitions or ():
        name = definition.variable.name.value
        if name in given:
            variables[name] = given[name]
        elif definition.default_value:
            variables[name] = _plain(definition.default_value, {})
        if variables.get(name) is None and isinstance(definition.type, NonNullTypeNode):
            raise NeedsCoercion
    return variables


def strict_arguments(operation: Operation, field: FieldNode, variables: JsonObject) -> Arguments:
    arguments = _named(field.arguments or (), variables)
    try:
        if operation.large and not operation.in_session:
            document = orjson.dumps(arguments["input"], default=orjson.Fragment)
            if len(document) > SMALL_INPUT:
                key, document = _split_key(document) if operation.takes_key else (None, document)
                return Arguments(
                    "", key, LargeInput(partial(read_large_input, operation.name, operation.input, document))
                )
        if isinstance(arguments.get("input", {}), dict):
            session_id, key, values = Arguments.of(operation, arguments)
            if isinstance(session_id, str) and isinstance(key, str | None):
                return Arguments(session_id, key, validate_document(operation.input, orjson.dumps(values)))
    except (KeyError, TypeError, ValueError, msgspec.DecodeError):
        pass
    raise NeedsCoercion


def _split_key(document: bytes) -> tuple[str | None, bytes]:
    """The idempotency key, and the rest of the input, which is skipped over and not parsed."""
    if b'"idempotencyKey"' not in document:
        return None, document
    fields = msgspec.json.decode(document, type=dict[str, msgspec.Raw])
    key: str | None = msgspec.json.decode(fields.pop("idempotencyKey", b"null"), type=str | None)
    return key, msgspec.json.encode(fields)


def _named(nodes: Iterable[ArgumentNode | ObjectFieldNode], variables: JsonObject) -> JsonObject:
    return {
        node.name.value: _plain(node.value, variables)
        for node in nodes
        if not isinstance(node.value, VariableNode) or node.value.name.value in variables
    }


def _plain(node: ValueNode, variables: JsonObject) -> Any:
    if isinstance(node, VariableNode):
        return variables.get(node.name.value)
    if isinstance(node, ObjectValueNode):
        return _named(node.fields, variables)
    if isinstance(node, ListValueNode):
        return [_plain(item, variables) for item in node.values]
    if isinstance(node, FloatValueNode) and isinf(float(node.value)):
        raise NeedsCoercion  # As JSON it would be null.
    return value_from_ast_untyped(node)
