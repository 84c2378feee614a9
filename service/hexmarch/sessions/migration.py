"""Format 1 as format 2. Only this module knows the old layout.

A stored game is migrated in memory when it is loaded, and the result is written by its next change, in that change's
own atomic commit. So there is no half-way state for a kill to leave. Undo frames are migrated when they are used.
Journal entries, maps and rulesets are the same in both formats.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from msgspec import convert

from hexmarch.maps.edits import Patch, Removed
from hexmarch.maps.ids import with_chain_ids, with_site_ids
from hexmarch.maps.models import Map, Place
from hexmarch.maps.world import World
from hexmarch.models import JsonObject, from_json
from hexmarch.sessions.map_parts import is_map_edit, patch_parts
from hexmarch.sessions.parts import HEAD, HISTORY, OPTIONS, PARTY, TOKENS
from hexmarch.sessions.record import Head, History, PartyTokens

_STATE, _EDITS = "state", "changes"
_OPTIONS = ("season", "skip", "fog", "realDice")
_RENAMED = {
    "owed": "pendingAction",
    "era": "clockResets",
    "occurrences": "rollCounts",
    "footing": "movement",
    "vigil": "pausedWait",
}
_FOREIGN_FIELDS = {
    "spags": ("renown", "renownBonus", "standing"),
    "western_reaches": ("nonlethal", "diseases", "disposition", "recognised", "alert"),
}
"""Each system's members and encounters also had the other's fields, which were always empty."""


def migrated_parts(parts: Mapping[str, bytes], original: World) -> dict[str, bytes]:
    """The parts to write over a game's. `original` is the map that it began with."""
    old = orjson.loads(parts[HEAD])
    hashes = old["tokenHashes"]
    head = Head(ruleset=old["ruleset"], seed=old["seed"], map=old["map"], gm_token_hash=hashes["GM"])
    history = History(**{name: old[name] for name in ("version", "done", "undoable", "redoable")})
    return {
        HEAD: head.to_json(),
        HISTORY: history.to_json(),
        TOKENS: PartyTokens(player=hashes["PLAYER"]).to_json(),
        **_state_parts(parts[_STATE], head.ruleset),
        **_edit_parts(parts.get(_EDITS), original),
        **{name: b"" for name in (_STATE, _EDITS) if name in parts},
    }


def is_old_frame(frame: bytes) -> bool:
    return frame[:1].isdigit()


def migrated_frame(
    frame: bytes, ruleset: str, original: World, present: Mapping[str, bytes]
) -> tuple[int, dict[str, bytes]]:
    """The version of the frame's action, and the parts to write over the `present` ones."""
    version, *lines = frame.split(b"\n")
    parts = {name.decode(): part for name, part in zip(lines[::2], lines[1::2], strict=True)}
    parts |= _state_parts(parts.pop(_STATE), ruleset)
    if _EDITS in parts:
        # The old part held every edit, so any that it lacks is undone.
        parts |= dict.fromkeys(filter(is_map_edit, present), b"") | _edit_parts(parts.pop(_EDITS), original)
    return int(version), parts


def migrated_export(file: JsonObject) -> JsonObject:
    """It is checked afterwards, so whatever is amiss is carried over as it is."""
    state = file.get(_STATE)
    options, party = _split(state, file.get("ruleset")) if isinstance(state, dict) else ({}, state)
    return {**file, "options": options, "weather": [], "state": party}


def _state_parts(state: bytes, ruleset: str) -> dict[str, bytes]:
    options, party = _split(orjson.loads(state), ruleset)
    return {OPTIONS: orjson.dumps(options), PARTY: orjson.dumps(party)}


def _split(state: JsonObject, ruleset: object) -> tuple[JsonObject, JsonObject]:
    """One state held both the campaign's options and its only party."""
    options = {name: state[name] for name in _OPTIONS if name in state}
    party = {_RENAMED.get(name, name): value for name, value in state.items() if name not in _OPTIONS}
    foreign = _FOREIGN_FIELDS.get(str(ruleset), ())
    if isinstance(members := party.get("members"), list):
        party["members"] = [_without_empty(member, foreign) for member in members]
    if encounter := party.get("pendingEvent"):
        party["pendingEvent"] = _without_empty(encounter, foreign)
    if isinstance(camp := party.get("camp"), dict) and camp.get("spent"):
        party |= {"periodsEncamped": camp["spent"], "campSaveDue": True}
        for member in party["members"] if isinstance(members, list) else ():
            if isinstance(member, dict) and member.get("restedToday"):
                member["healedOnCampDay"] = 1
    return options, party


def _without_empty(fields: Any, names: Sequence[str]) -> Any:
    if not isinstance(fields, dict):
        return fields
    return {name: value for name, value in fields.items() if value or name not in names}


def _edit_parts(edits: bytes | None, original: World) -> dict[str, bytes]:
    """The old part held the edited hexes, and the whole list of ways, rivers or territories if any was edited."""
    if not edits:
        return {}
    given = {name: value for name, value in orjson.loads(edits).items() if value is not None}
    edited = from_json(Map, orjson.dumps(given))
    edited = edited.replace(ways=with_chain_ids(edited.ways), rivers=with_chain_ids(edited.rivers))
    lists = {
        "ways": original.ways,
        "rivers": original.rivers,
        "territories": tuple(original.territories.values()),
    }
    patches = {
        name: _list_patch(items, getattr(edited, name)) for name, items in lists.items() if name in given
    }
    places = {
        hex_.cell: with_site_ids(hex_.cell, convert(hex_.to_plain(), Place), original.places.get(hex_.cell))
        for hex_ in edited.hexes
    }
    return patch_parts(Patch(places, **patches))


def _list_patch(before: Sequence[Any], after: Sequence[Any]) -> dict[int, Any]:
    patch: dict[int, Any] = dict.fromkeys(range(len(after), len(before)), Removed.REMOVED)
    return patch | {
        number: item for number, item in enumerate(after) if before[number : number + 1] != (item,)
    }
