"""A real reply for each operation, as `scripts/generate` recorded it."""

from pathlib import Path

import orjson

from hexmarch.models import JsonObject

_HERE = Path(__file__).resolve()


def recorded_replies() -> JsonObject:
    """A wheel holds the file beside this module, and a checkout beside the OpenAPI file."""
    packaged = _HERE.with_name("replies.json")
    path = packaged if packaged.exists() else _HERE.parents[4] / "openapi/replies.json"
    replies: JsonObject = orjson.loads(path.read_bytes())
    return replies
