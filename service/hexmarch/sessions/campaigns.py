"""Loads and commits campaigns. What it caches is checked against the store before anyone is answered from it."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from hexmarch.engine.campaign import MOST_CHARACTERS
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.maps.bundled import bundled_world
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access, Credential, authorise
from hexmarch.sessions.drafts import Draft, new_revision
from hexmarch.sessions.identities import Identities
from hexmarch.sessions.loading import read_record
from hexmarch.sessions.lockstep import lockstep
from hexmarch.sessions.receipts import Retry
from hexmarch.sessions.record import Record, no_such_session, parse_session_id
from hexmarch.sessions.views import Result
from hexmarch.store.base import NO_CAMPAIGN, Commit, Outage, Store, Verdict, unavailable

T = TypeVar("T", bound=Result)

CACHE_BYTES = 64_000_000
_MOST_ATTEMPTS = 100


Propose = Callable[[Access], Awaitable[Draft[T]]]


class _Queue(asyncio.Lock):
    """Within a worker, changes to one campaign queue up rather than race."""

    outages = 0


def _weight(record: Record) -> int:
    """Roughly the bytes that a record keeps alive.

    The largest campaigns count as half the cache, and so stay in it: each request would need them in memory anyway.
    """
    campaign = record.campaign
    world = campaign.world.original or campaign.world
    own_map = 0 if world is bundled_world() else 130 * len(world.places)
    own_rules = 0 if campaign.rules is campaign.system.published_rules else 300_000
    # Every commit asks, so the other parties are taken to be full, and not counted one by one.
    members = len(next(iter(campaign.parties.values())).members) + LARGEST_PARTY * (len(campaign.parties) - 1)
    parties = 4_000 * len(record.histories) + 1_500 * min(members + len(campaign.bench), MOST_CHARACTERS)
    changes = campaign.world.edited_bytes + 700 * len(record.snapshot.parts)
    return min(parties + own_map + own_rules + changes, CACHE_BYTES // 2)


class Campaigns:
    def __init__(self, store: Store, identities: Identities | None = None) -> None:
        self.store, self.identities = store, identities or Identities()
        self._records: LRUCache[str, Record] = LRUCache(CACHE_BYTES, _weight)
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def load(self, campaign_id: str) -> Record:
        cached = self._records.get(campaign_id)
        snapshot = await self.store.load(campaign_id, cached.snapshot if cached else None)
        if snapshot is None:
            self._records.pop(campaign_id, None)
            raise no_such_session()
        if cached and snapshot is cached.snapshot:
            return cached
        record = self._records[campaign_id] = await read_record(self.store, campaign_id, snapshot, cached)
        return record

    async def open(self, session_id: str, token: Credential) -> Access:
        campaign_id, party_number = parse_session_id(session_id)
        return authorise(await self.load(campaign_id), party_number, token)

    async def create(self, draft: Draft[T]) -> T:
        await self._commit(NO_CAMPAIGN, draft, None)
        return draft.reply

    async def change(
        self, session_id: str, token: Credential, propose: Propose[T], retry: Retry[T] | None
    ) -> T:
        """Proposes the change on the latest campaign until it commits. `retry` is set if the caller gave a key."""
        campaign_id, party_number = parse_session_id(session_id)
        queue = self._queues.get(campaign_id) or self._queues.setdefault(campaign_id, _Queue())
        outages = queue.outages
        async with queue:
            # One wait for a silent store is enough for everyone who was in line behind it.
            if queue.outages != outages:
                raise unavailable()
            try:
                with lockstep:
                    outcome = await self._persist(campaign_id, party_number, token, propose, retry)
                if not isinstance(outcome, bytes):
                    return outcome
                assert retry
                # The token is checked on the latest campaign, which is then no older than the reply.
                return await retry.replay(outcome, self.store, await self.open(session_id, token))
            except Outage:
                queue.outages += 1
                raise

    async def _persist(
        self,
        campaign_id: str,
        party_number: int,
        token: Credential,
        propose: Propose[T],
        retry: Retry[T] | None,
    ) -> T | bytes:
        """Gives the reply, or the receipt of a request that has already been carried out."""
        cached = self._records.get(campaign_id)
        record = cached or await self.load(campaign_id)
        for attempt in range(_MOST_ATTEMPTS):
            try:
                access = authorise(record, party_number, token)
                draft = await propose(access)
            except Outage:
                raise
            except Refusal:
                # A refusal stands only on a campaign that was current at some time during the request.
                if cached and not attempt and (latest := await self.load(campaign_id)) is not record:
                    record = latest
                    continue
                # What is refused now may be a request that has already been carried out.
                access = authorise(record, party_number, token)
                if retry and (receipt := await self.store.receipt(campaign_id, retry.name(access))):
                    return receipt
                raise
            result = await self._commit(record.snapshot.revision, draft, (retry, access) if retry else None)
            if result is Verdict.APPLIED:
                return draft.reply
            if retry and isinstance(result, bytes):
                return result
            if attempt:
                await asyncio.sleep(random.uniform(0, 0.002 * min(attempt, 20)))
            record = await self.load(campaign_id)
        raise Refusal(Code.UNAVAILABLE, "This session is changing too fast to fit the action in. Try again.")

    async def _commit(
        self, expected: bytes, draft: Draft[T], keyed: tuple[Retry[T], Access] | None
    ) -> Verdict | bytes:
        write = draft.write
        record, revision = write.record, write.record.snapshot.revision
        name, receipt, unchanged = revision.hex(), revision, revision == expected
        if keyed:
            retry, access = keyed
            # A receipt ends with what tells this commit from any other, which an unchanged revision cannot.
            name, receipt = (
                retry.name(access),
                retry.receipt(new_revision() if unchanged else revision, draft.reply),
            )
        elif unchanged:
            latest = await self.load(record.id)
            return Verdict.APPLIED if latest.snapshot.revision == revision else Verdict.STALE
        result = await self.store.commit(
            record.id, Commit(expected, revision, write.parts, write.blobs, name, receipt)
        )
        # A commit that is sent again, after its reply was lost, finds its own receipt.
        if result is Verdict.APPLIED or result == receipt:
            self._records[record.id] = record
            return Verdict.APPLIED
        return result
