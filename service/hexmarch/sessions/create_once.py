"""Makes a new game at most once for an idempotency key."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from weakref import WeakValueDictionary

from hexmarch.models import from_json
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.creation_receipts import RECEIPT_NAME, first_reply, key_reused, make_receipt
from hexmarch.sessions.drafts import Draft
from hexmarch.sessions.identities import Identity
from hexmarch.sessions.new_session import NewSession, PackedSession, store_packed
from hexmarch.sessions.randomness import drawing_from

_attempts: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
"""By campaign. A worker counts the batches of one attempt at a time."""


def pack_once(
    identity: Identity, fingerprint: bytes | None, draft: Callable[[], Draft[NewSession]]
) -> PackedSession:
    """Every token that `draft` makes follows from the identity."""
    with drawing_from(sequence := identity.sequence()):
        packed = PackedSession.of(draft())
    if fingerprint is None:
        return packed
    return replace(packed, receipt=make_receipt(identity, sequence, fingerprint, packed.reply))


async def store_once(
    campaigns: Campaigns, identity: Identity, packed: PackedSession, more: Iterable[tuple[str, bytes]] = ()
) -> NewSession:
    if packed.receipt is None:
        return await store_packed(campaigns, packed, more)
    store, campaign_id = campaigns.store, identity.campaign_id
    if await store.load(campaign_id) is None:
        try:
            async with _attempts.setdefault(campaign_id, asyncio.Lock()):
                store.restart_staging(campaign_id)
                return await store_packed(campaigns, packed, more)
        except Refusal:
            # Another attempt with this key may have got there first.
            if await store.load(campaign_id) is None:
                raise
    if (earlier := await store.receipt(campaign_id, RECEIPT_NAME)) is None:
        raise key_reused("made a game more than a day ago")
    reply = from_json(NewSession, first_reply(identity, earlier, packed.receipt))
    try:
        reply.session.attach(await campaigns.open(reply.session.id, reply.gm_token))
    except Refusal as refusal:
        if refusal.code is Code.UNAUTHENTICATED:
            raise key_reused("made a game whose GM token has since been replaced") from None
        raise
    return reply
