"""The rules' actions, as operations."""

from collections.abc import Mapping
from typing import Any

from hexmarch.engine import actions as does
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.gm import cartography, overrides, roster
from hexmarch.engine.referee import decide, name_of
from hexmarch.maps.shapes import Hex
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.changes import change
from hexmarch.sessions.games import Draft, Games, next_record
from hexmarch.sessions.history import UNDO_DEPTH, frame_name, pack_frame
from hexmarch.sessions.journal import JournalEntry, entry_name
from hexmarch.sessions.operations.planning import path_to
from hexmarch.sessions.pages import changed_pages
from hexmarch.sessions.record import Access, Record
from hexmarch.sessions.views import ActionResult, TravelResult, session_view
from hexmarch.sessions.visibility import known_rulings


async def _act(_: Games, access: Access, action: does.Action) -> Draft[Any]:
    before, role = access.record, access.role
    turn = decide(before.game, action, role)
    game, rulings = turn.game, tuple(turn.rulings)
    pages, shelf = changed_pages(before.game, game)
    if not rulings and _changes_nothing(before, pages):
        record, pages, shelf = before, {}, {}
    else:
        version, done = before.head.version + 1, before.head.done + 1
        shelf[frame_name(done)] = pack_frame(version, pages, before.snapshot.pages)
        entry = JournalEntry(version=version, action=name_of(type(action)), by=role, rulings=rulings)
        shelf[entry_name(version)] = entry.to_json()
        undoable = min(before.head.undoable + 1, UNDO_DEPTH)
        head = before.head.model_copy(
            update={"version": version, "done": done, "undoable": undoable, "redoable": 0}
        )
        record = next_record(before.id, before, head, game, pages)
    result: dict[str, Any] = {
        "session": session_view(Access(record, role)),
        "rulings": known_rulings(rulings, role),
        "stopped_because": turn.stopped,
        "needed_rolls": tuple(turn.needed_rolls),
        "unused_rolls": tuple(turn.given.unused.values()),
    }
    if isinstance(action, does.Travel):
        left = action.path if turn.path is None else map(Hex.at, turn.path)
        return Draft(record, pages, shelf, TravelResult(**result, remaining_path=tuple(left or ())))
    return Draft(record, pages, shelf, ActionResult(**result))


def _changes_nothing(before: Record, pages: Mapping[str, bytes]) -> bool:
    # The state is encoded again, because an earlier release may have stored the same one in other bytes.
    present = {**before.snapshot.pages, **changed_pages(before.game, before.game)[0]}
    return all(present.get(name, b"") == page for name, page in pages.items())


async def _travel(games: Games, access: Access, action: does.Travel) -> Draft[TravelResult]:
    if (action.path is None) == (action.to is None):
        raise Refusal(
            Code.INVALID_CHOICE,
            "Give one of `path` and `to`, not both." if action.to else "Give `path` or `to`.",
            "path",
        )
    if action.to:
        refuse_if_pending(access.game)
        path = tuple(map(Hex.at, await path_to(access, action.to, action)))
        action = action.model_copy(update={"path": path})
    return await _act(games, access, action)


_EAST = {"col": 3, "row": 7}
_EXAMPLES: dict[type[does.Action], dict[str, Any]] = {
    does.Navigate: {"navigator": "ana"},
    does.Forage: {"foragers": ["ana"], "rolls": [{"purpose": "FORAGE", "member": "ana", "faces": [14]}]},
    does.Camp: {},
    does.Wait: {},
    does.Search: {"searchers": ["ana"]},
    does.RollWeather: {},
    does.RecordDeed: {"kind": "GLORY", "amount": 2, "description": "Held the bridge"},
    does.SetFame: {"glory": 3},
    does.AdjustRenown: {"member": "ana", "reason": "major_triumph"},
    does.RollReaction: {"member": "ana", "recognised": True},
    does.Carouse: {"member": "ana", "gold": 100},
    does.PlaceQuest: {"name": "The lost bell", "hidden": True},
    does.ResolveEvent: {"outcome": "Driven off.", "damage": [{"member": "ana", "lethal": 2}]},
    overrides.SetPosition: {"position": _EAST},
    overrides.SetClock: {"day": 12, "period": 1},
    overrides.SetSeason: {"season": "FALL"},
    overrides.SetWeather: {"weather": "downpour"},
    overrides.SetSupplies: {"personDays": 12},
    overrides.SetOptions: {"fog": True},
    overrides.SetHouseRules: {"houseRules": {"forage": {"dc": {"terrain": {"desert": 25}}}}},
    overrides.WriteNote: {"text": "The ferryman is a spy.", "secret": True},
    roster.AddMember: {"member": {"id": "cy", "name": "Cy", "survival": 2}},
    roster.ChangeMember: {"member": "ana", "changes": {"survival": 7}},
    roster.RemoveMember: {"member": "bo"},
    cartography.EditMap: {"hexes": [{**_EAST, "terrain": "blight", "name": "The Scar"}]},
    cartography.Reveal: {"hexes": [_EAST]},
    cartography.Hide: {"hexes": [_EAST]},
}

OPERATIONS = (
    change(does.Travel, TravelResult, _travel, {"path": [_EAST]}),
    *(change(shape, ActionResult, _act, example) for shape, example in _EXAMPLES.items()),
)
