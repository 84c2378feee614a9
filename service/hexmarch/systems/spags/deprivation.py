"""Thirst and hunger."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D20
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, check_of, modifier
from hexmarch.engine.wording import against, spoken
from hexmarch.systems.spags import health, oases, supplies
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsTurn
from hexmarch.systems.spags.rule_schema.survival import Deprivation
from hexmarch.systems.spags.vocabulary import SpagsPurpose, SpagsRulingKind


def count_period(turn: SpagsTurn) -> None:
    if not turn.runs(Subsystem.SUPPLIES):
        return
    supplies.feed_the_starving(turn)
    hours, grace = turn.rules.clock.day.hours_each, turn.rules.health.thirst.grace_hours
    for member in turn.party.members:
        if not member.fed_today and member.alive:
            member.hours_unfed += hours
            hours_dry = member.hours_unfed - member.hours_unfed_at_last_drink
            if member.days_unfed and hours_dry >= grace + member.constitution and not turn.place.oasis:
                _check_thirst(turn, member)
    oases.drink(turn)


def _check_thirst(turn: SpagsTurn, member: SpagsMember) -> None:
    if not turn.runs(Subsystem.HEALTH):
        return
    rules = turn.rules.health
    harm = rules.thirst_damage
    checks, damage = (
        (turn.rules.clock.day.hours_each, harm.hourly_damage) if harm.hourly else (1, harm.damage)
    )
    for _ in range(checks):
        if member.alive:
            _endure(turn, member, SpagsPurpose.THIRST, rules.thirst, member.thirst_checks, damage, harm)
            member.thirst_checks += 1


def check_hunger(turn: SpagsTurn) -> None:
    if not turn.runs(Subsystem.HEALTH):
        return
    rule = turn.rules.health.hunger
    for member in turn.party.living:
        if member.days_unfed and member.hours_unfed >= rule.grace_hours:
            _endure(turn, member, SpagsPurpose.HUNGER, rule, member.hunger_checks, rule.damage)
            member.hunger_checks += 1


def _endure(
    turn: SpagsTurn,
    member: SpagsMember,
    want: SpagsPurpose,
    rule: Deprivation,
    earlier_checks: int,
    damage: str,
    *also: Rule,
) -> None:
    dc = [modifier(spoken(want), rule.dc, rule)]
    if earlier_checks:
        dc.append(modifier("earlier checks", earlier_checks * rule.dc_per_check, rule))
    rolls = [turn.roll(want, D20, member)]
    check = check_of(rolls[0], health.bonus(turn, member, "constitution"), dc)
    if not check.success:
        rolls.append(turn.roll(SpagsPurpose.DAMAGE, damage, member))
    result = "bears it" if check.success else f"takes {rolls[1].total} nonlethal damage"
    text = f"{member.name} struggles with {spoken(want)}, {against(check)}, and {result}."
    kind = SpagsRulingKind.THIRST if want == SpagsPurpose.THIRST else RulingKind.HUNGER
    turn.rule(kind, rule, text, also=also, member=member, rolls=rolls, check=check)
    if not check.success:
        member.deprivation += rolls[1].total
        health.hurt(turn, member, nonlethal=rolls[1].total)
