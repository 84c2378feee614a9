"""Puts a generated GraphQL request into a real game, and judges its errors."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast
from uuid import uuid4

import graphql
from hypothesis import strategies as st
from schemathesis import CheckContext, Response
from schemathesis.core.failures import Failure
from schemathesis.graphql.checks import GraphQLClientError, GraphQLServerError

from hexmarch.fuzzer.calls import BY_NAME, everything
from hexmarch.fuzzer.games import FuzzedGame
from hexmarch.fuzzer.interface import AnyCase, Rewrite
from hexmarch.models import JsonObject
from hexmarch.refusals import Code
from hexmarch.sessions.operation import Kind

_REFUSALS = set(Code) - {Code.INTERNAL}
_ADDRESSING = ("id", "sessionId", "idempotencyKey")
_SESSION = (
    "session { id ruleset version allowedActions position { col row } members { id } pendingEvent { name }"
    " pending { neededRolls { purpose member } } }"
)
# What the fuzzer must learn from a mutation, whatever else was selected.
_NEEDED = {
    name: cast("Any", graphql.parse(f"{{ {text} }}").definitions[0]).selection_set.selections[0]
    for name, text in {
        "userErrors": "userErrors { code message }",
        "session": _SESSION,
        "seat": "seat { id }",
        **{name: name for name in ("gmToken", "playerToken", "deletedId", "token")},
    }.items()
}
_MARK = "fuzz_"
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["forage", "dc", "format"]), inner),
    max_leaves=5,
)
JSON_LITERALS: st.SearchStrategy[Any] = _JSON.filter(lambda value: value is not None).map(
    lambda value: graphql.value_to_literal(value, graphql.GraphQLScalarType("JSON"))
)


class GraphQL:
    name = "GraphQL"

    def operation_of(self, case: AnyCase) -> str:
        return str(case.operation.definition.field_name)

    def linked_id(self, case: AnyCase) -> str | None:
        return None

    def aim(self, case: AnyCase, game: FuzzedGame, rewrite: Rewrite | None) -> None:
        if rewrite:
            types = graphql.TypeInfo(case.operation.schema.client_schema)
            aiming = _Aiming(types, game, rewrite)
            query = graphql.visit(graphql.parse(case.body), graphql.TypeInfoVisitor(types, aiming))
            case.body = json.dumps(
                {"query": graphql.print_ast(query), "variables": aiming.variables}
            ).encode()

    def successes(self, case: AnyCase, response: Response) -> Iterator[tuple[str, JsonObject]]:
        name = self.operation_of(case)
        if response.status_code != 200 or (reply := (response.json().get("data") or {}).get(name)) is None:
            return
        if BY_NAME[name].kind in (Kind.MAKE, Kind.CHANGE):
            needed = {key.removeprefix(_MARK): each for key, each in reply.items() if key.startswith(_MARK)}
            if needed.get("userErrors") == []:
                yield name, needed
            return
        yield name, {}
        if name == "session":
            yield from ((key, {}) for key, each in reply.items() if key in BY_NAME and each is not None)


class _Aiming(graphql.Visitor):
    def __init__(self, types: graphql.TypeInfo, game: FuzzedGame, rewrite: Rewrite) -> None:
        super().__init__()
        self._types, self._game, self._rewrite = types, game, rewrite
        self._arguments: dict[str, tuple[graphql.ArgumentNode, ...]] = {}
        self._definitions: list[graphql.VariableDefinitionNode] = []
        self.variables: JsonObject = {}

    def leave_operation_definition(
        self, node: graphql.OperationDefinitionNode, *_: object
    ) -> graphql.OperationDefinitionNode:
        return replace(node, variable_definitions=tuple(self._definitions))

    def leave_field(self, node: graphql.FieldNode, *_: object) -> graphql.FieldNode | None:
        name, field, parent = node.name.value, self._types.get_field_def(), self._types.get_parent_type()
        if not (field and parent) or parent.name not in ("Query", "Mutation", "Session") or not field.args:
            return None
        # A field that is selected twice must have the same arguments both times.
        if name not in self._arguments:
            self._arguments[name] = self._aimed_arguments(node, field)
        node = replace(node, arguments=self._arguments[name])
        if parent.name != "Mutation" or not node.selection_set:
            return node
        offered = graphql.assert_object_type(graphql.get_named_type(field.type)).fields
        needed = [
            replace(each, alias=graphql.NameNode(value=_MARK + key))
            for key, each in _NEEDED.items()
            if key in offered
        ]
        selections = (*node.selection_set.selections, *needed)
        return replace(node, selection_set=graphql.SelectionSetNode(selections=selections))

    def _aimed_arguments(
        self, node: graphql.FieldNode, field: graphql.GraphQLField
    ) -> tuple[graphql.ArgumentNode, ...]:
        given = {each.name.value: graphql.value_from_ast_untyped(each.value) for each in node.arguments or ()}
        values = given.get("input", given)
        address = {
            key: value if key == "idempotencyKey" else self._game.id
            for key in _ADDRESSING
            if (value := values.pop(key, None)) is not None
        }
        if "idempotencyKey" in address and BY_NAME[node.name.value].kind is Kind.MAKE:
            address["idempotencyKey"] = str(uuid4())
        mixed = self._rewrite(node.name.value, values) | address
        # A real value can land in a field of the same name and another type, where it could not be written.
        arguments = {"input": mixed} if "input" in given else mixed
        fits = all(graphql.value_to_literal(value, field.args[key].type) for key, value in arguments.items())
        values = mixed if fits else values | address
        # The keys of free JSON need not be GraphQL names, so it cannot always be written in the query.
        spell: Any = self._variable if {"houseRules", "file"} & set(values) else graphql.value_to_literal
        return tuple(
            graphql.ArgumentNode(name=graphql.NameNode(value=key), value=spell(value, field.args[key].type))
            for key, value in ({"input": values} if "input" in given else values).items()
        )

    def _variable(self, value: Any, type_: graphql.GraphQLInputType) -> graphql.VariableNode:
        node = graphql.VariableNode(name=graphql.NameNode(value=f"v{len(self.variables)}"))
        self.variables[node.name.value] = value
        self._definitions.append(
            graphql.VariableDefinitionNode(variable=node, type=graphql.parse_type(str(type_)))
        )
        return node


def query_reading(case: AnyCase, name: str) -> str:
    """A query for that one read, which a generated one selects only by chance."""
    field = case.operation.schema.client_schema.type_map["Session"].fields[name]
    literals: dict[str, Any] = {
        key: graphql.value_to_literal(value, field.args[key].type)
        for key, value in BY_NAME[name].example.items()
    }
    arguments = " ".join(f"{key}: {graphql.print_ast(literal)}" for key, literal in literals.items())
    return f'{{ session(id: "") {{ {name}{arguments and f"({arguments})"} {everything(field.type)} }} }}'


def _codes(reply: JsonObject) -> Iterator[str | None]:
    """Of the errors and of the user errors."""
    yield from ((error.get("extensions") or {}).get("code") for error in reply.get("errors", ()))
    for payload in (reply.get("data") or {}).values():
        yield from (error["code"] for error in (payload or {}).get(f"{_MARK}userErrors", ()))


def is_graphql(case: AnyCase) -> bool:
    return bool(case.operation.schema.specification.kind == "graphql")


def errors_are_refusals(ctx: CheckContext, response: Response, case: AnyCase) -> None:
    if is_graphql(case):
        assert set(_codes(response.json())) <= _REFUSALS, "An error is INTERNAL, or has no code of ours."


def is_refusal(failure: Failure, response: Response) -> bool:
    """Schemathesis takes every GraphQL error for a fault. A valid query may be refused unrun only for its size."""
    if isinstance(failure, GraphQLClientError):
        return set(_codes(response.json())) == {Code.TOO_LARGE}
    return isinstance(failure, GraphQLServerError) and set(_codes(response.json())) <= _REFUSALS
