"""Steps 6 and 8: the checks for random encounters, on the road and at rest."""

from hexmarch.engine.encounter_checks import check_for_encounter
from hexmarch.engine.encounter_rolls import roll_encounter
from hexmarch.engine.encounters import meet
from hexmarch.engine.ruleset import Rule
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
    if check_for_encounter(
        turn, rule, rules.safe, chance, rule.sides, rules.checks, *also, travelled=travelled
    ):
        _roll_encounter(turn, travelled=travelled)


def _roll_encounter(turn: ReachesTurn, *, travelled: bool) -> None:
    table = turn.rules.encounters.table
    if met := roll_encounter(turn, table, table.rows, night=turn.party.night, travelled=travelled):
        turn.party.reacted = False
        meet(turn, met, table)
