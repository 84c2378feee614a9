"""Campaigns in one SQLite file, for a machine with nothing else. Each commit is on disk before it is acknowledged."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from hexmarch.refusals import Code, Refusal
from hexmarch.store.base import (
    BATCH_VALUES,
    DAY,
    LOGGED_COMMITS,
    MEMO_BYTES,
    MOST_CHANGED_PARTS,
    NO_CAMPAIGN,
    STAGING_SECONDS,
    Commit,
    Outage,
    Snapshot,
    Store,
    Verdict,
    Wake,
    memo_size,
    staging_lost,
)
from hexmarch.store.sqlite_file import SqliteFile

LAYOUT = 1
_POLL_SECONDS = 0.1
_EXISTS = "stamp != x'' AND (expires IS NULL OR expires > ?)"
"""A campaign that is only staged has a row with an empty revision."""
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, stamp BLOB NOT NULL, expires REAL);
CREATE INDEX IF NOT EXISTS games_by_expiry ON games (expires);
CREATE TABLE IF NOT EXISTS pages (
    game TEXT REFERENCES games ON DELETE CASCADE, name TEXT, value BLOB NOT NULL, PRIMARY KEY (game, name));
CREATE TABLE IF NOT EXISTS shelf (
    game TEXT REFERENCES games ON DELETE CASCADE, name TEXT, value BLOB NOT NULL, PRIMARY KEY (game, name));
CREATE TABLE IF NOT EXISTS changes (
    game TEXT REFERENCES games ON DELETE CASCADE, number INTEGER, before BLOB, after BLOB, pages TEXT,
    PRIMARY KEY (game, number)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS staging (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, batches INTEGER);
CREATE TABLE IF NOT EXISTS receipts (
    game TEXT REFERENCES games ON DELETE CASCADE, name TEXT, value BLOB NOT NULL, expires REAL NOT NULL,
    PRIMARY KEY (game, name));
CREATE INDEX IF NOT EXISTS receipts_by_expiry ON receipts (expires);
CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS counters_by_expiry ON counters (expires);
CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, value BLOB NOT NULL, total INTEGER NOT NULL);
"""


def _expiry(lifetime: int) -> float | None:
    return time.time() + lifetime if lifetime else None


class SqliteStore(Store):
    def __init__(self, folder: Path, lifetime: int = 0) -> None:
        super().__init__(lifetime)
        self._file = SqliteFile(folder, _SCHEMA, LAYOUT)
        self._db, self._in_transaction = self._file.connection, self._file.in_transaction
        self.description = f"SQLite at {self._file.path}"
        self._wake: Wake = lambda campaign: None
        self._next_trial_write = 0.0

    def _one(self, query: str, *values: object) -> bytes | None:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    def _revision(self, campaign: str) -> bytes | None:
        return self._one(f"SELECT stamp FROM games WHERE id = ? AND {_EXISTS}", campaign, time.time())

    def _receipt(self, campaign: str, name: str) -> bytes | None:
        return self._one("SELECT value FROM receipts WHERE game = ? AND name = ?", campaign, name)

    async def campaign_ids(self) -> AsyncIterator[str]:
        query = f"SELECT id FROM games WHERE {_EXISTS}"
        for (campaign,) in await self._in_transaction(
            lambda: self._db.execute(query, (time.time(),)).fetchall()
        ):
            yield campaign

    async def load(self, campaign: str, known: Snapshot | None = None) -> Snapshot | None:
        def work() -> Snapshot | None:
            if (revision := self._revision(campaign)) is None:
                return None
            if known and known.revision == revision:
                return known
            if (
                known
                and not known.provisional
                and (names := self._names_written(campaign, known.revision, revision)) is not None
            ):
                query = "SELECT value FROM pages WHERE game = ? AND name = ?"
                return known.updated(
                    revision, {name: self._one(query, campaign, name) or b"" for name in names}
                )
            return Snapshot(
                revision, dict(self._db.execute("SELECT name, value FROM pages WHERE game = ?", (campaign,)))
            )

        return await self._in_transaction(work)

    def _names_written(self, campaign: str, known: bytes, revision: bytes) -> set[str] | None:
        """None if the change log does not lead from `revision` back to `known`, or names too many parts."""
        names: set[str] = set()
        query = "SELECT before, after, pages FROM changes WHERE game = ? ORDER BY number DESC"
        with closing(self._db.execute(query, (campaign,))) as changes:
            for before, after, parts in changes:
                names.update(json.loads(parts))
                if after != revision or len(names) > MOST_CHANGED_PARTS:
                    break
                if before == known:
                    return names
                revision = before
        return None

    def _log_change(self, campaign: str, commit: Commit) -> None:
        number = 1 + int(self._one("SELECT max(number) FROM changes WHERE game = ?", campaign) or 0)
        change = (campaign, number, commit.expected, commit.revision, json.dumps(list(commit.parts)))
        self._db.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", change)
        self._db.execute(
            "DELETE FROM changes WHERE game = ? AND number = ?", (campaign, number - LOGGED_COMMITS)
        )

    async def read(self, campaign: str, names: Sequence[str]) -> list[bytes | None]:
        query = "SELECT value FROM shelf WHERE game = ? AND name = ?"

        def work(batch: Sequence[str]) -> list[bytes | None]:
            return (
                [self._one(query, campaign, name) for name in batch]
                if self._revision(campaign)
                else [None] * len(batch)
            )

        values: list[bytes | None] = []
        for start in range(0, len(names), BATCH_VALUES):
            values += await self._in_transaction(partial(work, names[start : start + BATCH_VALUES]))
        return values

    async def _stage(self, campaign: str, number: int, values: Mapping[str, bytes]) -> bool:
        def work() -> bool:
            self._sweep()
            follows_on = number == 1 or self._batches_held(campaign) in (number - 1, number)
            if self._revision(campaign) or not follows_on:
                return False
            self._put_campaign(campaign, NO_CAMPAIGN, STAGING_SECONDS)
            self._db.execute("INSERT OR REPLACE INTO staging VALUES (?, ?)", (campaign, number))
            self._put("shelf", campaign, values)
            return True

        return await self._in_transaction(work, writes=True)

    def _batches_held(self, campaign: str) -> int:
        return int(self._one("SELECT batches FROM staging WHERE game = ?", campaign) or 0)

    def _sweep(self) -> None:
        for table in ("games", "receipts"):
            self._db.execute(f"DELETE FROM {table} WHERE expires <= ?", (time.time(),))

    def _put_campaign(self, campaign: str, revision: bytes, lifetime: int) -> None:
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp, expires = excluded.expires",
            (campaign, revision, _expiry(lifetime)),
        )

    def _put(self, table: str, campaign: str, values: Mapping[str, bytes]) -> None:
        self._db.executemany(
            f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", [(campaign, *each) for each in values.items()]
        )

    async def receipt(self, campaign: str, name: str) -> bytes | None:
        return await self._in_transaction(lambda: self._receipt(campaign, name))

    async def _commit(self, campaign: str, commit: Commit, staged_batches: int) -> Verdict | bytes:
        def work() -> Verdict | bytes:
            self._sweep()
            if (earlier := self._receipt(campaign, commit.receipt_name)) is not None:
                return earlier
            if (self._revision(campaign) or NO_CAMPAIGN) != commit.expected:
                return Verdict.STALE
            if commit.expected == NO_CAMPAIGN:
                if self._batches_held(campaign) != staged_batches:
                    raise staging_lost()
                self._db.execute("DELETE FROM staging WHERE game = ?", (campaign,))
            elif commit.revision != commit.expected and len(commit.parts) <= MOST_CHANGED_PARTS:
                self._log_change(campaign, commit)
            self._put_campaign(campaign, commit.revision, self._lifetime)
            self._put("pages", campaign, commit.parts)
            self._put("shelf", campaign, commit.blobs)
            receipt = (campaign, commit.receipt_name, commit.receipt, time.time() + DAY)
            self._db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?)", receipt)
            return Verdict.APPLIED

        result = await self._in_transaction(work, writes=True)
        if commit.revision != commit.expected:
            self._wake(campaign)
        return result

    async def delete(self, campaign: str, expected: bytes | None = None) -> Verdict:
        def work() -> Verdict:
            if expected and self._revision(campaign) not in (None, expected):
                return Verdict.STALE
            self._db.execute("DELETE FROM games WHERE id = ?", (campaign,))
            return Verdict.APPLIED

        verdict = await self._in_transaction(work, writes=True)
        self._wake(campaign)
        return verdict

    async def _prolong(self) -> None:
        # In SQLite, the `max` of anything and NULL is NULL.
        query = "UPDATE games SET expires = max(expires, ?) WHERE expires IS NOT NULL AND stamp != x''"
        await self._in_transaction(
            lambda: self._db.execute(query, (_expiry(self._lifetime),)).rowcount, writes=True
        )

    async def watch(self, wake: Wake) -> None:
        self._wake, seen = wake, None
        while True:
            with suppress(Refusal):
                # This number changes only when another process has committed.
                if (now := await self._in_transaction(lambda: self._one("PRAGMA data_version"))) != seen:
                    seen = now
                    wake(None)
            await asyncio.sleep(_POLL_SECONDS)

    async def count(self, name: str, seconds: int, by: int = 1) -> int:
        def work() -> int:
            now = time.time()
            if by:
                self._db.execute("DELETE FROM counters WHERE expires <= ?", (now,))
                self._db.execute(
                    "INSERT INTO counters VALUES (?, ?, ?)"
                    " ON CONFLICT (name) DO UPDATE SET value = value + excluded.value",
                    (name, by, now + seconds),
                )
            return int(self._one("SELECT value FROM counters WHERE name = ? AND expires > ?", name, now) or 0)

        return await self._in_transaction(work, writes=bool(by))

    async def remember(self, name: str, value: bytes) -> None:
        size = memo_size(name, value)

        def work() -> None:
            # The newest row holds the running total.
            total = size + int(self._one("SELECT total FROM memos ORDER BY rowid DESC LIMIT 1") or 0)
            if total > MEMO_BYTES:
                self._db.execute("DELETE FROM memos")
                total = size
            self._db.execute("INSERT OR REPLACE INTO memos VALUES (?, ?, ?)", (name, value, total))

        if size <= MEMO_BYTES:
            await self._in_transaction(work, writes=True)

    async def recall(self, name: str) -> bytes | None:
        return await self._in_transaction(lambda: self._one("SELECT value FROM memos WHERE name = ?", name))

    async def inspect(self) -> list[str]:
        try:
            await self.ping()
        except Outage as outage:
            raise Refusal(
                Code.UNAVAILABLE, f"{self.description} cannot be written: {outage.reason}."
            ) from None
        return []

    async def ping(self) -> None:
        await self._in_transaction(self._file.require_in_place)
        # Anyone may ask, so the disk is not made to sync for each of them.
        if time.monotonic() > self._next_trial_write:
            await self.count("ping", 1)
            self._next_trial_write = time.monotonic() + 1

    async def close(self) -> None:
        await self._file.close()
