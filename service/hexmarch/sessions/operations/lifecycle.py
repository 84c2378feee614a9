"""Starting and deleting a game, and replacing its tokens."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from hexmarch.engine.actions import Request
from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.game import Game
from hexmarch.engine.gm import overrides
from hexmarch.engine.new_game import CreateSession, new_game
from hexmarch.engine.referee import name_of
from hexmarch.engine.state import Role
from hexmarch.engine.turn import Turn
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.changes import change
from hexmarch.sessions.games import Draft, Games, next_record
from hexmarch.sessions.journal import JournalEntry, entry_name
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.packing import pack_world
from hexmarch.sessions.pages import changed_pages, share
from hexmarch.sessions.record import Access, Head
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.shapes import Id, Shape


class NewSession(Result):
    """A new game, and the tokens that open it. Only their hashes are kept, so store them now."""

    gm_token: str
    """Sees everything, and can do everything."""
    player_token: str
    """Sees what the party knows, and can take the party's actions."""
    unused_rolls: tuple[GivenRoll, ...] = ()
    """The real dice that were given and not needed."""


async def found_session(
    games: Games, game: Game[Any, Any], seed: str, journal: Sequence[JournalEntry]
) -> NewSession:
    """Stores a game under a new id, with new tokens."""
    packed = pack_world(game.world.original or game.world)
    if game.world.original is None:
        game.world = share(packed, game.world)
    tokens = {role: new_token(role) for role in Role}
    hashes = {role: token_hash(token) for role, token in tokens.items()}
    head = Head(
        ruleset=game.system.key, seed=seed, map=packed.name, token_hashes=hashes, version=len(journal)
    )
    pages, shelf = changed_pages(None, game)
    shelf |= {
        packed.name: packed.content,
        **{entry_name(entry.version): entry.to_json() for entry in journal},
    }
    record = next_record(secrets.token_hex(12), None, head, game, pages)
    reply = NewSession(
        session=session_view(Access(record, Role.GM)),
        rulings=journal[-1].rulings,
        gm_token=tokens[Role.GM],
        player_token=tokens[Role.PLAYER],
    )
    return await games.create(Draft(record, pages, shelf, reply))


async def _create(call: Call, setup: CreateSession) -> NewSession:
    seed = secrets.token_urlsafe(24) if setup.seed is None else setup.seed
    turn = new_game(setup, seed)
    entry = JournalEntry(version=1, action=name_of(CreateSession), by=Role.GM, rulings=tuple(turn.rulings))
    reply = await found_session(call.games, turn.game, seed, [entry])
    reply.unused_rolls = tuple(turn.given.unused.values())
    return reply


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

OPERATIONS = (
    Operation(
        Kind.MAKE, CreateSession, NewSession, _create, FIRST_GAME, path="/v1/sessions", status=201, large=True
    ),
    change(ReplaceToken, NewToken, _replace_token, {"role": "PLAYER"}, takes_key=False),
    Operation(Kind.CHANGE, DeleteSession, Deletion, _delete, path="/v1/sessions/{id}", method="DELETE"),
)
