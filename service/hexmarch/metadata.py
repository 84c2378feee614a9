"""A client's own data on a member, a site or an encounter row. No rule reads it."""

from math import isfinite
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator

from hexmarch.models import JsonObject
from hexmarch.refusals import beyond_schema

MOST_BYTES = 2_000
DEEPEST = 8


def _checked(metadata: JsonObject) -> JsonObject:
    if _is_deeper(metadata, DEEPEST):
        raise beyond_schema(f"metadata nests at most {DEEPEST} deep")
    if not _has_readable_numbers(metadata):
        raise beyond_schema("metadata holds only finite numbers, and whole ones only between -2^63 and 2^63")
    try:
        written = orjson.dumps(metadata)
    except orjson.JSONEncodeError as error:
        raise beyond_schema(f"metadata cannot be stored: {error}") from None
    if len(written) > MOST_BYTES:
        raise beyond_schema(f"metadata holds at most {MOST_BYTES:,} bytes of JSON, not {len(written):,}")
    return metadata


def _has_readable_numbers(value: Any) -> bool:
    """An export with any other could not be imported."""
    if isinstance(value, dict | list):
        return all(map(_has_readable_numbers, value.values() if isinstance(value, dict) else value))
    return isfinite(value) if isinstance(value, float) else not isinstance(value, int) or abs(value) < 2**63


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(each, levels - 1) for each in inner)


Metadata = Annotated[JsonObject, AfterValidator(_checked)]
