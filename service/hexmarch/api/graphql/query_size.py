"""Measures a query before it is validated, with its fragments written out, and stops at the first limit."""

from collections import Counter
from collections.abc import Iterable

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLNamedType,
    GraphQLSchema,
    InlineFragmentNode,
    ListValueNode,
    ObjectValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    TokenKind,
    ValueNode,
    VariableNode,
    get_named_type,
    get_nullable_type,
    is_list_type,
    is_object_type,
)

from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.operation import Operation

MOST_LEVELS = 20
LONGEST_NAME = 200
MOST_ALIASES = 100
MOST_DEFINITIONS = 200
MOST_SELECTIONS = 10_000
MOST_VALUES = 100_000
HIGHEST_COST = 1_000_000

# The cost only turns away what is plainly too much. `ReplyWriter` bounds the reply that the real lengths give.
_USUAL_LENGTH = 3
_LENGTHS = {
    "Map.hexes": 10_000,
    "Map.ways": 100,
    "Map.rivers": 100,
    "Way.hexes": 100,
    "River.hexes": 100,
    "Route.hexes": 100,
    "Reach.hexes": 1_000,
    "JournalPage.entries": 300,
    "ConvertedHexes.hexes": 1_000,
    "FoundryOffsets.offsets": 1_000,
    "OwlbearPositions.positions": 1_000,
    "__Schema.types": 200,
    "__Type.fields": 10,
}
_OPERATION_COST = 10_000
_COSTLY_OPERATION_COST = 50_000
_LONG_READS = ("journal",)
"""These read megabytes, however little is selected from them."""
_ROOTS = ("Query", "Mutation", "Subscription", "Session")


def operation_costs(operations: Iterable[Operation]) -> dict[str, int]:
    return {
        each.name: _COSTLY_OPERATION_COST if each.costly or each.name in _LONG_READS else _OPERATION_COST
        for each in operations
    }


class QuerySize:
    """Whatever the schema does not have counts as a plain field, and is left for validation to refuse."""

    def __init__(self, schema: GraphQLSchema, costs: dict[str, int], document: DocumentNode) -> None:
        _at_most(len(document.definitions), MOST_DEFINITIONS, "operations and fragments")
        _at_most(_longest_name(document), LONGEST_NAME, "characters in a name")
        self._schema, self._costs, self._definitions = schema, costs, document.definitions
        self._fragments = {
            each.name.value: each for each in self._definitions if isinstance(each, FragmentDefinitionNode)
        }
        self._selections = self.values = self._aliases = 0
        self._uses: Counter[str] = Counter()

    def check(self) -> Counter[str]:
        """Returns the most times that an operation uses each variable."""
        uses: Counter[str] = Counter()
        for operation in self._definitions:
            if isinstance(operation, OperationDefinitionNode):
                self._aliases, self._uses = 0, Counter()
                cost = self._cost(
                    operation.selection_set, self._schema.get_root_type(operation.operation), 1, ()
                )
                if cost > HIGHEST_COST:
                    message = (
                        f"The query costs {cost:,}, and the limit is {HIGHEST_COST:,}. Ask for less at once."
                    )
                    raise Refusal(Code.TOO_LARGE, message, "query")
                for variable in operation.variable_definitions or ():
                    if variable.default_value:
                        self._count(variable.default_value, self._uses[variable.variable.name.value])
                uses |= self._uses
        return uses

    def _cost(
        self, selected: SelectionSetNode, parent: GraphQLNamedType | None, depth: int, within: tuple[str, ...]
    ) -> int:
        _at_most(depth, MOST_LEVELS, "levels of fields")
        _at_most(len(within), 2 * MOST_LEVELS, "levels of fragments")
        self._selections += len(selected.selections)
        _at_most(self._selections, MOST_SELECTIONS, "selections, with its fragments written out")
        cost = 0
        for node in selected.selections:
            if isinstance(node, FieldNode):
                cost += self._field_cost(node, parent, depth, within)
            # The schema has no unions or interfaces, so a valid fragment is always on its parent's type.
            elif isinstance(node, InlineFragmentNode):
                cost += self._cost(node.selection_set, parent, depth, (*within, ""))
            elif isinstance(node, FragmentSpreadNode):
                name = node.name.value
                if name in self._fragments and name not in within:
                    cost += self._cost(self._fragments[name].selection_set, parent, depth, (*within, name))
        return cost

    def _field_cost(
        self, node: FieldNode, parent: GraphQLNamedType | None, depth: int, within: tuple[str, ...]
    ) -> int:
        self._aliases += node.alias is not None
        _at_most(self._aliases, MOST_ALIASES, "aliases")
        for argument in node.arguments or ():
            self._count(argument.value)
        name, cost, length, type_ = node.name.value, 1, 1, None
        if is_object_type(parent) and (field := self._schema.get_field(parent, name)):
            type_ = get_named_type(field.type)
            cost = self._costs.get(name, 1) if parent.name in _ROOTS else 1
            if is_list_type(get_nullable_type(field.type)):
                length = _LENGTHS.get(f"{parent.name}.{name}", _USUAL_LENGTH)
        if node.selection_set:
            cost += length * self._cost(node.selection_set, type_, depth + 1, within)
        return cost

    def _count(self, value: ValueNode, times: int = 1) -> None:
        self.values += times
        _at_most(self.values, MOST_VALUES, "values written in it")
        if isinstance(value, VariableNode):
            self._uses[value.name.value] += 1
        elif isinstance(value, ListValueNode):
            for item in value.values:
                self._count(item, times)
        elif isinstance(value, ObjectValueNode):
            for field in value.fields:
                self._count(field.value, times)


def _longest_name(document: DocumentNode) -> int:
    """A reply repeats an alias for each item of a list, and errors repeat other names."""
    longest, token = 0, document.loc.start_token if document.loc else None
    while token:
        if token.kind is TokenKind.NAME:
            longest = max(longest, token.end - token.start)
        token = token.next
    return longest


def _at_most(count: int, most: int, things: str) -> None:
    if count > most:
        raise Refusal(Code.TOO_LARGE, f"The query has more than {most:,} {things}.", "query")
