"""Asking for rolls and playing with them are one step to undo, however many requests they take.

Other actions may come in between. Their frames are then rewritten as if they had come before the asking, so that
undoing the step leaves them standing.
"""

from typing import Any, NamedTuple

from msgspec import structs

from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Party
from hexmarch.engine.pending import GiveRolls
from hexmarch.engine.rulings import RulingKind
from hexmarch.models import from_json, name_of
from hexmarch.sessions.access import Access
from hexmarch.sessions.frames import Frame, encode_frame, frame_name, read_frame
from hexmarch.sessions.journal import read_entry
from hexmarch.sessions.parts import PARTY
from hexmarch.sessions.record import party_prefix
from hexmarch.store.base import Store

_MOST_VERSIONS_IN_A_STEP = 200
"""An undo rewrites the journal entry of each."""


class OpenStep(NamedTuple):
    frame: Frame
    """It is to be extended, and stored as the last frame."""
    moved_frames: dict[str, bytes]
    """The blobs of the actions in between, each one place earlier."""


async def open_step(store: Store, access: Access) -> OpenStep | None:
    """The step that asked for the rolls which the game waits for, unless it can no longer be extended."""
    history = access.history
    between: list[Frame] = []
    for number in range(history.done, history.done - history.undoable, -1):
        frame = await read_frame(store, access, number)
        if not _leaves_rolls_to_give(await read_entry(store, access, frame.versions[-1])):
            between.insert(0, frame)
            continue
        reordered = _with_asking_last(access, frame, between) if between else [frame]
        if not reordered or len(frame.versions) >= _MOST_VERSIONS_IN_A_STEP:
            return None
        *moved, asking = reordered
        blobs = {frame_name(access, place): encode_frame(each) for place, each in enumerate(moved, number)}
        return OpenStep(asking, blobs)
    return None


def _leaves_rolls_to_give(entry: JournalEntry) -> bool:
    kinds = (RulingKind.ROLL_NEEDED, RulingKind.ROLL_GIVEN)
    return entry.action == name_of(GiveRolls) or any(ruling.kind in kinds for ruling in entry.rulings)


def _with_asking_last(access: Access, asking: Frame, between: list[Frame]) -> list[Frame] | None:
    """None if the asking played part of its action and the others changed the game, as they may rest on that part."""
    name, frames = party_prefix(access.party_number) + PARTY, [asking, *between]
    if any(name not in frame.parts for frame in frames):
        return None
    parties: list[Party[Any]] = [
        from_json(access.game.system.party_model, each.parts[name]) for each in frames
    ]
    before, *later = [party.replace(pending_action=None) for party in (*parties, access.game.party)]
    reordered = [*between, asking]
    if all(party == later[0] for party in later) and all(len(frame.parts) == 1 for frame in between):
        # Only the journal has changed since the asking, so every frame goes back to the same party.
        return [_holding(frame, name, asking.parts[name], asking.changes_made) for frame in reordered]
    if before == later[0] and len(asking.parts) == 1:
        # The asking played nothing, so the others stay as they are, but for what was pending.
        counts = [*(frame.changes_made for frame in between), access.record.changes_made]
        return [
            _holding(frame, name, party.to_json(), count)
            for frame, party, count in zip(reordered, later, counts, strict=True)
        ]
    return None


def _holding(frame: Frame, name: str, part: bytes, changes_made: int) -> Frame:
    return structs.replace(frame, parts=frame.parts | {name: part}, changes_made=changes_made)
