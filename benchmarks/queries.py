"""Each operation's GraphQL query for every field, written in several styles."""

from functools import cache
from itertools import count

from graphql import get_named_type, parse

from hexmarch.api.graphql.query_size import MOST_ALIASES
from support.clients import document, schema

STYLES = ("plain", "fragments", "aliases", "directives")


def _selection(node, type_, style, fragments, aliased):
    if node.selection_set is None:
        return ""
    fields = []
    for index, field in enumerate(node.selection_set.selections):
        name = field.name.value
        arguments = ", ".join(f"{each.name.value}: ${each.name.value}" for each in field.arguments or ())
        text = f"{name}({arguments})" if arguments else name
        # Every fourth field has an alias, up to the limit. What a reply is checked by keeps its name.
        if (
            style == "aliases"
            and index % 4 == 0
            and field.selection_set is None
            and type_.name != "UserError"
            and next(aliased) < MOST_ALIASES
        ):
            text = f"{name}_: {text}"
        if style == "directives":
            text += " @include(if: $on)" if field.selection_set else " @skip(if: false)"
        fields.append(
            text + _selection(field, get_named_type(type_.fields[name].type), style, fragments, aliased)
        )
    body = f" {{ {' '.join(fields)} }}"
    if style != "fragments":
        return body
    fragment = fragments.setdefault(f"on {type_.name}{body}", f"F{len(fragments)}")
    return f" {{ ... on {type_.name} {{ ...{fragment} }} }}"


@cache
def query(name, style):
    plain, fragments = document(name), {}
    (operation,) = parse(plain).definitions
    body = _selection(operation, schema().get_root_type(operation.operation), style, fragments, count())
    head = plain.partition(" {")[0]
    if style == "directives":
        head = (head if "(" in head else f"{head}()").replace("(", "($on: Boolean! = true, ", 1)
    return " ".join([head + body, *(f"fragment {label} {text}" for text, label in fragments.items())])
