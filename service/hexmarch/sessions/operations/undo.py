"""Undo and redo."""

from hexmarch.capabilities.schemas import label_for
from hexmarch.engine.actions import Change
from hexmarch.engine.campaign import Game
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Role
from hexmarch.engine.presentation import Offer
from hexmarch.engine.referee import actions_of
from hexmarch.engine.reporter import report_difference
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame
from hexmarch.engine.turn import Turn
from hexmarch.engine.visibility import known_entry
from hexmarch.models import from_json, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.digests import noted_as_synced
from hexmarch.sessions.drafts import Draft, next_version
from hexmarch.sessions.frames import UNDO_DEPTH, frame_name, pack_frame, read_frame
from hexmarch.sessions.journal import entry_name, packed_entry, read_entry, stored_entries
from hexmarch.sessions.record import History
from hexmarch.sessions.shared_parts import restore
from hexmarch.sessions.synced_sheets import with_synced_sheets
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import Store


class Undo(Change):
    """Take back this party's last action, with all that it changed or revealed. The last 100 can be undone.

    It is refused, with the reason, if another party has since built on that action.
    """


class Redo(Change):
    """Restore the action that was last undone, exactly as it went. A new action ends that chance."""


def _label(game: AnyGame, entry: JournalEntry) -> str:
    name = entry.action or ""
    action = actions_of(game.system).get(name)
    offer = action.offer if action else Offer()
    return offer.title or offer.label or label_for(name)


async def _swap(store: Store, access: Access, request: Undo | Redo) -> Draft[Result]:
    before, undoing = access.history, isinstance(request, Undo)
    step, name = -1 if undoing else 1, name_of(type(request))
    if not (before.undoable if undoing else before.redoable):
        raise Refusal(Code.NOTHING_TO_DO, f"There is no action to {name}. The last {UNDO_DEPTH} are kept.")
    number = before.done if undoing else before.done + 1
    frame = await read_frame(store, access, number)
    target = frame.version
    original = await read_entry(store, access, target)
    restored, parts = await restore(store, access, frame.parts, frame.guard, undoing=undoing)
    campaign, sheets = with_synced_sheets(access, restored, frame)

    turn = Turn(Game(campaign, access.party_number))
    text = f"The GM {'takes back' if undoing else 'restores'} “{_label(turn, original)}”."
    hidden = known_entry(original, Role.PLAYER).action is None
    turn.rule(RulingKind.UNDO if undoing else RulingKind.REDO, turn.rules.table.undo, text, secret=hidden)
    report_difference(access.game, turn)
    history = History(
        version=before.version + 1,
        done=before.done + step,
        undoable=before.undoable + step,
        redoable=before.redoable - step,
    )
    entry = JournalEntry(
        version=history.version,
        action=name,
        by=access.role,
        rulings=tuple(turn.rulings),
        concerns=target,
        also_concerns=frame.later_versions,
    )
    blobs = {
        frame_name(access, number): pack_frame(
            access, target, parts | sheets, campaign, frame.later_versions
        ),
        entry_name(access.party_number, target): packed_entry(original.replace(undone=undoing)),
    }
    async for version, stored in stored_entries(store, access, frame.later_versions):
        later = from_json(JournalEntry, stored).replace(undone=undoing)
        blobs[entry_name(access.party_number, version)] = packed_entry(later)
    parts |= noted_as_synced(access.record, parts, sheets)
    write = next_version(access, history, entry, parts, blobs, campaign=campaign)
    return Draft(write, Result(session=session_view(access.to(write.record)), rulings=entry.rulings))


OPERATIONS = (change(Undo, Result, _swap), change(Redo, Result, _swap))
