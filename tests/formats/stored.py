"""Fills a store with what a release left in it, and compares what that release showed with what we show."""

import json
import lzma
import sqlite3
import time
from base64 import b64decode
from contextlib import closing

from hexmarch.store.base import DAY
from hexmarch.store.redis import keys_of


def text_of(file):
    content = file.read_bytes()
    return (lzma.decompress(content) if file.suffix == ".xz" else content).decode()


def read(file):
    return json.loads(text_of(file))


def within(then, now):
    """`now`, less the fields that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: within(value, now.get(name, "missing")) for name, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(within, then, now))
    return now


def house_rules(gm):
    return [rule["id"] for rule in gm.rules()["rules"] if rule["origin"] == "HOUSE"]


class StoredInRedis:
    kind = "redis"

    def __init__(self, server, dump):
        self.server, self.settings = server, {"redis_url": f"{server.url}?timeout=30"}
        with server.client() as redis:
            for key, fields in read(dump).items():
                redis.delete(key)
                redis.hset(key, mapping={name: b64decode(value) for name, value in fields.items()})

    def parts(self, campaign):
        with self.server.client() as redis:
            return {name.decode(): part for name, part in redis.hgetall(keys_of(campaign)[0]).items()}


class StoredInSqlite:
    kind = "sqlite"

    def __init__(self, folder, dump):
        """`folder` is that of the service."""
        self.file, self.settings = folder / "data" / "hexmarch.sqlite3", {}
        self.file.parent.mkdir()
        with self.connect() as database:
            database.executescript(f"PRAGMA synchronous = OFF; {text_of(dump)}")
            database.execute("UPDATE receipts SET expires = ?", (time.time() + DAY,))

    def connect(self):
        return closing(sqlite3.connect(self.file, isolation_level=None))

    def parts(self, campaign):
        with self.connect() as database:
            return dict(database.execute("SELECT name, value FROM pages WHERE game = ?", (campaign,)))
