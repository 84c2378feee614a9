"""Keeps the encoded form of answers that cannot change."""

import asyncio
from collections.abc import Hashable

from anyio import to_thread
from cachetools import LRUCache

from hexmarch.sessions.cacheable import CacheableReply

CACHE_BYTES = 16_000_000
LARGEST_CACHED = CACHE_BYTES // 2
_WHOLE = "whole"

_cache: LRUCache[tuple[Hashable, str], tuple[bytes, int]] = LRUCache(CACHE_BYTES, lambda entry: entry[1])


def cached_encoding(answer: CacheableReply, form: str) -> bytes | None:
    """`form` tells the encodings of one answer apart."""
    entry = _cache.get((answer.identity, form))
    return entry[0] if entry else None


def cache_encoding(answer: CacheableReply, form: str, document: bytes) -> None:
    if (weight := 500 + len(form) + len(document)) <= LARGEST_CACHED:
        _cache[answer.identity, form] = (document, weight)


class JsonEncoder:
    """Encodes in a thread, as a large map would hold up the worker.

    It takes one answer at a time, so that those who ask for the same one together share the work.
    """

    def __init__(self) -> None:
        self._busy = asyncio.Lock()

    async def encode(self, answer: CacheableReply) -> bytes:
        if document := cached_encoding(answer, _WHOLE):
            return document
        async with self._busy:
            if not (document := cached_encoding(answer, _WHOLE)):
                cache_encoding(answer, _WHOLE, document := await to_thread.run_sync(answer.to_json))
        return document
