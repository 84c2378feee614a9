"""What every store does.

A campaign is two sets of named values. Its *parts* are small, and are loaded together. Its *blobs* can
grow without end, and are read by name. Each commit gives the campaign a new *revision*.

Redis keys and SQLite tables and columns keep the names that they were released with: `game` for a campaign,
`pages` for its parts, `shelf` for its blobs and `stamp` for its revision.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from cachetools import LRUCache

from hexmarch.refusals import Code, Refusal
from hexmarch.store.overlay import overlaid

NO_CAMPAIGN = b""
"""The revision that a commit expects in order to create a campaign."""
DAY = 86_400
STAGING_SECONDS = 3_600
"""Staged values last this long after the latest of them was written."""
BATCH_VALUES, BATCH_BYTES = 500, 1_000_000
"""The most that one command stages, and the most values that it reads."""
LOGGED_COMMITS, MOST_CHANGED_PARTS = 128, 1_000
"""A load brings only what changed, if it is behind by no more commits, and no more parts, than these."""
MEMO_BYTES = 8_000_000
"""The most that `remember` holds. When the next value does not fit, all are forgotten."""

Wake = Callable[[str | None], None]
"""Told the id of a campaign that may have changed, or None if any may have."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    revision: bytes
    parts: Mapping[str, bytes]
    changed: frozenset[str] | None = field(default=None, compare=False)
    """The parts that differ from the snapshot that its `load` was given, or None after a whole load."""
    provisional: bool = field(default=False, compare=False)
    """It was updated without a new revision, so the store holds other parts, and a load cannot build on it."""

    def updated(self, revision: bytes, written: Mapping[str, bytes]) -> "Snapshot":
        changed = {name: value for name, value in written.items() if self.parts.get(name) != value}
        return Snapshot(
            revision, overlaid(self.parts, changed), frozenset(changed), revision == self.revision
        )


@dataclass(frozen=True, slots=True)
class Commit:
    expected: bytes
    revision: bytes
    """The same as `expected`, with no parts, to keep a receipt for an action that changed nothing."""
    parts: Mapping[str, bytes]
    blobs: Mapping[str, bytes]
    receipt_name: str
    """Nothing is written if the campaign already has a receipt of this name, so a commit is safe to send twice."""
    receipt: bytes
    """Kept for at least a day."""


class Verdict(Enum):
    APPLIED = auto()
    STALE = auto()


class Store(ABC):
    """Any method raises an `Outage` when the store cannot be used."""

    description: str
    """Where the campaigns are, with no password in it."""

    def __init__(self, lifetime: int) -> None:
        """A campaign that nobody changes for `lifetime` seconds expires, unless that is 0."""
        self._lifetime = lifetime
        # Bounded, because a campaign that is never committed is never taken out.
        self._staged_batches: LRUCache[str, int] = LRUCache(10_000)

    @abstractmethod
    def campaign_ids(self) -> AsyncIterator[str]:
        """Each stored campaign once, in no order."""

    @abstractmethod
    async def load(self, campaign: str, known: Snapshot | None = None) -> Snapshot | None:
        """The campaign's parts: `known` itself if it is still current, and None if there is no such campaign.

        Where `known` is a recent ancestor, only the parts written since are transferred.
        """

    @abstractmethod
    async def read(self, campaign: str, names: Sequence[str]) -> list[bytes | None]:
        """The blobs of these names."""

    @abstractmethod
    async def receipt(self, campaign: str, name: str) -> bytes | None: ...

    async def stage(self, campaign: str, values: Mapping[str, bytes]) -> None:
        """Writes blobs for a campaign that does not exist yet. Call it any number of times, one at a time.

        Nothing can read them until the campaign's first commit, which must go through this same object and raises
        an `Outage` if any of them has gone. Without that commit they expire.
        """
        for batch in _batches(values):
            number = self._staged_batches.get(campaign, 0) + 1
            if not await self._stage(campaign, number, batch):
                raise staging_lost()
            self._staged_batches[campaign] = number

    def restart_staging(self, campaign: str) -> None:
        """For a new attempt at a campaign, which then stages everything again."""
        self._staged_batches.pop(campaign, None)

    @abstractmethod
    async def _stage(self, campaign: str, number: int, values: Mapping[str, bytes]) -> bool:
        """False if the campaign exists, or the store does not hold every batch before this one."""

    async def commit(self, campaign: str, commit: Commit) -> Verdict | bytes:
        """Writes all of it or none. Returns the earlier receipt if there is one of that name."""
        result = await self._commit(campaign, commit, self._staged_batches.get(campaign, 0))
        self._staged_batches.pop(campaign, None)
        return result

    @abstractmethod
    async def _commit(self, campaign: str, commit: Commit, staged_batches: int) -> Verdict | bytes: ...

    @abstractmethod
    async def delete(self, campaign: str, expected: bytes | None = None) -> Verdict:
        """STALE if it stands at another revision than one that is expected. It is safe to send twice."""

    async def apply_lifetime(self) -> None:
        """Saves idle campaigns from an earlier, shorter lifetime. Only the service itself should call this."""
        if not self._lifetime or self._lifetime > int(await self.recall("lifetime") or 0):
            await self._prolong()
        if self._lifetime:
            with suppress(
                Outage
            ):  # A store that is full must still be served, so that campaigns can be deleted.
                await self.remember("lifetime", b"%d" % self._lifetime)

    @abstractmethod
    async def _prolong(self) -> None:
        """Gives each campaign that is due to expire a whole lifetime from now, if that is longer."""

    @abstractmethod
    async def watch(self, wake: Wake) -> None:
        """Reports changes made by any process, until cancelled. It outlasts an outage."""

    @abstractmethod
    async def count(self, name: str, seconds: int, by: int = 1) -> int:
        """Adds to a counter that all workers share. It returns to 0 `seconds` after its first addition."""

    @abstractmethod
    async def remember(self, name: str, value: bytes) -> None:
        """Caches a value for all workers. It may be forgotten at any time."""

    @abstractmethod
    async def recall(self, name: str) -> bytes | None: ...

    @abstractmethod
    async def inspect(self) -> list[str]:
        """Refuses a store that cannot serve campaigns or may lose them. Returns warnings for the operator."""

    @abstractmethod
    async def ping(self) -> None:
        """Raises an `Outage` unless the store answers and would allow a write."""

    @abstractmethod
    async def close(self) -> None: ...


def _batches(values: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    batch: dict[str, bytes] = {}
    size = 0
    for name, value in values.items():
        if batch and (len(batch) == BATCH_VALUES or size + len(value) > BATCH_BYTES):
            yield batch
            batch, size = {}, 0
        batch[name] = value
        size += len(value)
    if batch:
        yield batch


def memo_size(name: str, value: bytes) -> int:
    """With an allowance for the store's own bookkeeping, so that tiny values are bounded too."""
    return len(name.encode()) + len(value) + 100


class Outage(Refusal):
    """The store cannot be used."""

    reason = ""
    """For the operator, not for clients."""


def unavailable(*, full: bool = False) -> Outage:
    trouble = "is full" if full else "cannot be used just now"
    return Outage(
        Code.UNAVAILABLE, f"The game store {trouble}, so this attempt changed nothing. Try again shortly."
    )


def staging_lost() -> Outage:
    return Outage(
        Code.UNAVAILABLE,
        "The game store lost part of this game before it was complete, so nothing was created. Try again.",
    )


def unconfirmed() -> Outage:
    return Outage(
        Code.UNAVAILABLE,
        "The game store did not confirm this change, so it may or may not have been made. Send it again with"
        " the same idempotency key or expectedVersion. With neither, read the session first.",
    )
