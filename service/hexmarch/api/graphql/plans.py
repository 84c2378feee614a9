"""Compiles a query into a plan, so that its fields are not walked afresh for each request and each list item.

Only an operation's field has a resolver to await: all below it are attributes of values that are already valid.
So the selection below each operation, and below each list, is compiled to one Python expression that builds
plain dicts. The expression hands lists and further operations to the `ReplyWriter`, which bounds them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import strawberry
from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLEnumType,
    GraphQLError,
    GraphQLField,
    GraphQLList,
    GraphQLObjectType,
    GraphQLSchema,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionNode,
    SelectionSetNode,
    get_nullable_type,
    is_introspection_type,
    value_from_ast_untyped,
)

from hexmarch.api.graphql.cache_keys import CACHE_KEY
from hexmarch.models import JsonObject
from hexmarch.sessions.operation import Operation
from hexmarch.sessions.views import Session

Select = Callable[[Any, Any], Any]
"""A compiled expression. Given a value and the `ReplyWriter`, it returns the selected part, ready to encode."""

_CONSTANT = re.compile(r"constants\[(\d+)\]")
_REPEAT_COST = 10
"""What a field counts for when it is selected again under another name, as it may be a long note."""


def selects_cache_keys(selection: str) -> bool:
    return "reply.cache_key(" in selection


class PlanSchema:
    """What plans need to know of the schema."""

    def __init__(self, schema: strawberry.Schema, operations: Iterable[Operation]) -> None:
        self.strawberry = schema
        self.core: GraphQLSchema = schema._schema  # Strawberry has no public name for it.
        self.operations = {operation.name: operation for operation in operations}


@dataclass(slots=True, eq=False)
class OperationField:
    """A field that runs an operation."""

    operation: Operation
    definition: GraphQLField
    nodes: list[FieldNode]
    path: list[str]
    select: Select
    selection: str
    """The source of `select` and of the lists below it, which tells one selection from another."""


@dataclass(slots=True, eq=False)
class IntrospectionField:
    """A field that graphql-core resolves from the schema."""

    definition: GraphQLField
    nodes: list[FieldNode]
    info: SimpleNamespace

    def __call__(self, source: Any, reply: Any) -> Any:
        return self.definition.resolve(source, self.info, **reply.arguments[self])  # type: ignore[misc]


@dataclass(slots=True, eq=False)
class ListField:
    read: Select
    """Gets the list from the value that holds it."""
    select: Select
    """Takes any run of its items."""
    item_cost: int
    """The values that one item adds to the reply, leaving out the items of lists within it."""
    selection: str
    """As an operation's."""


class QueryPlan:
    """For one operation of a document, and one set of values for its `@skip` and `@include`."""

    def __init__(
        self,
        schema: PlanSchema,
        operation: OperationDefinitionNode,
        fragments: Mapping[str, FragmentDefinitionNode],
        variables: JsonObject,
    ) -> None:
        self._schema, self._fragments, self._variables = schema, fragments, variables
        self.operation_fields: list[OperationField] = []
        self.introspection_fields: list[IntrospectionField] = []
        self._constants: list[object] = []
        self._sources: list[str] = []
        self._locals = map("v{}".format, count())
        self._cost = 0
        root: Any = schema.core.get_root_type(operation.operation)
        self.select = self._compile(self._object(root, [operation.selection_set], "value", []))

    def _compile(self, expression: str) -> Select:
        self._sources.append(expression)
        # Given the whole list, an expression would be in a cycle with its own field.
        constants = {number: self._constants[number] for number in map(int, _CONSTANT.findall(expression))}
        # Of the client's text, the expression holds only response names: GraphQL names, written by `repr`.
        select: Select = eval(
            f"lambda value, reply: {expression}", {"__builtins__": {}, "constants": constants}
        )
        return select

    def _constant(self, value: object) -> str:
        self._constants.append(value)
        return f"constants[{len(self._constants) - 1}]"

    def _object(
        self, type_: GraphQLObjectType, selections: list[SelectionSetNode], value: str, path: list[str]
    ) -> str:
        by_key: dict[str, list[FieldNode]] = {}
        for node in self._fields(selections, set()):
            by_key.setdefault((node.alias or node.name).value, []).append(node)
        entries, names, read_into = [], set(), dict[str, str]()
        for key, nodes in by_key.items():
            name = nodes[0].name.value
            self._cost += _REPEAT_COST if name in names else 1
            names.add(name)
            built = (
                repr(type_.name)
                if name == "__typename"
                else self._field(type_, nodes, value, [*path, key], read_into)
            )
            entries.append(f"{key!r}: {built}")
        built = f"{{{', '.join(entries)}}}"
        return f"(reply.enter({value}) or {built})" if type_.name == Session.__name__ else built

    def _fields(self, selections: Iterable[SelectionSetNode], spread: set[str]) -> Iterator[FieldNode]:
        """The schema has no unions or interfaces, so a valid fragment always applies."""
        for node in (each for selection in selections for each in selection.selections):
            if not self._is_included(node):
                continue
            if isinstance(node, FieldNode):
                yield node
            elif isinstance(node, InlineFragmentNode):
                yield from self._fields([node.selection_set], spread)
            elif isinstance(node, FragmentSpreadNode) and node.name.value not in spread:
                spread.add(node.name.value)
                yield from self._fields([self._fragments[node.name.value].selection_set], spread)

    def _is_included(self, node: SelectionNode) -> bool:
        for directive in node.directives or ():
            (argument,) = directive.arguments or ()
            condition = value_from_ast_untyped(argument.value, self._variables)
            if not isinstance(condition, bool):
                raise GraphQLError(f"The `if` of @{directive.name.value} must be true or false.", argument)
            if condition == (directive.name.value == "skip"):
                return False
        return True

    def _field(
        self,
        parent: GraphQLObjectType,
        nodes: list[FieldNode],
        value: str,
        path: list[str],
        read_into: dict[str, str],
    ) -> str:
        """`read_into` has the local that holds each object already read from this value: one may be slow to make."""
        name = nodes[0].name.value
        if name == CACHE_KEY:
            return f"reply.cache_key({parent.name!r}, {value})"
        definition: Any = self._schema.core.get_field(parent, name)
        read: Select
        if name.startswith("__") or is_introspection_type(parent):
            read = IntrospectionField(definition, nodes, SimpleNamespace(schema=self._schema.core))
            self.introspection_fields.append(read)
            expression = f"{self._constant(read)}({value}, reply)"
        else:
            declared: Any = self._schema.strawberry.get_field_for_type(name, parent.name)
            if declared.base_resolver:
                return f"reply.operation({self._constant(self._operation(definition, nodes, path))}, {value})"
            read, expression = _reader(declared.python_name), f"{value}.{declared.python_name}"
        if isinstance(type_ := get_nullable_type(definition.type), GraphQLList):
            return self._list(type_, nodes, read, value, path)
        if isinstance(type_, GraphQLObjectType) and not definition.args:
            if name not in read_into:
                read_into[name] = local = next(self._locals)
                return self._value(definition.type, nodes, f"({local} := {expression})", path)
            expression = read_into[name]
        return self._value(definition.type, nodes, expression, path)

    def _operation(self, definition: GraphQLField, nodes: list[FieldNode], path: list[str]) -> OperationField:
        first = len(self._sources)
        select = self._compile(self._value(definition.type, nodes, "value", path))
        selection = self._selection_from(first)
        field = OperationField(
            self._schema.operations[nodes[0].name.value], definition, nodes, path, select, selection
        )
        self.operation_fields.append(field)
        return field

    def _selection_from(self, first: int) -> str:
        return "\n".join([str(len(self._constants)), *self._sources[first:]])

    def _list(
        self, type_: GraphQLList[Any], nodes: list[FieldNode], read: Select, value: str, path: list[str]
    ) -> str:
        first, outer_cost, self._cost = len(self._sources), self._cost, 1
        select = self._compile(f"[{self._value(type_.of_type, nodes, 'item', path)} for item in value]")
        field, self._cost = ListField(read, select, self._cost, self._selection_from(first)), outer_cost
        self._sources.append(nodes[0].name.value)
        return f"reply.items({self._constant(field)}, {value})"

    def _value(self, type_: Any, nodes: list[FieldNode], expression: str, path: list[str]) -> str:
        inner, local = get_nullable_type(type_), next(self._locals)
        if isinstance(inner, GraphQLList):
            return self._list(inner, nodes, lambda value, _: value, expression, path)
        if is_introspection_type(inner) and isinstance(inner, GraphQLEnumType):
            return f"{expression}.name"
        if not isinstance(inner, GraphQLObjectType):
            return expression  # A value of one of our own enums is a string, which is also its name.
        built = self._object(inner, [node.selection_set for node in nodes if node.selection_set], local, path)
        return f"(None if ({local} := {expression}) is None else {built})"


def _reader(attribute: str) -> Select:
    get = attrgetter(attribute)
    return lambda value, _: get(value)
