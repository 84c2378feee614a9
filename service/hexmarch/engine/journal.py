"""What the journal holds for each version of a session."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.party import Role
from hexmarch.engine.rulings import Ruling
from hexmarch.models import FrozenModel, Id, Key, Name

Timestamp = Annotated[
    str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,6})?Z$")
]


class JournalEntry(FrozenModel):
    """One action. For an action hidden from them, players get only its version."""

    version: int
    """The version of the session that the action made."""
    time: Timestamp | None = None
    """When it was made, in UTC, such as `2026-03-01T19:30:05.250Z`. Null in an entry stored without one."""
    action: Key | None = None
    """The name of the operation."""
    by: Role | None = None
    """Who asked for it."""
    seat: Id | None = None
    """The id of the seat that asked for it, if one did."""
    seat_name: Name | None = None
    """That seat's name at the time."""
    rulings: tuple[Ruling, ...] = ()
    """What happened. Players get none from an action that has been undone."""
    undone: bool = False
    """Whether it has been undone."""
    concerns: int | None = None
    """For an undo or a redo, the version of the action that it took back or restored."""
    also_concerns: tuple[int, ...] = ()
    """The later versions that gave that action its rolls, and went with it."""
