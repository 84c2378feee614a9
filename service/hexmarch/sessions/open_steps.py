"""Asking for rolls and playing with them are one step to undo, however many requests they take."""

from hexmarch.engine.pending import GiveRolls
from hexmarch.engine.rulings import RulingKind
from hexmarch.models import name_of
from hexmarch.sessions.access import Access
from hexmarch.sessions.frames import Frame, read_frame
from hexmarch.sessions.journal import read_entry
from hexmarch.store.base import Store

_MOST_VERSIONS_IN_A_STEP = 200
"""An undo rewrites the journal entry of each."""


async def open_step(store: Store, access: Access) -> Frame | None:
    """The last step, if it is the one that asked for the rolls which the game waits for."""
    history = access.history
    if not access.game.party.pending_action or not history.undoable:
        return None
    frame = await read_frame(store, access, history.done)
    last = await read_entry(store, access, frame.versions[-1])
    asked = any(ruling.kind == RulingKind.ROLL_NEEDED for ruling in last.rulings)
    is_open = asked or last.action == name_of(GiveRolls)
    return frame if is_open and len(frame.versions) < _MOST_VERSIONS_IN_A_STEP else None
