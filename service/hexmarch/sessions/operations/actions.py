"""The rules' actions, as operations."""

from typing import Any

from hexmarch.engine.actions import Action, Travel
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.pending import GiveRolls, require_pending
from hexmarch.engine.referee import actions_of, decide_own, own_action
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.visibility import known_path, known_rulings
from hexmarch.maps.models import Hex
from hexmarch.models import name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.drafts import Draft, Write, next_version, no_write
from hexmarch.sessions.frames import UNDO_DEPTH, extend_frame, frame_name, pack_frame
from hexmarch.sessions.lockstep import lockstep
from hexmarch.sessions.open_steps import OpenStep, open_step
from hexmarch.sessions.operations.planning import path_to
from hexmarch.sessions.parts import encode_changes
from hexmarch.sessions.record import History
from hexmarch.sessions.views import ActionResult, TravelResult, session_view
from hexmarch.store.base import Store
from hexmarch.systems.registry import by_name, public_variant


def permitted(access: Access, request: Action) -> Action:
    """The request as the game's own system declares it, if the caller may make it."""
    action = own_action(access.game.system, request)
    if action.gm_only:
        access.require_gm(name_of(type(action)))
    return action


async def _act(store: Store, access: Access, request: Action) -> Draft[Any]:
    action = permitted(access, request)
    if isinstance(action, Travel):
        action = await with_path(access, action)
    large = action.is_large
    turn = await lockstep.run(decide_own, access.game, action, access.role, access.seat, in_thread=large)
    name, step = name_of(type(action)), await open_step(store, access) if turn.resumes else None
    write = await lockstep.run(written, access, name, turn, step, in_thread=large)
    return await lockstep.run(_drafted, access, action, turn, write, in_thread=large)


def _drafted(access: Access, action: Action, turn: AnyTurn, write: Write) -> Draft[Any]:
    result: dict[str, Any] = {
        "session": session_view(access.to(write.record)),
        "rulings": known_rulings(turn.rulings, access.role),
        "stopped_because": turn.stopped,
        "needed_rolls": tuple(turn.needed_rolls),
        "unused_rolls": tuple(turn.given.unused.values()),
    }
    if isinstance(action, Travel | GiveRolls):
        return Draft(write, TravelResult(**result, remaining_path=remaining_path(access, action, turn)))
    return Draft(write, ActionResult(**result))


def remaining_path(access: Access, action: Action, turn: AnyTurn) -> tuple[Hex, ...]:
    if isinstance(action, Travel):
        return (action.path or ()) if turn.path is None else tuple(map(Hex.at, turn.path))
    if isinstance(action, GiveRolls):
        asked = require_pending(access.game)
        cells = known_path(turn, access.role, asked.by, asked.path if turn.path is None else turn.path)
        return tuple(map(Hex.at, cells))
    return ()


def written(access: Access, action: str, turn: AnyTurn, step: OpenStep | None = None) -> Write:
    """The turn as the session's next version. It is one step to undo, or the end of the last `step`."""
    campaign, parts, blobs = encode_changes(access.record.campaign, turn.campaign)
    # The party is always among the parts, as a turn works on a copy of it.
    if not turn.rulings and len(parts) == 1 and turn.party == access.game.party:
        return no_write(access)
    before = access.history
    if step:
        history = before.replace(version=before.version + 1, redoable=0)
        frame = extend_frame(access, step.frame, history.version, parts, campaign)
        blobs |= step.moved_frames
    else:
        history = History(
            version=before.version + 1, done=before.done + 1, undoable=min(before.undoable + 1, UNDO_DEPTH)
        )
        frame = pack_frame(access, history.version, parts, campaign)
    blobs[frame_name(access, history.done)] = frame
    entry = JournalEntry(version=history.version, action=action, by=access.role, rulings=tuple(turn.rulings))
    return next_version(access, history, entry, parts, blobs, campaign=campaign)


async def with_path(access: Access, action: Travel) -> Travel:
    if (action.path is None) == (action.to is None):
        message = "Give one of `path` and `to`, not both." if action.to else "Give `path` or `to`."
        raise Refusal(Code.INVALID_CHOICE, message, "path")
    if action.to is None:
        return action
    refuse_if_pending(access.game)
    return action.replace(path=tuple(map(Hex.at, await path_to(access, action.to, action))))


PUBLIC_ACTIONS = {
    name_of(action): action
    for action in map(public_variant, by_name(lambda system: actions_of(system).values()))
}
OPERATIONS = tuple(
    change(action, TravelResult if issubclass(action, Travel | GiveRolls) else ActionResult, _act)
    for action in PUBLIC_ACTIONS.values()
)
