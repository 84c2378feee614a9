"""Exhaustion, hurts and the Long Rest."""

from collections.abc import Sequence

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.gm import health
from hexmarch.engine.members import Condition
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Modifier, RulingKind, Stop, check_of
from hexmarch.engine.wording import against, counted, listed, spoken
from hexmarch.systems.srd5.d20_tests import Edge, save_bonus
from hexmarch.systems.srd5.party import MOST_LEVELS, Srd5Member, Srd5Turn
from hexmarch.systems.srd5.vocabulary import Srd5Condition, Srd5RulingKind

_PLAIN = Edge()


def assess(turn: Srd5Turn, member: Srd5Member) -> None:
    """Brings a member's conditions up to date, and tells the table of a change."""
    rules = turn.rules.health
    member.hit_points = max(0, member.hit_points)
    member.thirst_levels = min(member.thirst_levels, member.exhaustion)
    member.hunger_levels = min(member.hunger_levels, member.exhaustion - member.thirst_levels)
    caused: tuple[str, ...] = (Srd5Condition.EXHAUSTED,) if member.exhaustion else ()
    rule: Rule = rules.exhaustion
    if member.exhaustion >= rules.exhaustion.fatal_level:
        caused = (Condition.DEAD,)
    elif not member.hit_points:
        caused, rule = (Condition.UNCONSCIOUS, *caused), rules.down
    if (conditions := member.with_recorded(caused)) != member.conditions:
        now = listed(map(spoken, conditions)) if conditions else "well again"
        member.conditions = conditions
        turn.rule(RulingKind.HEALTH, rule, f"{member.name} is {now}.", member=member)


def hurt(turn: Srd5Turn, member: Srd5Member, damage: int) -> None:
    member.change_hit_points(-min(damage, member.hit_points))
    turn.attribute_changes()
    assess(turn, member)


def exhaust(member: Srd5Member) -> str:
    """Adds a level, and gives the words for it. The caller makes the ruling, and then calls `assess`."""
    member.exhaustion = min(MOST_LEVELS, member.exhaustion + 1)
    return f"exhaustion rises to level {member.exhaustion}"


def save_or_tire(
    turn: Srd5Turn,
    member: Srd5Member,
    purpose: str,
    rule: Rule,
    dc: Sequence[Modifier],
    threat: str,
    edge: Edge = _PLAIN,
) -> bool:
    """A Constitution save against a level of exhaustion. Returns whether it was passed."""
    roll = turn.roll(purpose, edge.dice, member)
    check = check_of(roll, save_bonus(turn, member), dc)
    result = "bears it" if check.success else f"their {exhaust(member)}"
    text = f"{member.name} saves{edge.words} against {threat}, {against(check)}, and {result}."
    turn.rule(Srd5RulingKind.SAVE, rule, text, member=member, rolls=[roll], check=check)
    if not check.success:
        assess(turn, member)
        turn.stop_travel(Stop.EVENT)
    return check.success


def levels_that_rest_ends(member: Srd5Member) -> int:
    return max(0, member.exhaustion - member.hunger_levels - member.thirst_levels)


def long_rest(turn: Srd5Turn, member: Srd5Member) -> None:
    rules, gains = turn.rules.health, []
    heals = turn.runs(Subsystem.HEALTH)
    if not member.hit_points:
        if heals:
            member.hit_points = 1
            text = f"{member.name} regains 1 hit point in the night, too late for a Long Rest."
            turn.rule(RulingKind.REST, rules.down, text, member=member)
            assess(turn, member)
        return
    if heals:
        if healed := member.max_hit_points - member.hit_points:
            gains.append(f"regains {counted(healed, 'hit point')}")
        if member.ability_damage:
            gains.append("has their ability scores back")
        if levels := min(rules.long_rest.levels, levels_that_rest_ends(member)):
            gains.append(f"sheds {counted(levels, 'level')} of exhaustion")
        member.hit_points, member.ability_damage = member.max_hit_points, ()
        member.exhaustion -= levels
    if not member.spells_ready:
        member.spells_ready = True
        gains.append("regains their spells")
    if gains:
        text = f"After a Long Rest, {member.name} {listed(gains)}."
        turn.rule(RulingKind.REST, rules.long_rest, text, member=member)
        assess(turn, member)


class RecordHealth(health.RecordHealth):
    def treat(self, turn: Srd5Turn, member: Srd5Member) -> Sequence[str]:
        if not member.alive and Condition.DEAD not in self.remove:
            return ()
        if Srd5Condition.EXHAUSTED in self.remove:
            member.exhaustion = 0
        elif Condition.DEAD in self.remove:
            member.exhaustion = min(member.exhaustion, turn.rules.health.exhaustion.fatal_level - 1)
        return ()
