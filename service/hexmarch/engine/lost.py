"""Being lost, for any system that picks it: the party's reckoning, its veering, and its finding the way again.

The system's party is a `StrayingParty`, and its rules have a `navigation` group with `lost` and `found`.
"""

from collections.abc import Iterator
from typing import Literal

from hexmarch.engine.dice import Purpose
from hexmarch.engine.found_sites import mark_found
from hexmarch.engine.party import M, Party, StoredCell
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import named
from hexmarch.maps.grid import Cell, label
from hexmarch.models import FrozenModel, Name

VEER_DICE = "1d2"


class Lost(FrozenModel):
    veer: Literal[-1, 1]
    """Each step goes this many hex sides clockwise of the one asked for."""
    noticed: bool = False
    finds: tuple[tuple[StoredCell, Name], ...] = ()
    """Sites that go on the map once the party knows where it has been."""


class StrayingParty(Party[M]):
    """Its system clears `course_set` and `navigation_rolled` at each dawn."""

    course_set: bool = False
    """Today's navigation roll has been made, or is not needed."""
    navigation_rolled: bool = False
    lost: Lost | None = None


def get_lost(turn: AnyTurn) -> None:
    party = turn.party
    if party.lost:
        return
    roll = turn.roll(Purpose.VEER, VEER_DICE)
    party.lost, party.reckoned = Lost(veer=-1 if roll.total == 1 else 1), party.position
    text = f"The party is lost: each step will veer one hex side to the {'left' if roll.total == 1 else 'right'}."
    turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, rolls=[roll], secret=True)


def side_taken(game: AnyGame, asked: Cell) -> int:
    """The side by which the party truly leaves its hex, when it makes for this one."""
    side = game.world.grid.side_towards(game.party.believed_position, asked)
    assert side is not None  # The path was checked, and is dropped when the party learns where it is.
    veer: int = game.party.lost.veer if game.party.lost else 0
    return (side + veer) % 6


def has_landmark(game: AnyGame) -> bool:
    return bool(game.world.has_way(game.party.position) or game.place.settlement or game.place.oasis)


def stray(turn: AnyTurn, asked: Cell) -> None:
    """Follows a lost party's step, and tells the GM where it has truly led. A landmark there ends its being lost."""
    turn.party.reckoned = asked
    text = f"In truth the party has entered {named(turn.party.position, turn.place)}."
    turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, at=turn.party.position, secret=True)
    if has_landmark(turn):
        find_way(turn)


def notice_being_lost(turn: AnyTurn) -> None:
    if (lost := turn.party.lost) and not lost.noticed:
        turn.party.lost = lost.replace(noticed=True)
        text = f"The party is lost. It reckons that it is at {label(turn.party.believed_position)}."
        turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, at=turn.party.believed_position)
        turn.stop_travel(Stop.LOST)


def find_way(turn: AnyTurn) -> None:
    if not turn.party.lost:
        return
    end_being_lost(turn)
    text = f"The party finds its bearings: it is at {named(turn.party.position, turn.place)}."
    turn.rule(RulingKind.FOUND, turn.rules.navigation.found, text, at=turn.party.position)
    turn.look_around()
    if turn.path is not None:
        turn.path = ()
        turn.stop(Stop.FOUND)


def end_being_lost(turn: AnyTurn) -> None:
    """With no ruling, as when the GM places the party."""
    lost, turn.party.lost, turn.party.reckoned = turn.party.lost, None, None
    mark_found(turn, lost.finds if lost else ())


def trust_reckoning(turn: AnyTurn, *, still_lost: bool) -> None:
    """For the planner's hook of this name."""
    party = turn.party
    if party.lost or party.reckoned:
        party.position = party.believed_position
        party.lost = party.reckoned = None
        if still_lost:
            get_lost(turn)


def misfits(game: AnyGame) -> Iterator[str]:
    """For the system's hook of this name."""
    if (game.party.lost is None) != (game.party.reckoned is None):
        yield "A party's `lost` and `reckoned` go together."
