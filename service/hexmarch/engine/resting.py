"""The end of a member's rest, in a system where that restores their spells."""

from typing import Any

from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed


def finish_rest(turn: AnyTurn, rule: Rule, member: Any, gains: list[str]) -> bool:
    """`gains` are the words for what the system has restored. Returns whether the rest gave anything."""
    if not member.spells_ready:
        member.spells_ready = True
        gains = [*gains, "their spells"]
    if gains:
        turn.rule(RulingKind.REST, rule, f"{member.name} rests, and regains {listed(gains)}.", member=member)
    return bool(gains)
