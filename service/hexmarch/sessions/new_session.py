"""Stores a game under a new id, with new tokens."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.game import Game
from hexmarch.engine.state import Role
from hexmarch.sessions.games import Draft, Games, next_record
from hexmarch.sessions.journal import JournalEntry, entry_name
from hexmarch.sessions.packing import pack_world
from hexmarch.sessions.pages import changed_pages, share
from hexmarch.sessions.record import Access, Head
from hexmarch.sessions.tokens import new_token, token_hash
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import BATCH_BYTES, BATCH_VALUES, NO_GAME, Commit, Outage, Snapshot


class NewSession(Result):
    """A new game, and the tokens that open it. Only their hashes are kept, so store them now."""

    gm_token: str
    """Sees everything, and can do everything."""
    player_token: str
    """Sees what the party knows, and can take the party's actions."""
    unused_rolls: tuple[GivenRoll, ...] = ()
    """The real dice that were given and not needed."""


def draft_session(game: Game[Any, Any], seed: str, entry: JournalEntry) -> Draft[NewSession]:
    """`entry` is the last of the game's journal."""
    packed = pack_world(game.world.original or game.world)
    if game.world.original is None:
        game.world = share(packed, game.world)
    tokens = {role: new_token(role) for role in Role}
    hashes = {role: token_hash(token) for role, token in tokens.items()}
    head = Head(
        ruleset=game.system.key, seed=seed, map=packed.name, token_hashes=hashes, version=entry.version
    )
    pages, shelf = changed_pages(None, game)
    shelf |= {packed.name: packed.content, entry_name(entry.version): entry.to_json()}
    record = next_record(secrets.token_hex(12), None, head, game, pages)
    reply = NewSession(
        session=session_view(Access(record, Role.GM)),
        rulings=entry.rulings,
        gm_token=tokens[Role.GM],
        player_token=tokens[Role.PLAYER],
    )
    return Draft(record, pages, shelf, reply)


@dataclass(frozen=True)
class PackedSession:
    """A new session's draft without the live game, so that it passes cheaply between processes."""

    snapshot: Snapshot
    shelf: Mapping[str, bytes]
    reply: NewSession

    @classmethod
    def of(cls, draft: Draft[NewSession]) -> "PackedSession":
        draft.reply.session.access = None
        return cls(draft.record.snapshot, draft.shelf, draft.reply)


async def store_packed(
    games: Games, packed: PackedSession, more: Iterable[tuple[str, bytes]] = ()
) -> NewSession:
    """`more` is the rest of its shelf, of any size. Nobody can see the game until all of it is there."""
    reply, stamp = packed.reply, packed.snapshot.stamp
    game_id, size = reply.session.id, 0
    batch: dict[str, bytes] = {}
    for name, value in chain(more, packed.shelf.items()):
        if len(batch) == BATCH_VALUES or size + len(value) > BATCH_BYTES:
            await games.store.stage(game_id, batch)
            batch, size = {}, 0
        batch[name] = value
        size += len(value)
    await games.store.commit(
        game_id, Commit(NO_GAME, stamp, packed.snapshot.pages, batch, stamp.hex(), stamp)
    )
    # The game exists now, so its tokens must be handed over whatever becomes of the store.
    with suppress(Outage):
        reply.session.access = Access(await games.load(game_id), Role.GM)
    return reply
