"""Who finds the way, in any system."""

from collections.abc import Callable
from typing import Any

from hexmarch.engine.system import AnyTurn


def choose_navigator(turn: AnyTurn, chosen: str | None, skill: Callable[[Any], int]) -> Any:
    """The member named with the action, else the session's navigator, else the most skilled."""
    if chosen:
        return turn.able_member(chosen, "navigator")
    able = [member for member in turn.party.members if member.able]
    turn.require_someone("navigate")
    usual = next((member for member in able if member.id == turn.party.navigator), None)
    return usual or max(able, key=skill)
