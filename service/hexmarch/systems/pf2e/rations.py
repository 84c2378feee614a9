"""The stores, the day's meal, and going without."""

from operator import attrgetter

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.members import ability_modifier
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.transport.followers import extra_supplies
from hexmarch.engine.wording import counted, listed
from hexmarch.systems.pf2e import health
from hexmarch.systems.pf2e.party import HOURS_A_DAY, Pf2eGame, Pf2eMember, Pf2eTurn
from hexmarch.systems.pf2e.vocabulary import Pf2eRulingKind


def full_load(game: Pf2eGame) -> int:
    days = game.rules.rations.meals.days
    return days * len(game.party.living) + extra_supplies(game, days)


def _is_provided_for(game: Pf2eGame) -> bool:
    return bool(game.place.settlement and game.place.settlement.supplies)


def restock(turn: Pf2eTurn) -> None:
    party = turn.party
    if _is_provided_for(turn) and turn.runs(Subsystem.SUPPLIES) and party.person_days < full_load(turn):
        taken = party.change_supplies(full_load(turn) - party.person_days)
        text = f"The party takes on {counted(taken, 'person-day')}, and has {party.person_days}."
        turn.rule(RulingKind.SUPPLIES, turn.rules.rations.meals, text, at=party.believed_position)


def feed(turn: Pf2eTurn, member: Pf2eMember) -> None:
    member.fed_today = True
    member.days_unfed = member.days_dry = member.starved = 0
    health.refresh(turn, member, "want")


def eat(turn: Pf2eTurn) -> None:
    hungry = [member for member in turn.party.living if not member.fed_today]
    hungry.sort(key=attrgetter("days_unfed"), reverse=True)
    served = _serve(turn, hungry) if turn.runs(Subsystem.SUPPLIES) and hungry else len(hungry)
    for member in hungry[:served]:
        feed(turn, member)
    turn.attribute_changes()
    for member in hungry[served:]:
        _go_without(turn, member)
    restock(turn)


def _serve(turn: Pf2eTurn, hungry: list[Pf2eMember]) -> int:
    """Returns how many are fed."""
    party, rule = turn.party, turn.rules.rations.meals
    if _is_provided_for(turn):
        turn.rule(RulingKind.SUPPLIES, rule, "The settlement feeds the party.")
        return len(hungry)
    found = min(sum(member.spare_meals for member in party.members), len(hungry))
    used = -party.change_supplies(found - len(hungry))
    text = f"The party uses {counted(used, 'person-day')} from the stores, which leaves {party.person_days}."
    if found:
        text = f"What was found today feeds {found} more. {text}"
    if unfed := hungry[found + used :]:
        text += f" There is nothing for {listed(member.name for member in unfed)}."
    turn.rule(RulingKind.SUPPLIES, rule, text)
    return found + used


def _is_dry(game: Pf2eGame) -> bool:
    place = game.place
    watered = place.oasis or place.settlement or game.world.river_sides(game.party.position)
    return place.terrain in game.rules.rations.water.dry and not watered


def _go_without(turn: Pf2eTurn, member: Pf2eMember) -> None:
    rules, was_down = turn.rules.rations, not member.hit_points
    member.days_unfed += 1
    member.days_dry = member.days_dry + 1 if _is_dry(turn) else 0
    grace = max(0, rules.want.grace_days + ability_modifier(member.constitution))
    harms = turn.runs(Subsystem.HEALTH)
    hunger = rules.want.hunger if harms and member.days_unfed > grace else 0
    thirsts = harms and member.days_dry > grace
    thirst, rolls = health.roll_damage(turn, member, rules.want.thirst, HOURS_A_DAY) if thirsts else (0, [])
    lost = health.wound(member, hunger + thirst)
    member.starved = min(member.max_hit_points, member.starved + hunger + thirst)
    member.perished = was_down and bool(hunger or thirst)
    text = f"{member.name} has gone {counted(member.days_unfed, 'day')} unfed"
    text += f" and {member.days_dry} without water" if member.days_dry else ""
    text += f", and loses {counted(lost, 'hit point')}." if lost else "."
    kind = Pf2eRulingKind.THIRST if member.days_dry else RulingKind.HUNGER
    turn.rule(kind, rules.want, text, also=[rules.water], member=member, rolls=rolls)
    health.assess(turn, member)
    health.tire(turn, member, "want", rules.want, "until they are fed")
