"""What every store does, tried on SQLite, Redis and a Redis Cluster."""

import asyncio
from contextlib import asynccontextmanager
from random import Random
from secrets import token_hex

import pytest

from hexmarch.store.base import MEMO_BYTES, NO_CAMPAIGN, Snapshot, Verdict
from store.commits import commit, new_campaign, until

pytestmark = pytest.mark.anyio


@pytest.fixture
def store(connect):
    return connect()


@pytest.mark.parametrize("campaign", ["missing", "", "}{", "é\r\n'"])
async def test_an_unknown_campaign_has_nothing(store, campaign):
    assert await store.load(campaign) is None
    assert await store.read(campaign, ["map"]) == [None]


async def test_a_commit_needs_the_present_revision_and_otherwise_writes_nothing(store):
    campaign = await new_campaign(store)
    for expected in (NO_CAMPAIGN, b"0"):
        assert (
            await store.commit(campaign, commit(expected, b"2", {"head": b"x"}, {"map": b"x"}))
            is Verdict.STALE
        )
    assert await store.load(campaign) == Snapshot(b"1", {"head": b"h"})
    assert await store.read(campaign, ["map"]) == [b"m"]
    assert await store.receipt(campaign, b"2".hex()) is None


async def test_a_known_snapshot_comes_back_only_while_it_is_current(store, connect):
    campaign = await new_campaign(store)
    known = await store.load(campaign)
    assert await store.load(campaign, known) is known
    await connect().commit(campaign, commit(b"1", b"2", {"state": b""}))
    assert await store.load(campaign, known) == Snapshot(b"2", {"head": b"h", "state": b""})


async def test_a_receipt_is_checked_before_the_revision_and_belongs_to_one_campaign(store):
    campaign, other = await new_campaign(store), await new_campaign(store)
    await store.commit(campaign, commit(b"1", b"2", receipt="GM:é"))
    for expected in (b"1", b"2"):
        assert await store.commit(campaign, commit(expected, b"3", receipt="GM:é")) == b"receipt of 2"
    assert (await store.load(campaign)).revision == b"2"
    assert await store.receipt(campaign, "GM:é") == b"receipt of 2"
    assert await store.commit(other, commit(b"1", b"2", receipt="GM:é")) is Verdict.APPLIED


async def test_of_racing_commits_one_applies(connect):
    stores = [connect(), connect()]
    campaign = await new_campaign(stores[0])
    revisions = [b"racer %d" % number for number in range(20)]
    verdicts = await asyncio.gather(
        *(
            stores[revision[-1] % 2].commit(campaign, commit(b"1", revision, {"head": revision}))
            for revision in revisions
        )
    )
    (winner,) = (
        revision for revision, verdict in zip(revisions, verdicts, strict=True) if verdict is Verdict.APPLIED
    )
    assert await stores[1].load(campaign) == Snapshot(winner, {"head": winner})


async def test_concurrent_campaigns_each_hold_just_what_was_written_to_them(store):
    async def play(dice):
        def values():
            return {
                f"n{dice.randrange(6)}": dice.randbytes(dice.randrange(40)) for _ in range(dice.randrange(4))
            }

        campaign, revision, parts, blobs = await new_campaign(store), b"1", {"head": b"h"}, {}
        for _ in range(10):
            change = commit(
                revision if dice.random() < 0.7 else b"old", dice.randbytes(12), values(), values()
            )
            if change.expected == revision:
                revision, parts, blobs = change.revision, parts | change.parts, blobs | change.blobs
            await store.commit(campaign, change)
            assert await store.load(campaign) == Snapshot(revision, parts)
            assert await store.read(campaign, [*blobs, "absent"]) == [*blobs.values(), None]

    await asyncio.gather(*(play(Random(seed)) for seed in range(12)))


async def test_a_caller_who_gives_up_does_not_shift_the_replies_of_others(store):
    campaign = await new_campaign(store)
    reads = [asyncio.create_task(store.read(campaign, ["map"] * size)) for size in range(1, 11)]
    await asyncio.sleep(0)
    for read in reads[::2]:
        read.cancel()
    assert [await read for read in reads[1::2]] == [[b"m"] * size for size in range(2, 11, 2)]


async def test_a_long_campaign_and_a_big_map_fit_one_commit(store):
    campaign = await new_campaign(store)
    blobs = {f"entry:{number}": b"%d" % number for number in range(10_001)} | {"map": bytes(5_000_000)}
    await store.commit(campaign, commit(b"1", b"2", blobs=blobs))
    assert await store.read(campaign, list(blobs)) == list(blobs.values())
    await store.delete(campaign)


async def test_deleting_takes_everything_of_one_campaign(store):
    campaign, other = await new_campaign(store), await new_campaign(store)
    for _ in range(2):
        await store.delete(campaign)
    assert await store.commit(campaign, commit(b"1", b"2")) is Verdict.STALE
    assert await store.load(campaign) is None
    assert await store.read(campaign, ["map"]) == [None]
    assert await store.receipt(campaign, b"1".hex()) is None
    assert await store.load(other)


async def test_a_delete_that_expects_a_revision_spares_a_campaign_that_has_changed(store):
    campaign = await new_campaign(store)
    await store.commit(campaign, commit(b"1", b"2"))
    assert await store.delete(campaign, b"1") is Verdict.STALE
    assert (await store.load(campaign)).revision == b"2"
    assert [await store.delete(campaign, b"2") for _ in ("sent", "sent again")] == [Verdict.APPLIED] * 2
    assert await store.load(campaign) is None


async def test_a_campaign_expires_by_the_lifetime_of_its_last_change(connect):
    brief, longer, lasting = connect(1), connect(3_600), connect()
    kept = [await new_campaign(lasting)]
    for store in (longer, lasting):
        kept.append(await new_campaign(connect(3)))
        assert await store.commit(kept[-1], commit(b"1", b"2")) is Verdict.APPLIED
    campaign = await new_campaign(connect(3))
    refreshed = await new_campaign(lasting)
    await brief.commit(refreshed, commit(b"1", b"2"))

    async def gone():
        return await lasting.load(campaign) is None

    await until(gone)
    assert await lasting.load(refreshed) is None
    assert await lasting.commit(campaign, commit(b"1", b"2")) is Verdict.STALE
    assert await lasting.read(refreshed, ["map"]) == [None]
    for campaign in kept:
        assert await lasting.load(campaign)
        assert await lasting.read(campaign, ["map"]) == [b"m"]


@pytest.mark.parametrize("lifetime", [0, 3_600])
async def test_ending_or_lengthening_expiry_reaches_idle_campaigns(connect, lifetime):
    brief, later = connect(2), connect(lifetime)
    await brief.apply_lifetime()
    idle = await new_campaign(brief)
    await later.apply_lifetime()
    doomed = await new_campaign(brief)

    async def gone():
        return await later.load(doomed) is None

    await until(gone)
    assert await later.load(idle)
    assert await later.read(idle, ["map"]) == [b"m"]


@asynccontextmanager
async def watching(store):
    woken = asyncio.Queue()
    task = asyncio.create_task(store.watch(woken.put_nowait))
    try:
        async with asyncio.timeout(60):
            assert await woken.get() is None
            yield woken
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_a_watcher_hears_of_what_another_worker_does(store, connect):
    other = connect()
    async with watching(store) as woken:
        for _ in range(4):
            campaign = await new_campaign(other)
            assert await woken.get() in (campaign, None)
        await other.delete(campaign)
        assert await woken.get() in (campaign, None)


async def test_a_commit_of_a_receipt_alone_changes_nothing_else(store):
    campaign = await new_campaign(store)
    known, nothing = await store.load(campaign), commit(b"1", b"1", receipt="key")
    assert await store.commit(campaign, nothing) is Verdict.APPLIED
    assert await store.commit(campaign, nothing) == b"receipt of 1"
    assert await store.load(campaign, known) is known


async def test_every_campaign_is_listed_once(store):
    campaigns, staged = [await new_campaign(store) for _ in range(20)], token_hex(12)
    await store.stage(staged, {"map": b"m"})
    await store.delete(deleted := campaigns.pop())
    listed = [campaign async for campaign in store.campaign_ids()]
    assert sorted(campaign for campaign in listed if campaign in (*campaigns, staged, deleted)) == sorted(
        campaigns
    )


async def test_a_counter_is_shared_and_starts_again_after_its_window(store, connect):
    name, brief, other = token_hex(), token_hex(), connect()
    assert await store.count(name, 600, by=0) == 0
    counts = await asyncio.gather(*(each.count(name, 600) for each in [store, other] * 5))
    assert sorted(counts) == list(range(1, 11))
    assert await store.count(name, 600, by=5) == await other.count(name, 600, by=0) == 15
    await store.count(brief, 1)

    async def started_again():
        return await other.count(brief, 1) == 1

    await until(started_again)


async def test_what_is_remembered_is_shared_and_bounded(store, connect):
    other, names = connect(), ["", *(token_hex() for _ in range(11))]
    assert await store.recall(names[1]) is None
    for name in names:
        await store.remember(name, bytes(MEMO_BYTES // 5))
        assert await other.recall(name) == bytes(MEMO_BYTES // 5)
    await store.remember("too big", bytes(MEMO_BYTES))
    held = [await store.recall(name) or b"" for name in [*names, "too big"]]
    assert 0 < sum(map(len, held)) <= MEMO_BYTES
