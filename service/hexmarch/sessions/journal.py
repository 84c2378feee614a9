"""One entry for each version of a game, kept on its shelf."""

from hexmarch.engine.rulings import Ruling
from hexmarch.engine.state import Role
from hexmarch.sessions.pages import read_shelf
from hexmarch.shapes import Answer, Key, Value
from hexmarch.store.base import Store


class JournalEntry(Answer, Value):
    """One action. For an action hidden from them, players get only its version."""

    version: int
    """The version of the session that the action made."""
    action: Key | None = None
    """The name of the operation."""
    by: Role | None = None
    """Who asked for it."""
    rulings: tuple[Ruling, ...] = ()
    """What happened. Players get none from an action that has been undone."""
    undone: bool = False
    """Whether it has been undone."""
    concerns: int | None = None
    """For an undo or a redo, the version of the action that it took back or restored."""


def entry_name(version: int) -> str:
    return f"entry:{version}"


async def read_entries(store: Store, game_id: str, versions: range) -> list[JournalEntry]:
    stored = await read_shelf(store, game_id, [entry_name(version) for version in versions])
    return [JournalEntry.model_validate_json(entry) for entry in stored]
