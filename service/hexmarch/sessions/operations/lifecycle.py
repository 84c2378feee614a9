"""Starting and deleting a game, and replacing its tokens."""

from typing import Annotated

from pydantic import Field

from hexmarch.annotations import with_fields
from hexmarch.engine import new_game
from hexmarch.engine.actions import Change
from hexmarch.engine.campaign import FIRST_PARTY
from hexmarch.engine.gm import overrides
from hexmarch.engine.party import Role
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import listed
from hexmarch.models import FrozenModel, Id, Request, fields_of, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.create_once import pack_once, store_once
from hexmarch.sessions.creation_receipts import fingerprint_of
from hexmarch.sessions.drafts import Draft, version_outside_undo
from hexmarch.sessions.identities import Identity
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.new_session import NewSession, PackedSession, draft_session
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.parts import HEAD, TOKENS, party_parts
from hexmarch.sessions.randomness import drawing_from, random_text
from hexmarch.sessions.record import Record
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import Store, Verdict
from hexmarch.systems.registry import SYSTEMS, public_model, system_named

_RULESET = fields_of(new_game.CreateSession)["ruleset"]


@with_fields(
    [_RULESET._replace(description=f"The rule system: {listed([f'`{key}`' for key in SYSTEMS], 'or')}.")],
    members=public_model(lambda system: system.new_member_model),
)
class CreateSession(new_game.CreateSession):
    example = {
        "ruleset": next(iter(SYSTEMS)),
        "members": [{"id": "ana", "name": "Ana", "level": 3}, {"id": "bo", "name": "Bo"}],
    }


def _new_session(setup: CreateSession, campaign_id: str) -> Draft[NewSession]:
    seed = random_text() if setup.seed is None else setup.seed
    turn = new_game.new_game(system_named(setup.ruleset), setup, seed)
    return draft_session(turn, name_of(CreateSession), seed, {FIRST_PARTY: 0}, campaign_id)


def _packed_session(given: CreateSession | LargeInput[CreateSession], identity: Identity) -> PackedSession:
    setup = checked(given)
    return pack_once(
        identity, fingerprint_of(identity, setup), lambda: _new_session(setup, identity.campaign_id)
    )


async def _create(call: Call, setup: CreateSession | LargeInput[CreateSession]) -> NewSession:
    async with call.campaigns.identities.reserve(call.idempotency_key) as identity:
        if isinstance(setup, LargeInput):
            return await store_once(call.campaigns, identity, await offload(_packed_session, setup, identity))
        if identity.can_retry:
            return await store_once(call.campaigns, identity, _packed_session(setup, identity))
        with drawing_from(identity.sequence()):
            draft = _new_session(setup, identity.campaign_id)
        return await call.campaigns.create(draft)


OwnToken = Annotated[str, Field(pattern=r"^hx_[A-Za-z0-9_-]{43,200}$")]


def require_unused(record: Record, token: str) -> None:
    players = (tokens.player for tokens in record.tokens.values())
    seats = (seat.token_hash for seat in record.seating.seats)
    if token_hash(token) in (record.head.gm_token_hash, *players, *seats):
        raise Refusal(Code.INVALID_CHOICE, "This session already uses that token: make a new one.", "token")


class ReplaceToken(Change):
    """Replace a token. The old one stops working at once, and its live connections end."""

    example = {"role": "PLAYER"}

    role: Role
    """Whose token."""
    token: OwnToken | None = None
    """A random token of your own making, so that a lost reply cannot lock you out. One is made if left out."""


class NewToken(Result):
    """A new token. Only its hash is kept, so store it now."""

    token: str
    """The token."""


async def _replace_token(_: Store, access: Access, request: ReplaceToken) -> Draft[NewToken]:
    before, token, turn = access.record, request.token or new_token(request.role), Turn(access.game)
    hashed, number, name = token_hash(token), access.party_number, name_of(ReplaceToken)
    require_unused(before, token)
    overrides.record(turn, f"makes a new {'GM' if request.role is Role.GM else 'player'} link", secret=True)
    if request.role is Role.GM:
        head = before.head.replace(gm_token_hash=hashed)
        write = version_outside_undo(access, name, turn, {HEAD: head.to_json()}, head=head)
    else:
        own = {number: before.tokens[number].replace(player=hashed)}
        write = version_outside_undo(
            access, name, turn, party_parts(TOKENS, own), tokens={**before.tokens, **own}
        )
    return Draft(
        write,
        NewToken(session=session_view(access.to(write.record)), rulings=tuple(turn.rulings), token=token),
    )


class DeleteSession(Request):
    """Delete a game, with its map and its journal. This cannot be undone.

    A campaign is deleted whole. To end one party of several, use `disbandParty`.
    """

    gm_only = True

    whole_campaign: bool = False
    """Must be true if the campaign has several parties, all of which are then deleted."""


class Deletion(FrozenModel):
    """A game that is gone."""

    deleted_id: Id
    """The id that it had."""


async def _delete(call: Call, request: DeleteSession) -> Deletion:
    access = await call.open()
    access.require_gm(name_of(DeleteSession))
    call.require_match(access)
    if (count := len(access.record.campaign.parties)) > 1 and not request.whole_campaign:
        message = (
            f"This campaign has {count} parties. Give `wholeCampaign` to delete them all,"
            " or end this one with `disbandParty` in another's session."
        )
        raise Refusal(Code.INVALID_CHOICE, message, "wholeCampaign")
    expected = None if call.expected_revisions is None else access.record.snapshot.revision
    if await call.store.delete(access.record.id, expected) is Verdict.STALE:
        raise Refusal(
            Code.PRECONDITION_FAILED, "The game has just changed. Read the session again.", "If-Match"
        )
    return Deletion(deleted_id=call.session_id)


REPLACE_TOKEN = change(ReplaceToken, NewToken, _replace_token, takes_key=False)
DELETE_SESSION = Operation(
    Kind.CHANGE, DeleteSession, Deletion, _delete, path="/v1/sessions/{id}", method="DELETE"
)

OPERATIONS = (
    Operation(
        Kind.MAKE,
        CreateSession,
        NewSession,
        _create,
        path="/v1/sessions",
        status=201,
        takes_key=True,
        large=True,
    ),
    REPLACE_TOKEN,
    DELETE_SESSION,
)
