"""The SQLite file itself: who may read it, whether it is still there, and its transactions and checkpoints."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from contextvars import Context
from pathlib import Path
from typing import Any, TypeVar

from hexmarch.store.base import unavailable, unconfirmed

T = TypeVar("T")
log = logging.getLogger(__name__)

WAL_BYTES = 4_000_000
"""The write-ahead log is checkpointed when it grows past this, and cut back to it when it starts again."""
_SETTINGS = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA wal_autocheckpoint = 0;
PRAGMA journal_size_limit = {WAL_BYTES};
"""


class SqliteFile:
    def __init__(self, folder: Path, schema: str, layout: int) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder.resolve() / "hexmarch.sqlite3"
        self._wal, shared_memory = Path(f"{self.path}-wal"), Path(f"{self.path}-shm")
        _make_private(self.path, self._wal, shared_memory)
        with ExitStack() as connections:
            self.connection = connections.enter_context(closing(self._connect()))
            if (found := self.connection.execute("PRAGMA user_version").fetchone()[0]) > layout:
                raise sqlite3.DatabaseError(
                    f"{self.path} has layout {found}, from a later release of Hexmarch"
                )
            self.connection.executescript(
                f"{_SETTINGS} BEGIN IMMEDIATE; {schema} PRAGMA user_version = {layout}; COMMIT;"
            )
            self._checkpointer = connections.enter_context(closing(self._connect()))
            self._checkpointer.executescript(_SETTINGS)
            self._opened = {file: file.stat() for file in (self.path, self._wal, shared_memory)}
            self._connections = connections.pop_all()
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._waiting: dict[asyncio.Future[Any], Callable[[], Any]] = {}
        self._writer: asyncio.Task[None] | None = None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=10, isolation_level=None, check_same_thread=False)

    async def in_transaction(self, work: Callable[[], T], writes: bool = False) -> T:
        """Runs `work` on the file's own thread."""
        loop = asyncio.get_running_loop()
        try:
            if not writes:
                return await loop.run_in_executor(self._thread, self._read, work)
            outcome: asyncio.Future[T] = loop.create_future()
            self._waiting[outcome] = work
            # An empty context, or the task would keep that of the request that happened to come first.
            self._writer = self._writer or loop.create_task(self._write_waiting(), context=Context())
            return await outcome
        except (sqlite3.Error, OSError) as error:
            log.warning("SQLite failed: %s", error)
            name = getattr(error, "sqlite_errorname", "")
            in_doubt = writes and name.startswith("SQLITE_IOERR")
            outage = unconfirmed() if in_doubt else unavailable(full=name == "SQLITE_FULL")
            outage.reason = str(error)
            raise outage from error

    def _read(self, work: Callable[[], T]) -> T:
        with self.connection:
            self.connection.execute("BEGIN")
            return work()

    async def _write_waiting(self) -> None:
        """The writes that arrive during one transaction share the next, and so one wait for the disk."""
        while group := {outcome: work for outcome, work in self._waiting.items() if not outcome.done()}:
            self._waiting = {}
            try:
                results = await asyncio.wrap_future(self._thread.submit(self._write, list(group.values())))
            except Exception as error:
                results = [error] * len(group)
            for outcome, result in zip(group, results, strict=True):
                if not outcome.done():  # Its caller may have given up.
                    (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)
        self._waiting, self._writer = {}, None

    def _write(self, group: Sequence[Callable[[], Any]]) -> list[Any]:
        """Gives each one's result or exception. It raises only what concerns them all."""
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            self.require_in_place()
            results = list(map(self._all_or_nothing, group))
        try:
            self._checkpoint_if_due()
        except (sqlite3.Error, OSError) as error:  # The commit stands, and the next one tries again.
            log.warning("SQLite could not checkpoint: %s", error)
        return results

    def _all_or_nothing(self, work: Callable[[], Any]) -> Any:
        self.connection.execute("SAVEPOINT work")
        try:
            result = work()
        except Exception as error:
            if not self.connection.in_transaction:  # A full or failing disk has rolled back the whole group.
                raise
            self.connection.execute("ROLLBACK TO work")
            result = error
        self.connection.execute("RELEASE work")
        return result

    def require_in_place(self) -> None:
        """An open file still takes writes after it is removed or replaced, and they are lost when it closes."""
        for file, opened in self._opened.items():
            if not os.path.samestat(file.stat(), opened):
                raise OSError(f"{file} has been replaced since the service started")
        if not os.access(self.path, os.W_OK):
            raise PermissionError(f"{self.path} is read-only")

    def _checkpoint_if_due(self) -> None:
        """Holds the write lock while a second connection checkpoints.

        Before SQLite 3.51.3, a checkpoint that races with another connection's commit can lose that commit (the
        "WAL-reset bug"). Automatic checkpoints take no write lock, so they are turned off.
        """
        if self._wal.stat().st_size > WAL_BYTES:
            with self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                self._checkpointer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connections.close)
        self._thread.shutdown()


def _make_private(database: Path, *companions: Path) -> None:
    """The files hold every GM's secrets. SQLite gives a new companion file the mode of the database."""
    # An existing file must not be opened here: closing it would drop every lock that this process has on it.
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for file in (database, *companions):
        with suppress(FileNotFoundError):
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)
