"""Members' modifiers, hurts and rest."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.members import Ability, Condition, ability_modifier
from hexmarch.engine.resting import finish_rest
from hexmarch.engine.rulings import Modifier, RulingKind, modifier
from hexmarch.engine.wording import counted, listed, spoken
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesTurn


def bonus(game: ReachesGame, member: ReachesMember, ability: Ability) -> Modifier:
    limits = game.rules.health.modifiers
    value = ability_modifier(member.score(ability) - member.damage_to(ability))
    return modifier(ability.title(), max(limits.least, min(limits.most, value)))


def hurt(turn: ReachesTurn, member: ReachesMember, damage: int) -> None:
    member.change_hit_points(-min(damage, member.hit_points))
    turn.attribute_changes()
    assess(turn, member)


def assess(turn: ReachesTurn, member: ReachesMember) -> None:
    """Brings a member's conditions up to date, and tells the table of a change."""
    member.hit_points = max(0, member.hit_points)
    drained = {ability for ability in Ability if member.damage_to(ability) >= member.score(ability)}
    conditions: tuple[str, ...] = ()
    if Ability.CONSTITUTION in drained:
        conditions = (Condition.DEAD,)
    elif drained or not member.hit_points:
        conditions = (Condition.UNCONSCIOUS,)
    conditions = member.with_recorded(conditions)
    if conditions != member.conditions:
        member.conditions = conditions
        now = listed(map(spoken, conditions)) if conditions else "up again"
        turn.rule(RulingKind.HEALTH, turn.rules.health.down, f"{member.name} is {now}.", member=member)


def rest(turn: ReachesTurn, member: ReachesMember) -> None:
    rule, before = turn.rules.health.rest, member.hit_points
    heals = turn.runs(Subsystem.HEALTH)
    member.change_hit_points(_share(member.max_hit_points, rule.hit_points) if heals else 0)
    gains = [counted(member.hit_points - before, "hit point")] if member.hit_points > before else []
    for damage in member.ability_damage if heals else ():
        if points := _share(damage.points, rule.ability_damage):
            member.change_damage(damage.ability, -points)
            gains.append(f"{points} {damage.ability.title()}")
    if finish_rest(turn, rule, member, gains):
        assess(turn, member)


def _share(whole: int, percent: int) -> int:
    return (whole * percent + 99) // 100
