"""The Redis store: standalone, Cluster or Sentinel."""

from hexmarch.store.redis.store import RedisStore, keys_of

__all__ = ["RedisStore", "keys_of"]
