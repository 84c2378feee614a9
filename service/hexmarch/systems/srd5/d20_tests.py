"""Checks and saves: what is added to the die, and advantage."""

from collections.abc import Sequence
from typing import NamedTuple

from hexmarch.engine.dice import D20, KEEP_HIGHEST, KEEP_LOWEST
from hexmarch.engine.members import Ability, ability_modifier
from hexmarch.engine.rulings import Modifier, modifier
from hexmarch.systems.srd5.party import Srd5Game, Srd5Member
from hexmarch.systems.srd5.vocabulary import Pace, Skill

ADVANTAGE, DISADVANTAGE = f"2d20{KEEP_HIGHEST}", f"2d20{KEEP_LOWEST}"


class Edge(NamedTuple):
    """Advantage and disadvantage, which cancel however many sources each has."""

    advantage: bool = False
    disadvantage: bool = False

    @property
    def sign(self) -> int:
        return self.advantage - self.disadvantage

    @property
    def dice(self) -> str:
        return (DISADVANTAGE, D20, ADVANTAGE)[self.sign + 1]

    @property
    def words(self) -> str:
        return (" with disadvantage", "", " with advantage")[self.sign + 1]


def edge_on(game: Srd5Game, skill: Skill, pace: Pace | None) -> Edge:
    """A party that is not on the move has no pace."""
    row = game.rules.travel.pace.paces[pace] if pace else None
    blinded = skill is Skill.PERCEPTION and game.party.weather in game.rules.environment.downpour.weather
    return Edge(bool(row and skill in row.advantage), blinded or bool(row and skill in row.disadvantage))


def skill_bonus(game: Srd5Game, member: Srd5Member, skill: Skill) -> list[Modifier]:
    return [modifier(skill.title(), getattr(member, skill)), *_exhaustion(game, member)]


def save_bonus(game: Srd5Game, member: Srd5Member) -> list[Modifier]:
    bonus = member.constitution_save
    if bonus is None:
        bonus = ability_modifier(member.constitution - member.damage_to(Ability.CONSTITUTION))
    return [modifier("Constitution save", bonus), *_exhaustion(game, member)]


def _exhaustion(game: Srd5Game, member: Srd5Member) -> Sequence[Modifier]:
    rule = game.rules.health.exhaustion
    return [modifier("exhaustion", -rule.penalty * member.exhaustion, rule)] if member.exhaustion else ()
