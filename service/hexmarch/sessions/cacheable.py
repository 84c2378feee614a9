"""Replies that are worked out only when they are read, and the caches that keep them encoded."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache

WHOLE = "whole"
"""The form that has every field."""
_ENTRY_BYTES = 1_000


class CacheableReply(ABC):
    """It has the attributes of the model that it stands for, and is the same whenever its identity is."""

    identity: Hashable

    @abstractmethod
    def to_json(self) -> bytes: ...


class EncodingCache:
    """Bounded in bytes, and safe in threads. A `form` tells the encodings of one thing apart."""

    def __init__(self, most_bytes: int) -> None:
        self.largest = most_bytes // 2
        self._entries: LRUCache[Hashable, tuple[bytes, int]] = LRUCache(most_bytes, lambda entry: entry[1])
        self._lock = Lock()

    def get(self, identity: Hashable, form: str) -> bytes | None:
        with self._lock:
            try:
                return self._entries[identity, form][0]
            except KeyError:
                return None

    def put(self, identity: Hashable, form: str, encoded: bytes) -> None:
        if (weight := _ENTRY_BYTES + len(form) + len(encoded)) <= self.largest:
            with self._lock:
                self._entries[identity, form] = encoded, weight
