"""`cacheKey`, for every type with an `id`. An id is unique only in its game, and each role sees its own version."""

from typing import Any

from hexmarch.maps.models import Chain
from hexmarch.models import digest
from hexmarch.sessions.views import Session

CACHE_KEY = "cacheKey"
DESCRIPTION = (
    "What a normalising cache, such as Apollo's, should key this by in place of `id`."
    " It differs between sessions, and between viewers of one. Null outside a session."
)


def viewer_of(session: Session) -> str:
    return f"{session.id}:{session.seat.id if session.seat else session.role}"


def cache_key(session: Session | None, type_name: str, value: Any) -> str | None:
    if session is None:
        return None
    # A region of the map holds only stretches of a chain, each under the id of the whole.
    stretch = f":{digest(value.hexes)}" if isinstance(value, Chain) else ""
    return f"{viewer_of(session)}:{type_name}:{value.id}{stretch}"
