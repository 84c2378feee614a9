"""Both interfaces check input here, so that they refuse it in the same words."""

from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from hexmarch.models import M
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.json_stream import LONGEST_LIST, WIDEST_OBJECT
from hexmarch.validation import SMALL_INPUT, validate_values, validate_with_whole_numbers

_BYTES_A_CONTAINER = 32
_BYTES_A_VALUE = 10


def from_document(model: type[M], document: bytes) -> M:
    try:
        return validate_with_whole_numbers(model, document)
    except ValidationError as error:
        raise Refusal.of_invalid(error) from None


def from_values(model: type[M], values: dict[str, Any]) -> M:
    """For values whose types GraphQL has already checked."""
    try:
        return validate_values(model, values)
    except ValidationError as error:
        raise Refusal.of_invalid(error) from None


def parse_json(document: str | bytes, what: str = "The body") -> Any:
    """The parser refuses nesting past 200 levels, and text that is not Unicode."""
    try:
        return from_json(document, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(Code.MALFORMED_REQUEST, f"{what} is not valid JSON: {error}.") from None


def parse_body(body: bytes, largest_upload: int) -> Any:
    """Counts before it parses: `{},` is 3 bytes on the wire, and 70 in memory."""
    if len(body) <= SMALL_INPUT:
        return parse_json(body)
    _at_most(body.count(b"{") + body.count(b"["), largest_upload // _BYTES_A_CONTAINER, "objects and lists")
    _at_most(body.count(b","), largest_upload // _BYTES_A_VALUE, "commas")
    value = parse_json(body)
    level = [value] if type(value) in (dict, list) else []
    while level:
        objects = [each.values() for each in level if type(each) is dict]
        lists = [each for each in level if type(each) is list]
        _at_most(max(map(len, objects), default=0), WIDEST_OBJECT, "fields in one object")
        _at_most(max(map(len, lists), default=0), LONGEST_LIST, "items in one list")
        level = [item for each in (*objects, *lists) for item in each if type(item) in (dict, list)]
    return value


def _at_most(count: int, most: int, things: str) -> None:
    if count > most:
        raise Refusal(Code.TOO_LARGE, f"The body has more than {most:,} {things}.")
