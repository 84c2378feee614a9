"""The day's meal, and going without it."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.members import Ability
from hexmarch.engine.party import Supplies
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.transport.followers import daily_rations, extra_supplies
from hexmarch.engine.wording import counted, named
from hexmarch.systems.western_reaches import day, health
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesTurn


def full_load(game: ReachesGame) -> int:
    rules = game.rules.rations
    return rules.load.days * rules.daily.each * len(game.party.living) + extra_supplies(game, rules.load.days)


def daily_need(game: ReachesGame) -> int:
    """The rations that a day takes, in today's climate here."""
    return _share(game) * len(game.party.living)


def stores(game: ReachesGame) -> Supplies:
    # Where house rules do away with meals, a day is still counted as a ration each.
    return Supplies.of(
        game.party.person_days, (daily_need(game) or len(game.party.living)) + daily_rations(game)
    )


def _share(game: ReachesGame) -> int:
    rule = game.rules.rations.daily
    return rule.each * (rule.harsh_times if day.harsh_here(game) else 1)


def eat(turn: ReachesTurn) -> None:
    party = turn.party
    diners = sorted(party.living, key=lambda member: -member.days_unfed)
    served = _serve(turn, len(diners)) if turn.runs(Subsystem.SUPPLIES) and diners else len(diners)
    for member in diners[:served]:
        member.fed_today, member.days_unfed = True, 0
    turn.attribute_changes()
    for member in diners[served:]:
        _go_hungry(turn, member)


def _serve(turn: ReachesTurn, mouths: int) -> int:
    """Takes the meal from the stores, and returns how many it feeds."""
    party, rules, harsh = turn.party, turn.rules.rations, day.harsh_here(turn)
    share = _share(turn)
    _resupply(turn, max(full_load(turn), share * mouths))
    served = min(mouths, party.person_days // share) if share else mouths
    party.change_supplies(-served * share)
    climate = f", at {share} each in this harsh climate" if harsh else ""
    text = f"The party eats {counted(served * share, 'ration')}{climate}, and has {party.person_days} left."
    if not served:
        text = f"The stores hold {counted(party.person_days, 'ration')}, and a meal takes {share}."
    also: list[Rule] = [turn.rules.weather.harsh] if harsh else []
    if served < mouths:
        also.append(rules.shortage)
    turn.rule(RulingKind.SUPPLIES, rules.daily, text, also=also)
    return served


def _resupply(turn: ReachesTurn, load: int) -> None:
    party, rules, settlement = turn.party, turn.rules.rations, turn.place.settlement
    if rules.resupply.on and settlement and settlement.supplies and party.person_days < load:
        taken = counted(party.change_supplies(load - party.person_days), "ration")
        text = f"The party takes on {taken} at {named(party.position, turn.place)}."
        turn.rule(RulingKind.SUPPLIES, rules.resupply, text, also=[rules.load], at=party.position)


def _go_hungry(turn: ReachesTurn, member: ReachesMember) -> None:
    rules = turn.rules.rations
    member.days_unfed += 1
    spared = rules.grace.on and member.days_unfed <= rules.grace.days
    lost = 0 if spared or not turn.runs(Subsystem.HEALTH) else rules.hunger.constitution
    member.change_damage(Ability.CONSTITUTION, lost)
    text = f"{member.name} has gone {counted(member.days_unfed, 'day')} unfed, and gains nothing from rest."
    if lost:
        text += f" They lose {lost} Constitution."
    also = [rules.grace] if rules.grace.on else []
    turn.rule(RulingKind.HUNGER, rules.hunger, text, also=also, member=member)
    health.assess(turn, member)
