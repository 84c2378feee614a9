"""One die that says whether anyone is met, for any system that picks it."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import Purpose
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.tables import SafePlaces


def check_for_encounter(
    turn: AnyTurn, rule: Rule, safe: SafePlaces, chance: int, sides: int, *also: Rule, travelled: bool
) -> bool:
    """Rolls in secret, unless the place is safe or the table runs events by hand. Low faces bring an encounter."""
    if not turn.runs(Subsystem.EVENTS) or safe.covers(turn.place):
        return False
    roll = turn.roll(Purpose.EVENT, f"1d{sides}")
    happens = roll.total <= chance
    turn.rule(
        RulingKind.EVENT_CHECK,
        rule,
        f"{'Travelling' if travelled else 'Resting'} check, {roll.total} against {chance} in {sides}:"
        f" {'an' if happens else 'no'} encounter.",
        also=also,
        rolls=[roll],
        outcome=Outcome(total=roll.total, result="encounter" if happens else "nothing"),
        secret=True,
    )
    return happens
