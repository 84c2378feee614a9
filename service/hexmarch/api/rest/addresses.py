"""Where each operation is in REST, and how its input is written in a query string."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import Any

from pydantic.alias_generators import to_snake
from starlette.datastructures import QueryParams

from hexmarch.annotations import Described, describe
from hexmarch.api.inputs import parse_json
from hexmarch.maps.models import Hex
from hexmarch.models import Request, fields_of
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.sessions.operation import Kind, Operation

SESSION_PATH = "/v1/sessions/{id}"
HEX_PATTERN = r"^(-?[0-9]{1,5}),(-?[0-9]{1,5})$"


def path_of(operation: Operation) -> str:
    below = SESSION_PATH if operation.in_session else "/v1/look-ups"
    return operation.path or f"{below}/{to_snake(operation.name).replace('_', '-')}"


def method_of(operation: Operation) -> str:
    return operation.method or ("POST" if operation.kind in (Kind.MAKE, Kind.CHANGE) else "GET")


def has_json_body(operation: Operation) -> bool:
    return method_of(operation) == "POST" and not operation.upload


class Spelling(Enum):
    TEXT = auto()
    LITERAL = auto()
    """A number, `true` or `false`."""
    HEX = auto()
    """Such as `6,4`."""
    JSON = auto()
    """The whole value, a list too, as one parameter."""


def spelling_of(field: Described) -> Spelling:
    if field.item is Hex:
        return Spelling.HEX
    if field.is_model or field.item is dict:
        return Spelling.JSON
    return Spelling.LITERAL if field.item in (int, float, bool) else Spelling.TEXT


@cache
def _parameters(model: type[Request], left_out: tuple[str, ...]) -> dict[str, Described]:
    return {
        field.alias: describe(field.annotation)
        for name, field in fields_of(model).items()
        if name not in left_out
    }


def parameters_of(operation: Operation) -> dict[str, Described]:
    return _parameters(operation.input, operation.upload.fields if operation.upload else ())


def body_forms(operations: Iterable[Operation]) -> Iterator[Operation]:
    """A second form, with all its input in a JSON body, of each operation that has JSON in its query string.

    Generated clients drop or garble such a parameter, and proxies refuse a long one.
    """
    for each in operations:
        if not has_json_body(each) and Spelling.JSON in map(spelling_of, parameters_of(each).values()):
            # The body of an upload is already its file, which may itself be JSON.
            path = f"{path_of(each)}/json" if each.upload else path_of(each)
            yield replace(each, method="POST", path=path, upload=None)


def read_query(operation: Operation, query: QueryParams) -> dict[str, Any]:
    parameters, values = parameters_of(operation), {}
    for name in query:
        require_known(name, parameters, "parameter", name, Code.INVALID_INPUT)
        field = parameters[name]
        spelling = spelling_of(field)
        given = [_read(text, spelling, name) for text in query.getlist(name)]
        repeatable = field.is_list and spelling is not Spelling.JSON
        if len(given) > 1 and not repeatable:
            raise Refusal(Code.INVALID_INPUT, f"{name} can be given only once.", name)
        values[name] = given if repeatable else given[0]
    return values


def _read(text: str, spelling: Spelling, name: str) -> Any:
    if spelling is Spelling.HEX:
        if found := re.fullmatch(HEX_PATTERN, text):
            return {"col": int(found[1]), "row": int(found[2])}
        raise Refusal(Code.INVALID_INPUT, f"{name} must be a column and a row, such as 6,4.", name)
    if spelling is Spelling.TEXT:
        return text
    try:
        value = parse_json(text, name)
    except Refusal as refusal:
        if spelling is Spelling.JSON:
            raise Refusal(Code.INVALID_INPUT, str(refusal), name) from None
        value = None
    # Text that is no value is passed on, for the model to say what it should have been.
    return text if value is None else value
