"""What a role may see. Every reply, journal page, stream, route and picture is made from what this gives."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from hexmarch.engine.game import Game
from hexmarch.engine.rulebook import Rulebook
from hexmarch.engine.ruleset import Origin
from hexmarch.engine.rulings import Ruling
from hexmarch.engine.state import Encounter, Role
from hexmarch.maps.chart import Chart
from hexmarch.maps.grid import Cell
from hexmarch.maps.player_world import PlayerWorld
from hexmarch.maps.shapes import Hex
from hexmarch.maps.world import World
from hexmarch.sessions.journal import JournalEntry
from hexmarch.sessions.record import Access

_open_worlds: WeakKeyDictionary[World, World] = WeakKeyDictionary()
_charted_worlds: WeakKeyDictionary[Chart, tuple[tuple[int, bool], World]] = WeakKeyDictionary()


def known_rulings(rulings: Iterable[Ruling], role: Role) -> tuple[Ruling, ...]:
    return tuple(rulings if role is Role.GM else [ruling for ruling in rulings if not ruling.secret])


def known_entry(entry: JournalEntry, role: Role) -> JournalEntry:
    if role is Role.GM:
        return entry
    if not (rulings := known_rulings(entry.rulings, role)):
        return JournalEntry(version=entry.version)
    return entry.model_copy(update={"rulings": () if entry.undone else rulings})


def known_encounter(encounter: Encounter | None, role: Role) -> Encounter | None:
    if encounter is None or role is Role.GM:
        return encounter
    return Encounter(
        kind=encounter.kind, name=encounter.name, number=encounter.number, surprised=encounter.surprised
    )


def known_rulebook(book: Rulebook, role: Role) -> Rulebook:
    """The rows of an event table that the GM wrote are as secret as a territory's."""
    if role is Role.GM:
        return book
    rules = (
        rule.model_copy(update={"data": {**rule.data, "rows": []}})
        if rule.origin is Origin.HOUSE and "rows" in rule.data
        else rule
        for rule in book.rules
    )
    return book.model_copy(update={"rules": tuple(rules)})


def known_true_position(access: Access) -> Cell | None:
    return access.game.state.position if access.role is Role.GM else None


def gm_fields(access: Access) -> dict[str, Any]:
    """The fields of a session that are null for players."""
    if (position := known_true_position(access)) is None:
        return {}
    head = access.record.head
    return {"true_position": Hex.at(position), "undoable": head.undoable, "redoable": head.redoable}


def known_world(access: Access) -> World:
    game = access.game
    world, chart = game.world, game.chart
    if access.role is Role.GM:
        return world
    # Each view is given a copy of its key, since a view that held the key itself would never be freed.
    fog = game.state.fog
    if not fog and not world.has_hidden_hexes:
        if world not in _open_worlds:
            _open_worlds[world] = PlayerWorld(copy(world), Chart(), fog=False)
        return _open_worlds[world]
    if chart not in _charted_worlds or _charted_worlds[chart][0] != (world.serial, fog):
        _charted_worlds[chart] = (world.serial, fog), PlayerWorld(world, copy(chart), fog=fog)
    return _charted_worlds[chart][1]


def known_game(access: Access) -> Game[Any, Any]:
    """The game to plan in: the known world, with a lost party where it reckons, and without the game's dice."""
    game = access.game
    state = game.state.working_copy()
    state.position, state.reckoned = state.believed_position, None
    state.pending_event = known_encounter(state.pending_event, access.role)
    state.occurrences = {}
    return replace(game, world=known_world(access), state=state, dice_key=b"")
