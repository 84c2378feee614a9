"""What the journal holds for each version of a session."""

from hexmarch.engine.party import Role
from hexmarch.engine.rulings import Ruling
from hexmarch.models import FrozenModel, Key


class JournalEntry(FrozenModel):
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
