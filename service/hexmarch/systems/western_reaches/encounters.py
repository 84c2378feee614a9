"""Steps 6 and 8: the checks for random encounters, on the road and at rest."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import Purpose
from hexmarch.engine.encounters import meet
from hexmarch.engine.party import Encounter
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.tables import encounters_here
from hexmarch.systems.western_reaches import day
from hexmarch.systems.western_reaches.party import ReachesTurn
from hexmarch.systems.western_reaches.rule_schema import Checks


def check_the_road(turn: ReachesTurn) -> None:
    """Makes the checks that are due for the movement spent so far. Any that an Encounter holds up are made later."""
    party, rules = turn.party, turn.rules.encounters
    rule, points = rules.travelling, day.days_movement(turn)
    while (
        party.pending_event is None
        and party.travelling_checks < rule.checks
        and party.spent * rule.checks > party.travelling_checks * points
    ):
        party.travelling_checks += 1
        _check(turn, rule, rule.pushing if party.pushing else rule.chance, rules.timing, travelled=True)


def check_the_night(turn: ReachesTurn) -> None:
    party, rule = turn.party, turn.rules.encounters.resting
    while party.pending_event is None and party.resting_checks < rule.checks:
        party.resting_checks += 1
        _check(turn, rule, rule.chance, travelled=False)


def _check(turn: ReachesTurn, rule: Checks, chance: int, *also: Rule, travelled: bool) -> None:
    rules = turn.rules.encounters
    if not turn.runs(Subsystem.EVENTS) or rules.safe.covers(turn.place):
        return
    roll = turn.roll(Purpose.EVENT, f"1d{rule.sides}")
    happens = roll.total <= chance
    turn.rule(
        RulingKind.EVENT_CHECK,
        rule,
        f"{'Travelling' if travelled else 'Resting'} check, {roll.total} against {chance} in {rule.sides}:"
        f" {'an' if happens else 'no'} encounter.",
        also=[rules.checks, *also],
        rolls=[roll],
        outcome=Outcome(total=roll.total, result="encounter" if happens else "nothing"),
        secret=True,
    )
    if happens:
        _roll_encounter(turn, travelled=travelled)


def _roll_encounter(turn: ReachesTurn, *, travelled: bool) -> None:
    table = turn.rules.encounters.table
    rows = encounters_here(turn, table.rows, night=turn.party.night, travelled=travelled)
    if not rows:
        text = "No row of the encounter table fits this place and hour, so nobody is met."
        turn.rule(RulingKind.EVENT_CHECK, table, text, secret=True)
        return
    entry, entry_roll = turn.pick(Purpose.EVENT_ENTRY, ((row, row.weight) for row in rows))
    number = turn.roll(Purpose.NUMBER, f"1d{entry.number}")
    text = f"The encounter table: {entry.name}, {number.total} in number."
    turn.rule(RulingKind.EVENT_CHECK, table, text, rolls=[entry_roll, number], secret=True)
    turn.party.reacted = False
    meet(
        turn, Encounter(kind=entry.kind, name=entry.name, number=number.total, metadata=entry.metadata), table
    )
