"""When a check for an Encounter is due, and how the two sides find each other."""

from hexmarch.engine.dice import D20
from hexmarch.engine.encounter_checks import check_for_encounter
from hexmarch.engine.encounter_rolls import roll_encounter
from hexmarch.engine.encounters import meet
from hexmarch.engine.rulings import RulingKind, check_of, modifier
from hexmarch.engine.wording import against
from hexmarch.maps.models import EncounterKind
from hexmarch.systems.srd5.d20_tests import edge_on
from hexmarch.systems.srd5.movement import HOUR
from hexmarch.systems.srd5.party import Encounter, Srd5Game, Srd5Turn
from hexmarch.systems.srd5.ruleset import Srd5Rules
from hexmarch.systems.srd5.vocabulary import Skill, Srd5Purpose

_STALKERS = (EncounterKind.MONSTER, EncounterKind.ENEMY)
_FEET_A_PIP = 10


def checks_in(rules: Srd5Rules, seconds: int) -> int:
    """How many checks this much of a day's travel calls for. Each falls as its stretch of hours begins."""
    return -(-seconds // (rules.encounters.checks.every_hours * HOUR))


def check_is_due(game: Srd5Game) -> bool:
    return game.party.checks_made < checks_in(game.rules, game.party.spent)


def check_on_the_move(turn: Srd5Turn) -> None:
    """Any check that an Encounter holds up is made when travel goes on."""
    while turn.party.pending_event is None and check_is_due(turn):
        turn.party.checks_made += 1
        _check(turn, travelled=True)


def check_the_night(turn: Srd5Turn) -> None:
    if not turn.party.night_checked:
        turn.party.night_checked = True
        _check(turn, travelled=False)


def _check(turn: Srd5Turn, *, travelled: bool) -> None:
    party, rules = turn.party, turn.rules.encounters
    chance = rules.checks.chance_by_danger[turn.world.danger_at(party.position)]
    if not check_for_encounter(
        turn, rules.checks, rules.safe, chance, rules.checks.sides, travelled=travelled
    ):
        return
    if met := roll_encounter(turn, rules.table, rules.table.rows, night=party.night, travelled=travelled):
        surprised = met.kind in _STALKERS and _is_surprised(turn, travelled=travelled)
        whole = Encounter(**{**met.as_dict(), "surprised": surprised}, feet_away=_distance(turn))
        meet(turn, whole, rules.table, *([rules.surprise] if surprised else []))


def _distance(turn: Srd5Turn) -> int:
    roll = turn.roll(Srd5Purpose.DISTANCE, turn.rules.ground(turn.place.terrain).distance)
    text = f"They are {roll.total * _FEET_A_PIP} feet away."
    turn.rule(RulingKind.EVENT_CHECK, turn.rules.terrain.table, text, rolls=[roll], secret=True)
    return roll.total * _FEET_A_PIP


def _is_surprised(turn: Srd5Turn, *, travelled: bool) -> bool:
    party, rule = turn.party, turn.rules.encounters.surprise
    if not party.anyone_able:
        return True
    dc = [
        modifier("passive Perception", rule.passive, rule),
        modifier("Perception", max(member.perception for member in party.members if member.able)),
    ]
    if sign := edge_on(turn, Skill.PERCEPTION, party.fastest_pace if travelled else None).sign:
        dc.append(modifier("advantage" if sign > 0 else "disadvantage", sign * rule.edge, rule))
    roll = turn.roll(Srd5Purpose.STEALTH, D20)
    check = check_of(roll, [modifier("Stealth", rule.stealth, rule)], dc)
    text = f"Their Stealth is {against(check)}: they are {'not seen in time' if check.success else 'seen'}."
    turn.rule(RulingKind.EVENT_CHECK, rule, text, rolls=[roll], check=check, secret=True)
    return check.success
