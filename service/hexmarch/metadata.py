"""A client's own data on a member, a site or an encounter row. No rule reads it."""

from typing import Annotated, Any

import orjson
from pydantic import AfterValidator

from hexmarch.models import JsonObject

MOST_BYTES = 2_000
DEEPEST = 8


def _checked(metadata: JsonObject) -> JsonObject:
    if _is_deeper(metadata, DEEPEST):
        raise ValueError(f"metadata nests at most {DEEPEST} deep")
    try:
        written = orjson.dumps(metadata)
    except orjson.JSONEncodeError as error:
        raise ValueError(f"metadata cannot be stored: {error}") from None
    if len(written) > MOST_BYTES:
        raise ValueError(f"metadata holds at most {MOST_BYTES:,} bytes of JSON, not {len(written):,}")
    if orjson.loads(written) != metadata:
        raise ValueError("metadata holds only finite numbers")
    return metadata


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(_is_deeper(each, levels - 1) for each in inner)


Metadata = Annotated[JsonObject, AfterValidator(_checked)]
