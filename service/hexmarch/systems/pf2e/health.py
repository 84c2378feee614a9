"""Members' hurts, fatigue and rest."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import Roll
from hexmarch.engine.gm import health as shared
from hexmarch.engine.members import Condition, ability_modifier
from hexmarch.engine.resting import finish_rest
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import counted, listed, spoken
from hexmarch.systems.pf2e.party import Pf2eMember, Pf2eTurn, Weariness
from hexmarch.systems.pf2e.vocabulary import Pf2eCondition, Pf2ePurpose

_MOST_DAMAGE_ROLLS = 24


def assess(turn: Pf2eTurn, member: Pf2eMember, cause: Rule | None = None, why: str = "") -> None:
    """Brings a member's conditions up to date, and tells the table of a change."""
    member.hit_points = max(0, member.hit_points)
    member.perished = member.perished and not member.hit_points
    caused = {Condition.UNCONSCIOUS: not member.hit_points, Pf2eCondition.FATIGUED: bool(member.weariness)}
    conditions = member.with_recorded(
        (Condition.DEAD,) if member.perished else tuple(each for each, holds in caused.items() if holds)
    )
    before, member.conditions = member.conditions, conditions
    gained = [each for each in conditions if each not in before]
    ended = [each for each in before if each not in conditions and member.alive]
    if not gained and not ended:
        return
    rules, tires = turn.rules.health, Pf2eCondition.FATIGUED in gained
    text = (
        f"{member.name} is {listed([*map(spoken, gained), *(f'no longer {spoken(each)}' for each in ended)])}"
    )
    text += f"{why}: {rules.fatigued.penalty:+} to AC and saves." if tires else "."
    rule = rules.fatigued if {*gained, *ended} == {Pf2eCondition.FATIGUED} else rules.down
    turn.rule(RulingKind.HEALTH, cause or rule, text, also=[rule] if cause else [], member=member)


def tire(turn: Pf2eTurn, member: Pf2eMember, weariness: Weariness, cause: Rule, why: str) -> None:
    if turn.runs(Subsystem.HEALTH) and weariness not in member.weariness:
        member.weariness = (*member.weariness, weariness)
        assess(turn, member, cause, f" {why}")


def refresh(turn: Pf2eTurn, member: Pf2eMember, *ended: Weariness) -> None:
    if member.weariness:
        member.weariness = tuple(each for each in member.weariness if each not in ended)
        assess(turn, member)


def roll_damage(turn: Pf2eTurn, member: Pf2eMember, dice: str, times: int) -> tuple[int, list[Roll]]:
    """It ends when the member would fall. Past a day's worth of rolls, their average stands for the rest."""
    rolls, total = [], 0
    for _ in range(min(times, _MOST_DAMAGE_ROLLS)):
        rolls.append(turn.roll(Pf2ePurpose.DAMAGE, dice, member))
        if (total := total + rolls[-1].total) >= member.hit_points:
            return total, rolls
    return total * times // len(rolls), rolls


def wound(member: Pf2eMember, damage: int) -> int:
    """Returns the hit points lost."""
    member.change_hit_points(-(lost := min(damage, member.hit_points)))
    return lost


def rest(turn: Pf2eTurn, member: Pf2eMember, *, whole_day: bool) -> None:
    rule, gains = turn.rules.health.rest, []
    rate = max(rule.least_modifier, ability_modifier(member.constitution))
    healed = min(member.level * rate, member.max_hit_points - member.starved - member.hit_points)
    if healed > 0 and turn.runs(Subsystem.HEALTH):
        member.change_hit_points(healed)
        gains.append(counted(healed, "hit point"))
    if finish_rest(turn, rule, member, gains):
        assess(turn, member)
    refresh(turn, member, "toil")
    if whole_day:
        member.overmarched = False
        refresh(turn, member, "march")


class RecordHealth(shared.RecordHealth):
    def relieve(self, member: Pf2eMember, condition: str) -> None:
        super().relieve(member, condition)
        if condition == Pf2eCondition.FATIGUED:
            member.weariness, member.overmarched, member.days_marched = (), False, 0
