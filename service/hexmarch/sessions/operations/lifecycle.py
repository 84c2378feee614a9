"""Starting and deleting a game, and replacing its tokens."""

import secrets
from typing import Annotated, ClassVar

from pydantic import Field

from hexmarch.engine.actions import Request
from hexmarch.engine.gm import overrides
from hexmarch.engine.new_game import CreateSession, new_game
from hexmarch.engine.referee import name_of
from hexmarch.engine.state import Role
from hexmarch.engine.turn import Turn
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.changes import change
from hexmarch.sessions.games import Draft, Games, next_record
from hexmarch.sessions.journal import JournalEntry, entry_name
from hexmarch.sessions.large_input import LargeInput
from hexmarch.sessions.new_session import NewSession, PackedSession, draft_session, store_packed
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.record import Access
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.shapes import Id, Shape


def _new_session(setup: CreateSession) -> Draft[NewSession]:
    seed = secrets.token_urlsafe(24) if setup.seed is None else setup.seed
    turn = new_game(setup, seed)
    entry = JournalEntry(version=1, action=name_of(CreateSession), by=Role.GM, rulings=tuple(turn.rulings))
    draft = draft_session(turn.game, seed, entry)
    draft.reply.unused_rolls = tuple(turn.given.unused.values())
    return draft


def _new_large_session(setup: LargeInput[CreateSession]) -> PackedSession:
    return PackedSession.of(_new_session(setup.read()))


async def _create(call: Call, setup: CreateSession | LargeInput[CreateSession]) -> NewSession:
    if isinstance(setup, LargeInput):
        return await store_packed(call.games, await offload(_new_large_session, setup))
    return await call.games.create(_new_session(setup))


class ReplaceToken(Request):
    """Replace a token. The old one stops working at once, and its live connections end."""

    role: Role
    """Whose token."""
    token: Annotated[str, Field(pattern=r"^hx_[A-Za-z0-9_-]{43,200}$")] | None = None
    """A random token of your own making, so that a lost reply cannot lock you out. One is made if left out."""


class NewToken(Result):
    """A new token. Only its hash is kept, so store it now."""

    token: str
    """The token."""


async def _replace_token(_: Games, access: Access, request: ReplaceToken) -> Draft[NewToken]:
    before, token, turn = access.record, request.token or new_token(request.role), Turn(access.game)
    if token_hash(token) in before.head.token_hashes.values():
        raise Refusal(Code.INVALID_CHOICE, "This session already uses that token: make a new one.", "token")
    overrides.record(turn, f"replaces the {'GM' if request.role is Role.GM else 'player'} token", secret=True)
    version = before.head.version + 1
    entry = JournalEntry(
        version=version, action=name_of(ReplaceToken), by=access.role, rulings=tuple(turn.rulings)
    )
    hashes = {**before.head.token_hashes, request.role: token_hash(token)}
    pages: dict[str, bytes] = {}
    head = before.head.model_copy(update={"version": version, "token_hashes": hashes})
    record = next_record(before.id, before, head, before.game, pages)
    reply = NewToken(session=session_view(Access(record, access.role)), rulings=entry.rulings, token=token)
    return Draft(record, pages, {entry_name(version): entry.to_json()}, reply)


class DeleteSession(Shape):
    """Delete a game, with its map and its journal. This cannot be undone."""

    gm_only: ClassVar[bool] = True


class Deletion(Shape):
    """A game that is gone."""

    deleted_id: Id
    """The id that it had."""


async def _delete(call: Call, _: DeleteSession) -> Deletion:
    (await call.open()).require_gm(name_of(DeleteSession))
    await call.games.store.delete(call.session_id)
    return Deletion(deleted_id=call.session_id)


FIRST_GAME = {
    "ruleset": "spags",
    "members": [{"id": "ana", "name": "Ana", "survival": 6}, {"id": "bo", "name": "Bo", "survival": 3}],
}

REPLACE_TOKEN = change(ReplaceToken, NewToken, _replace_token, {"role": "PLAYER"}, takes_key=False)
DELETE_SESSION = Operation(
    Kind.CHANGE, DeleteSession, Deletion, _delete, path="/v1/sessions/{id}", method="DELETE"
)

OPERATIONS = (
    Operation(
        Kind.MAKE, CreateSession, NewSession, _create, FIRST_GAME, path="/v1/sessions", status=201, large=True
    ),
    REPLACE_TOKEN,
    DELETE_SESSION,
)
