"""Stores a campaign under a new id, with new tokens."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Role
from hexmarch.engine.system import AnyTurn
from hexmarch.models import FrozenModel, Id, from_json
from hexmarch.sessions.access import Access, Local
from hexmarch.sessions.blobs import share
from hexmarch.sessions.campaigns import Campaigns
from hexmarch.sessions.creation_receipts import RECEIPT_NAME, key_reused
from hexmarch.sessions.drafts import Draft, Write, new_revision
from hexmarch.sessions.journal import entry_name, stamped
from hexmarch.sessions.packing import pack_world
from hexmarch.sessions.parts import HEAD, HISTORY, SEATS, TOKENS, encode_changes, party_parts
from hexmarch.sessions.record import Head, History, PartyTokens, Record, parse_session_id, session_id_of
from hexmarch.sessions.seating import NO_SEATS, Seating
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import BATCH_BYTES, BATCH_VALUES, NO_CAMPAIGN, Commit, Outage, Snapshot, Verdict


class PartyToken(FrozenModel):
    """The way into one party's session for its players."""

    id: Id
    """The id of the session."""
    name: str
    """What the party is called."""
    player_token: str
    """Its players' token."""


class NewSession(Result):
    """A new game, and the tokens that open it. Only their hashes are kept, so store them now."""

    gm_token: str
    """Sees everything, and can do everything."""
    player_token: str
    """Sees what the party knows, and can take the party's actions."""
    unused_rolls: tuple[GivenRoll, ...] = ()
    """The real dice that were given and not needed."""
    other_parties: tuple[PartyToken, ...] = ()
    """After the import of a campaign with several parties: all but the one of `session`."""


def draft_session(
    turn: AnyTurn,
    action: str,
    seed: str,
    journal_lengths: Mapping[int, int],
    campaign_id: str,
    seating: Seating = NO_SEATS,
) -> Draft[NewSession]:
    """The turn becomes the latest entry of its party's journal. The lengths are those before it, by party."""
    campaign, number = turn.campaign, turn.party_number
    packed = pack_world(campaign.world.original or campaign.world)
    if campaign.world.original is None:
        campaign = campaign.replace(world=share(packed, campaign.world))
    gm_token, player_tokens = new_token(Role.GM), {each: new_token(Role.PLAYER) for each in campaign.parties}
    head = Head(ruleset=campaign.system.key, seed=seed, map=packed.name, gm_token_hash=token_hash(gm_token))
    tokens = dict.fromkeys(campaign.former, PartyTokens(player=""))
    tokens |= {each: PartyTokens(player=token_hash(token)) for each, token in player_tokens.items()}
    histories = {each: History(version=length + (each == number)) for each, length in journal_lengths.items()}
    entry = JournalEntry(
        version=histories[number].version, action=action, by=Role.GM, rulings=tuple(turn.rulings)
    )
    campaign, parts, blobs = encode_changes(None, campaign)
    parts |= {HEAD: head.to_json(), **party_parts(TOKENS, tokens), **party_parts(HISTORY, histories)}
    if seating.made:
        parts[SEATS] = seating.to_json()
    blobs |= {packed.name: packed.content, entry_name(number, entry.version): stamped(entry)}
    record = Record(
        campaign_id,
        Snapshot(new_revision(), parts),
        head,
        campaign,
        histories,
        tokens,
        seating=seating,
    )
    reply = NewSession(
        session=session_view(Access(record, number, Role.GM)),
        rulings=entry.rulings,
        gm_token=gm_token,
        player_token=player_tokens.pop(number),
        other_parties=tuple(
            PartyToken(id=session_id_of(record.id, each), name=campaign.name_of(each), player_token=token)
            for each, token in player_tokens.items()
        ),
        unused_rolls=tuple(turn.given.unused.values()),
    )
    return Draft(Write(record, parts, blobs), reply)


@dataclass(frozen=True)
class PackedSession:
    """A new session's draft as bytes, so that it passes cheaply between processes."""

    parts: Mapping[str, bytes]
    blobs: Mapping[str, bytes]
    reply: bytes
    receipt: bytes | None = None
    """Set if the request has an idempotency key."""

    @classmethod
    def of(cls, draft: Draft[NewSession]) -> "PackedSession":
        return cls(draft.write.parts, draft.write.blobs, draft.reply.to_json())


async def store_packed(
    campaigns: Campaigns, packed: PackedSession, more: Iterable[tuple[str, bytes]] = ()
) -> NewSession:
    """`more` is the rest of its blobs, of any size. Nobody can see the campaign until all of it is there."""
    reply, revision = from_json(NewSession, packed.reply), new_revision()
    (campaign_id, _), size = parse_session_id(reply.session.id), 0
    batch: dict[str, bytes] = {}
    for name, value in chain(more, packed.blobs.items()):
        if len(batch) == BATCH_VALUES or size + len(value) > BATCH_BYTES:
            await campaigns.store.stage(campaign_id, batch)
            batch, size = {}, 0
        batch[name] = value
        size += len(value)
    name, receipt = (RECEIPT_NAME, packed.receipt) if packed.receipt else (revision.hex(), revision)
    commit = Commit(NO_CAMPAIGN, revision, packed.parts, batch, name, receipt)
    if await campaigns.store.commit(campaign_id, commit) not in (Verdict.APPLIED, receipt):
        raise key_reused("has already made a game")
    # The campaign exists now, so its tokens must be handed over whatever becomes of the store.
    with suppress(Outage):
        reply.session.attach(await campaigns.open(reply.session.id, Local.OPERATOR))
    return reply
