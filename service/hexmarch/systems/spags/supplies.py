"""The party's stores: what fills them, and who eats."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.members import LARGEST_PARTY, Bonus
from hexmarch.engine.party import Supplies
from hexmarch.engine.questions import LookUp
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.transport.followers import extra_supplies
from hexmarch.engine.wording import counted, listed
from hexmarch.systems.spags import oases
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn
from hexmarch.systems.spags.ruleset import SpagsRules


def full_supply_days(rules: SpagsRules, survival: Sequence[int]) -> int:
    shared_by = 1 if rules.supplies.full.plain_total else len(survival)
    return max(0, sum(survival) // shared_by) if survival else 0


def full_supply(game: SpagsGame) -> int:
    """In person-days."""
    living = game.party.living
    days = full_supply_days(game.rules, [member.survival for member in living])
    return days * len(living) + extra_supplies(game, days)


def is_provided_for(game: SpagsGame) -> bool:
    return bool(game.place.settlement and game.place.settlement.supplies)


def take_on_leaving(turn: SpagsTurn) -> None:
    party, place, rules = turn.party, turn.place, turn.rules.supplies
    if not turn.runs(Subsystem.SUPPLIES) or not (is_provided_for(turn) or place.oasis):
        return
    room = full_supply(turn) - party.person_days
    rule: Rule = rules.settlement
    also: list[Rule] = [rules.full]
    if not is_provided_for(turn):
        rule, room = rules.oasis, oases.draw(turn, room)
        also.append(rules.oasis_renewal)
    oases.drink(turn)
    if room > 0:
        party.change_supplies(room)
        text = f"The party takes on {counted(room, 'person-day')} as it leaves, and has {party.person_days}."
        turn.rule(RulingKind.SUPPLIES, rule, text, also=also, at=party.believed_position)
    feed_the_starving(turn)


def neediest_first(members: Iterable[SpagsMember]) -> list[SpagsMember]:
    hungry = [member for member in members if not member.fed_today and member.alive]
    return sorted(hungry, key=attrgetter("hours_unfed"), reverse=True)


def feed(member: SpagsMember) -> None:
    member.fed_today = True
    member.hours_unfed = member.days_unfed = member.thirst_checks = member.hunger_checks = 0
    member.hours_unfed_at_last_drink = 0


def _share_out(turn: SpagsTurn, hungry: list[SpagsMember]) -> list[SpagsMember]:
    """Feeds as many as can be fed, in order, and returns them."""
    if not is_provided_for(turn):
        drawn = oases.draw(turn, len(hungry))
        hungry = hungry[: drawn + turn.party.person_days]
        turn.party.change_supplies(drawn - len(hungry))
    for member in hungry:
        feed(member)
    return hungry


def feed_the_starving(turn: SpagsTurn) -> None:
    """Those who went without do not wait for dawn once there is something to eat."""
    starving = [member for member in turn.party.members if member.days_unfed and member.alive]
    if starving and (fed := _share_out(turn, neediest_first(starving))):
        text = f"There is food and water at last for {listed(member.name for member in fed)}."
        turn.rule(RulingKind.SUPPLIES, turn.rules.supplies.meals, text)


def eat_at_dawn(turn: SpagsTurn) -> None:
    party = turn.party
    hungry = neediest_first(party.members)
    if not turn.runs(Subsystem.SUPPLIES):
        for member in hungry:
            feed(member)
        return
    stores_before, rules = party.person_days, turn.rules.supplies
    fed = _share_out(turn, hungry)
    used, also = stores_before - party.person_days, []
    if not party.living:
        text = "Nobody is left alive to eat."
    elif is_provided_for(turn):
        text = "The settlement has fed the party, so the stores are untouched."
    elif len(fed) > used:
        also = [rules.oasis, rules.oasis_renewal]
        text = (
            f"The past day uses {counted(len(fed) - used, 'person-day')} from the oasis"
            f" and {used or 'none'} from the stores, which hold {party.person_days}."
        )
    elif fed:
        text = f"The past day uses {counted(used, 'person-day')} from the stores, and leaves {party.person_days}."
    else:
        text = "The stores are empty." if hungry else "Everyone has been fed, so the stores are untouched."
    if unfed := hungry[len(fed) :]:
        text += f" There is nothing for {listed(member.name for member in unfed)}."
    for member in unfed:
        member.days_unfed += 1
    turn.rule(RulingKind.SUPPLIES, rules.meals, text, also=also)


class FullSupply(LookUp):
    """What a party carries when it leaves a settlement."""

    example = {"survival": [6, 3]}

    survival: Annotated[tuple[Bonus, ...], Field(min_length=1, max_length=LARGEST_PARTY)]
    """Each member's Survival bonus."""

    def answer(self, turn: SpagsTurn) -> Supplies:
        members = len(self.survival)
        return Supplies.of(full_supply_days(turn.rules, self.survival) * members, members)
