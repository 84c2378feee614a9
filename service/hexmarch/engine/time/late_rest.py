"""A rest that begins too late to end by dawn, in a system whose night is one period."""

from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import counted


def sleep_past_dawn(turn: AnyTurn, hours_awake: int) -> None:
    """Follows `dawn`. `hours_awake` is how much of the day before had gone when the party lay down."""
    rule = turn.rules.table.hours
    # A day that was spent to its last hour was ended by the clock, and not by a rest.
    if hours_awake < 24 and (late := hours_awake + rule.sleep - 24) > 0:
        for _ in range(late):
            turn.party.hours_aside += 1
            turn.system.spend_hour(turn)
        text = f"The party lay down late, and sleeps through the first {counted(late, 'hour')} of the day."
        turn.rule(RulingKind.REST, rule, text)
