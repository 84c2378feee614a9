"""Undo and redo."""

from hexmarch.engine.actions import Request
from hexmarch.engine.referee import name_of
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.state import Role
from hexmarch.engine.turn import Turn
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.changes import change
from hexmarch.sessions.games import Draft, Games, next_record
from hexmarch.sessions.history import UNDO_DEPTH, frame_name, pack_frame, unpack_frame
from hexmarch.sessions.journal import JournalEntry, entry_name, read_entry
from hexmarch.sessions.pages import read_record, read_shelf
from hexmarch.sessions.record import Access
from hexmarch.sessions.views import Result, session_view
from hexmarch.sessions.visibility import known_rulings
from hexmarch.store.base import Snapshot


class Undo(Request):
    """Take back the last action, with all that it changed or revealed. The last 100 can be undone."""


class Redo(Request):
    """Restore the action that was last undone, exactly as it went. A new action ends that chance."""


async def _swap(games: Games, access: Access, request: Undo | Redo) -> Draft[Result]:
    before, undoing = access.record, isinstance(request, Undo)
    head, step, name = before.head, -1 if undoing else 1, name_of(type(request))
    if not (head.undoable if undoing else head.redoable):
        raise Refusal(Code.NOTHING_TO_DO, f"There is no action to {name}. The last {UNDO_DEPTH} are kept.")
    frame = frame_name(head.done if undoing else head.done + 1)
    (stored,) = await read_shelf(games.store, before.id, [frame])
    target, pages = unpack_frame(stored)
    original = await read_entry(games.store, before.id, target)
    restored = await read_record(
        games.store, before.id, Snapshot(b"", {**before.snapshot.pages, **pages}), before
    )

    turn = Turn(restored.game)
    text = f"The GM {'takes back' if undoing else 'restores'} the action of version {target} ({original.action})."
    hidden = not known_rulings(original.rulings, Role.PLAYER)
    turn.rule(RulingKind.UNDO if undoing else RulingKind.REDO, turn.rules.table.undo, text, secret=hidden)
    entry = JournalEntry(
        version=head.version + 1, action=name, by=access.role, rulings=tuple(turn.rulings), concerns=target
    )
    shelf = {
        frame: pack_frame(target, pages, before.snapshot.pages),
        entry_name(target): original.model_copy(update={"undone": undoing}).to_json(),
        entry_name(entry.version): entry.to_json(),
    }
    moved = {"done": head.done + step, "undoable": head.undoable + step, "redoable": head.redoable - step}
    record = next_record(
        before.id, before, head.model_copy(update={"version": entry.version, **moved}), restored.game, pages
    )
    return Draft(
        record, pages, shelf, Result(session=session_view(Access(record, access.role)), rulings=entry.rulings)
    )


OPERATIONS = (change(Undo, Result, _swap, {}), change(Redo, Result, _swap, {}))
