"""Members' bonuses, saves and hurts, as Pathfinder has them."""

from collections.abc import Iterable

from hexmarch.engine.dice import D20, Roll
from hexmarch.engine.members import MOST_HIT_POINTS, Ability, Condition, ability_modifier
from hexmarch.engine.rulings import Check, Modifier, RulingKind, check_of, modifier
from hexmarch.engine.wording import against, listed, spoken
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn
from hexmarch.systems.spags.vocabulary import SpagsCondition, SpagsPurpose

_ABILITY_BEHIND = {
    "survival": Ability.WISDOM,
    "perception": Ability.WISDOM,
    "fortitude": Ability.CONSTITUTION,
    "constitution": Ability.CONSTITUTION,
    "reflex": Ability.DEXTERITY,
}


def bonus(game: SpagsGame, member: SpagsMember, trait: str) -> list[Modifier]:
    """What a member adds to a skill check, a save or a Constitution check."""
    rules, ability = game.rules.health, _ABILITY_BEHIND[trait]
    on_sheet = getattr(member, trait)
    parts = [modifier(trait.title(), ability_modifier(on_sheet) if trait == "constitution" else on_sheet)]
    if member.ability_damage and (
        lost := member.damage_to(ability) // rules.ability_damage.points_per_penalty
    ):
        parts.append(modifier(f"{ability.title()} damage", -lost, rules.ability_damage))
    if ability is Ability.DEXTERITY and SpagsCondition.FATIGUED in member.conditions:
        parts.append(modifier("fatigue", -(rules.fatigue.penalty // 2), rules.fatigue))
    return parts


def saving_throw(
    turn: SpagsTurn, purpose: SpagsPurpose, member: SpagsMember, save: str, dc: Iterable[Modifier]
) -> tuple[Roll, Check]:
    roll = turn.roll(purpose, D20, member)
    check = check_of(roll, bonus(turn, member, save), dc)
    if roll.total in (1, 20):
        check = check.replace(success=roll.total == 20)
    return roll, check


def describe_save(save: str, roll: Roll, check: Check) -> str:
    result = f"on a natural {roll.total}" if roll.total in (1, 20) else against(check)
    return f"{'passes' if check.success else 'fails'} a {save.title()} save, {result}"


def hurt(turn: SpagsTurn, member: SpagsMember, lethal: int = 0, nonlethal: int = 0) -> None:
    absorbed = max(0, min(nonlethal, member.max_hit_points - member.nonlethal))
    member.nonlethal = min(MOST_HIT_POINTS, member.nonlethal + absorbed)
    member.change_hit_points(-lethal - (nonlethal - absorbed))
    turn.attribute_changes()
    assess(turn, member)


def assess(turn: SpagsTurn, member: SpagsMember) -> None:
    """Brings a member's conditions up to date, and tells the table of a change."""
    member.deprivation = min(member.deprivation, member.nonlethal)
    conditions = member.with_recorded(_conditions(member))
    if conditions == member.conditions:
        return
    rules = turn.rules.health
    only_fatigue = set(conditions) ^ set(member.conditions) == {SpagsCondition.FATIGUED}
    now = (
        listed(map(spoken, conditions))
        if conditions
        else f"no longer {listed(map(spoken, member.conditions))}"
    )
    member.conditions = conditions
    turn.rule(
        RulingKind.HEALTH,
        rules.fatigue if only_fatigue else rules.nonlethal,
        f"{member.name} is {now}.",
        member=member,
    )


def _conditions(member: SpagsMember) -> tuple[str, ...]:
    drained = {lost.ability for lost in member.ability_damage if lost.points >= member.score(lost.ability)}
    if member.hit_points <= -member.constitution or Ability.CONSTITUTION in drained:
        return (Condition.DEAD,)
    tired = (SpagsCondition.FATIGUED,) if member.sleepless or member.deprivation else ()
    if drained or member.nonlethal > member.hit_points:
        return (*tired, Condition.UNCONSCIOUS)
    return (*tired, SpagsCondition.STAGGERED) if member.nonlethal == member.hit_points else tired
