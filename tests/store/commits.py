import asyncio
from secrets import token_hex

from hexmarch.store.base import NO_CAMPAIGN, Commit, Verdict


def commit(expected, revision, parts=None, blobs=None, receipt=None):
    return Commit(
        expected, revision, parts or {}, blobs or {}, receipt or revision.hex(), b"receipt of " + revision
    )


async def new_campaign(store):
    """At revision 1."""
    campaign = token_hex(12)
    assert (
        await store.commit(campaign, commit(NO_CAMPAIGN, b"1", {"head": b"h"}, {"map": b"m"}))
        is Verdict.APPLIED
    )
    return campaign


async def until(condition):
    async with asyncio.timeout(60):
        while True:
            if await condition():
                return
            await asyncio.sleep(0.05)
