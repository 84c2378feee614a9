"""Automatic persisted queries: a client sends a query's SHA-256, and its text only if that is not known."""

import re
from contextlib import suppress
from hashlib import sha256

from cachetools import LRUCache

from hexmarch.api.graphql.documents import USUAL_QUERY
from hexmarch.models import JsonObject
from hexmarch.refusals import Code, Refusal
from hexmarch.store.base import Store

# Apollo Client knows this reply by its message and its code.
NOT_FOUND = {
    "errors": [{"message": "PersistedQueryNotFound", "extensions": {"code": "PERSISTED_QUERY_NOT_FOUND"}}]
}

_FIELD = "extensions.persistedQuery"
_CACHE_BYTES = 2_000_000


def hash_in(parameters: JsonObject) -> str | None:
    if (given := (parameters.get("extensions") or {}).get("persistedQuery")) is None:
        return None
    digest = (
        str(given.get("sha256Hash")).lower() if isinstance(given, dict) and given.get("version") == 1 else ""
    )
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise Refusal(Code.MALFORMED_REQUEST, "persistedQuery needs `version: 1` and a `sha256Hash`.", _FIELD)
    if (text := parameters.get("query")) and sha256(text.encode()).hexdigest() != digest:
        raise Refusal(Code.MALFORMED_REQUEST, "sha256Hash is not the hash of the query.", _FIELD)
    return digest


class PersistedQueries:
    """The store shares them among workers. It is only a cache, so its failure fails no request."""

    def __init__(self) -> None:
        self._texts: LRUCache[str, bytes] = LRUCache(_CACHE_BYTES, lambda text: 300 + len(text))

    async def recall(self, store: Store, digest: str) -> str | None:
        if (text := self._texts.get(digest)) is None:
            with suppress(Refusal):
                if text := await store.recall(f"query:{digest}"):
                    self._texts[digest] = text
        return text.decode() if text else None

    async def remember(self, store: Store, digest: str, text: str) -> None:
        if len(text) <= USUAL_QUERY:
            self._texts[digest] = encoded = text.encode()
            with suppress(Refusal):
                await store.remember(f"query:{digest}", encoded)
