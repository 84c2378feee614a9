"""Keeps the encoded form of answers that cannot change."""

from collections.abc import Callable, Hashable

from cachetools import LRUCache

from hexmarch.sessions.lasting import Lasting

CACHE_BYTES = 16_000_000
LARGEST_CACHED = CACHE_BYTES // 2

_cache: LRUCache[tuple[Hashable, str], tuple[bytes, int]] = LRUCache(CACHE_BYTES, lambda entry: entry[1])


def cached_encoding(answer: Lasting, form: str) -> bytes | None:
    """`form` tells the encodings of one answer apart."""
    entry = _cache.get((answer.identity, form))
    return entry[0] if entry else None


def cache_encoding(answer: Lasting, form: str, document: bytes) -> None:
    if (weight := 500 + len(form) + len(document)) <= LARGEST_CACHED:
        _cache[answer.identity, form] = (document, weight)


def encoded(answer: Lasting, form: str, encode: Callable[[], bytes]) -> bytes:
    if (document := cached_encoding(answer, form)) is None:
        cache_encoding(answer, form, document := encode())
    return document
