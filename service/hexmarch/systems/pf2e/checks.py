"""Checks, with their four degrees of success."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from hexmarch.engine.dice import D20, Roll
from hexmarch.engine.members import ability_modifier
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Check, Modifier, Outcome, check_of, modifier
from hexmarch.engine.wording import against, spoken
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eTurn
from hexmarch.systems.pf2e.ruleset import Pf2eRules

_NATURAL_SHIFTS = {1: -1, 20: 1}


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


def degree_of(rules: Pf2eRules, total: int, dc: int, face: int = 0) -> Degree:
    """`face` is 0 for a total that was given bare."""
    margin = rules.checks.degrees.margin
    degree = (total > dc - margin) + (total >= dc) + (total >= dc + margin) + _NATURAL_SHIFTS.get(face, 0)
    return Degree(max(Degree.CRITICAL_FAILURE, min(Degree.CRITICAL_SUCCESS, degree)))


class Attempt(NamedTuple):
    member: Pf2eMember | None
    roll: Roll
    check: Check
    degree: Degree

    def __str__(self) -> str:
        natural = f" on a natural {self.roll.total}" if self.roll.total in _NATURAL_SHIFTS else ""
        return f"{against(self.check)}{natural}: a {spoken(self.degree.name)}"

    def tell(
        self, turn: Pf2eTurn, kind: str, rule: Rule, text: str, *also: Rule, secret: bool = False
    ) -> None:
        turn.rule(
            kind,
            rule,
            text,
            also=[*also, turn.rules.checks.degrees],
            member=self.member,
            rolls=[self.roll],
            check=self.check,
            outcome=Outcome(
                total=self.check.total, modifiers=self.check.modifiers, result=self.degree.name.lower()
            ),
            secret=secret,
        )


def attempt(
    turn: Pf2eTurn,
    purpose: str,
    member: Pf2eMember | None,
    modifiers: Iterable[Modifier],
    dc: Iterable[Modifier],
) -> Attempt:
    roll = turn.roll(purpose, D20, member)
    check = check_of(roll, modifiers, dc)
    degree = degree_of(turn.rules, check.total, check.dc, roll.total)
    return Attempt(member, roll, check.replace(success=degree >= Degree.SUCCESS), degree)


def skill(game: Pf2eGame, member: Pf2eMember, name: str) -> Modifier:
    """Only the skills of Intelligence can be missing from a sheet."""
    if (bonus := getattr(member, name)) is not None:
        return modifier(name.title(), bonus)
    untrained = game.rules.checks.untrained
    return modifier(f"{name.title()}, untrained", ability_modifier(member.intelligence), untrained)
