"""Finds or makes the plan for a request, and reads the arguments of its fields."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from graphql import (
    DirectiveNode,
    DocumentNode,
    FragmentDefinitionNode,
    GraphQLError,
    Node,
    OperationDefinitionNode,
    VariableNode,
    Visitor,
    get_argument_values,
    get_variable_values,
    visit,
)

from hexmarch.api.graphql.arguments import NeedsCoercion, strict_arguments, with_defaults
from hexmarch.api.graphql.errors import InvalidQuery
from hexmarch.api.graphql.large_variables import all_parsed
from hexmarch.api.graphql.plans import PlanSchema, QueryPlan
from hexmarch.api.graphql.resolvers import Arguments
from hexmarch.models import JsonObject

MOST_PLANS = 4
"""For one document. It has a plan for each operation and each set of values for `@skip` and `@include`."""
_MOST_VARIABLE_ERRORS = 50


class Prepared(NamedTuple):
    """A request that is ready to run."""

    operation: OperationDefinitionNode
    plan: QueryPlan
    arguments: dict[Any, Any]
    """Those of each of the plan's fields, or the error in them."""


class _CachedPlan(NamedTuple):
    plan: QueryPlan
    needs_coercion: bool
    """Whether it has arguments or variables that no operation's input checks."""


class PlanCache:
    def __init__(self, schema: PlanSchema, document: DocumentNode) -> None:
        self._schema = schema
        self._fragments = {
            each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)
        }
        self._conditions = sorted(_variables_in(_find(DirectiveNode, [document])))
        self._plans: dict[tuple[Any, ...], _CachedPlan] = {}

    def prepare_if_quick(self, operation: OperationDefinitionNode, given: JsonObject) -> Prepared | None:
        """The usual case: the plan is cached, and the input is valid as it stands."""
        try:
            variables = with_defaults(operation, given)
            cached = self._plans.get(self._key(operation, variables))
            return _strictly(operation, cached, variables) if cached else None
        except NeedsCoercion:
            return None

    def prepare(self, operation: OperationDefinitionNode, given: JsonObject) -> Prepared:
        """Raises `InvalidQuery`. It can be slow, and is safe to run in a thread."""
        if request := self._without_coercion(operation, given):
            return request
        if any(isinstance(value, bytes) for value in given.values()):
            return self.prepare(operation, all_parsed(given))
        try:
            return self._with_coercion(operation, given)
        except GraphQLError as error:
            raise InvalidQuery([error]) from None

    def _without_coercion(self, operation: OperationDefinitionNode, given: JsonObject) -> Prepared | None:
        try:
            variables = with_defaults(operation, given)
            return _strictly(operation, self._plan(operation, variables), variables)
        except (NeedsCoercion, GraphQLError):
            return None

    def _with_coercion(self, operation: OperationDefinitionNode, given: JsonObject) -> Prepared:
        definitions = operation.variable_definitions or ()
        variables = get_variable_values(self._schema.core, definitions, given, _MOST_VARIABLE_ERRORS)
        if isinstance(variables, list):
            raise InvalidQuery(variables)
        plan = self._plan(operation, variables.coerced).plan
        arguments: dict[Any, Any] = {
            field: get_argument_values(field.definition, field.nodes[0], variables)
            for field in plan.introspection_fields
        }
        for field in plan.operation_fields:
            try:
                values = get_argument_values(field.definition, field.nodes[0], variables)
                arguments[field] = Arguments.of(field.operation, values)
            except GraphQLError as error:
                arguments[field] = error
        return Prepared(operation, plan, arguments)

    def _key(self, operation: OperationDefinitionNode, variables: JsonObject) -> tuple[Any, ...]:
        conditions = [variables.get(name) for name in self._conditions]
        if any(each is not None and type(each) is not bool for each in conditions):
            raise NeedsCoercion
        return id(operation), *conditions

    def _plan(self, operation: OperationDefinitionNode, variables: JsonObject) -> _CachedPlan:
        if cached := self._plans.get(key := self._key(operation, variables)):
            return cached
        plan = QueryPlan(self._schema, operation, self._fragments, variables)
        read = _variables_in(
            each for field in plan.operation_fields for each in field.nodes[0].arguments or ()
        )
        # A variable that only a skipped field uses must still be of its type.
        unread = _variables_in(operation.variable_definitions or ()) - read - {*self._conditions}
        cached = _CachedPlan(plan, bool(unread or plan.introspection_fields))
        # The dict is replaced and never changed, because other threads read it.
        self._plans = dict([*self._plans.items(), (key, cached)][-MOST_PLANS:])
        return cached


def _strictly(operation: OperationDefinitionNode, cached: _CachedPlan, variables: JsonObject) -> Prepared:
    if cached.needs_coercion:
        raise NeedsCoercion
    arguments = {
        field: strict_arguments(field.operation, field.nodes[0], variables)
        for field in cached.plan.operation_fields
    }
    return Prepared(operation, cached.plan, arguments)


def _variables_in(nodes: Iterable[Node]) -> set[str]:
    return {variable.name.value for variable in _find(VariableNode, nodes)}


class _Finder(Visitor):
    def __init__(self, kind: type[Node]) -> None:
        super().__init__()
        self._kind, self.found = kind, list[Any]()

    def enter(self, node: Node, *_: Any) -> None:
        if isinstance(node, self._kind):
            self.found.append(node)


def _find(kind: type[Node], nodes: Iterable[Node]) -> list[Any]:
    finder = _Finder(kind)
    for node in nodes:
        visit(node, finder)
    return finder.found
