"""What it takes to call an operation by name."""

import graphql

from hexmarch.sessions.operations import OPERATIONS

BY_NAME = {operation.name: operation for operation in OPERATIONS}


def bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def everything(type_: graphql.GraphQLType) -> str:
    """A selection of all the fields that REST would return."""
    named = graphql.get_named_type(type_)
    if not isinstance(named, graphql.GraphQLObjectType):
        return ""
    fields = {
        name: field
        for name, field in named.fields.items()
        if name != "cacheKey" and (named.name != "Session" or name not in BY_NAME)
    }
    return "{" + " ".join(name + everything(field.type) for name, field in fields.items()) + "}"
