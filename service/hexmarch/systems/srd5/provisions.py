"""Food and water: where they come from, the day's meal, and going short.

Both are reckoned in sixteenths, which are ounces of food and cups of water. A person-day of the stores is a pound.
"""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import ceil

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.party import Supplies
from hexmarch.engine.rulings import RulingKind, modifier
from hexmarch.engine.transport.followers import daily_rations, extra_supplies
from hexmarch.engine.wording import counted
from hexmarch.systems.srd5.health import assess, exhaust, save_or_tire
from hexmarch.systems.srd5.party import MOST_GALLONS, Srd5Game, Srd5Member, Srd5Turn
from hexmarch.systems.srd5.vocabulary import Srd5Purpose, Srd5RulingKind

PARTS = 16
_HALF = Fraction(1, 2)


class Portion(StrEnum):
    """How much of a day's need each member takes."""

    FULL = "FULL"
    HALF = "HALF"
    QUARTER = "QUARTER"
    NONE = "NONE"


_SHARES = dict(zip(Portion, (Fraction(1), _HALF, Fraction(1, 4), Fraction(0)), strict=True))


def need_of(game: Srd5Game, member: Srd5Member) -> int:
    """In sixteenths, of food and of water alike."""
    return round(game.rules.provisions.needs.sizes[member.creature_size] * PARTS)


def daily_need(game: Srd5Game) -> int:
    return sum([need_of(game, member) for member in game.party.living])


def full_load(game: Srd5Game) -> int:
    """In pounds of food."""
    days = game.rules.provisions.food.days
    return ceil(days * daily_need(game) / PARTS) + extra_supplies(game, days)


def stores(game: Srd5Game) -> Supplies:
    pounds, need = game.party.person_days, daily_need(game) + daily_rations(game) * PARTS
    days, left = divmod(pounds * PARTS, need) if need else (0, pounds * PARTS)
    return Supplies(person_days=pounds, party_days=days, remainder=left // PARTS)


def full_skins(game: Srd5Game, member: Srd5Member) -> float:
    """In gallons."""
    return game.rules.provisions.water.days * need_of(game, member) / PARTS


def cups_carried(game: Srd5Game) -> int:
    return int(sum([member.water_carried or 0 for member in game.party.living]) * PARTS)


def carry(turn: Srd5Turn, cups: int) -> None:
    """Shares this much water out among the living, by their needs, in place of what they had."""
    need = daily_need(turn)
    for member in turn.party.living:
        own = need_of(turn, member)
        share = cups * own // need if need else cups
        member.water_carried = min(float(MOST_GALLONS), share / PARTS)
        cups, need = cups - share, need - own


def is_at_water(game: Srd5Game) -> bool:
    rule, place, party = game.rules.provisions.sources, game.place, game.party
    if place.terrain not in rule.dry_terrains or party.weather in rule.weather or place.oasis:
        return True
    # A river would tell a lost party where it is.
    return _is_provided_for(game) or bool(not party.lost and game.world.river_sides(party.position))


def _is_provided_for(game: Srd5Game) -> bool:
    return bool(game.place.settlement and game.place.settlement.supplies)


def has_water(game: Srd5Game) -> bool:
    return not game.runs(Subsystem.SUPPLIES) or is_at_water(game) or cups_carried(game) > 0


def take_on(turn: Srd5Turn) -> None:
    """Tops up whatever the hex offers."""
    party, rules = turn.party, turn.rules.provisions
    if not turn.runs(Subsystem.SUPPLIES):
        return
    if _is_provided_for(turn) and (room := full_load(turn) - party.person_days) > 0:
        text = f"The party takes on {counted(party.change_supplies(room), 'pound')} of food."
        turn.rule(RulingKind.SUPPLIES, rules.food, text, at=party.believed_position)
    short = [each for each in party.living if (each.water_carried or 0) < full_skins(turn, each)]
    if short and is_at_water(turn):
        for member in short:
            member.water_carried = full_skins(turn, member)
        text = f"The party fills its skins, and has {cups_carried(turn) / PARTS:g} gal of water."
        turn.rule(RulingKind.SUPPLIES, rules.water, text, also=[rules.sources], at=party.believed_position)


def take_meal(turn: Srd5Turn, food: Portion, water: Portion) -> None:
    diners = turn.party.living
    ate = drank = Fraction(1)
    if turn.runs(Subsystem.SUPPLIES) and (need := daily_need(turn)):
        take_on(turn)
        ate, drank = _serve(turn, need, _SHARES[food], _SHARES[water])
    _note_meal(diners, ate, drank)
    turn.attribute_changes()
    for member in diners:
        if drank < _HALF:
            _go_thirsty(turn, member)
        if ate < _HALF and member.alive:
            _go_hungry(turn, member)


def _serve(turn: Srd5Turn, need: int, food: Fraction, water: Fraction) -> tuple[Fraction, Fraction]:
    """Takes the meal from the stores, and gives the part of a day's food and of its water that each has had."""
    party, rules = turn.party, turn.rules.provisions
    if _is_provided_for(turn):
        meal = "The settlement feeds the party"
    else:
        ounces = party.person_days * PARTS + party.opened_ounces
        food = min(food, Fraction(ounces, need))
        party.person_days, party.opened_ounces = divmod(int(ounces - food * need), PARTS)
        meal = f"The party eats {float(food * need / PARTS):g} lb of food, leaving {party.person_days} lb,"
    if is_at_water(turn):
        drink = "has water to hand"
    else:
        cups = cups_carried(turn)
        water = min(water, Fraction(cups, need))
        carry(turn, int(cups - water * need))
        drink = (
            f"drinks {float(water * need / PARTS):g} gal of water, leaving {cups_carried(turn) / PARTS:g} gal"
        )
    also = [rules.sharing] if min(food, water) < 1 else []
    turn.rule(RulingKind.SUPPLIES, rules.needs, f"{meal} and {drink}.", also=also)
    return food, water


def _note_meal(diners: Sequence[Srd5Member], ate: Fraction, drank: Fraction) -> None:
    for member in diners:
        member.fed_today = min(ate, drank) >= _HALF
        member.days_unfed = 0 if member.fed_today else member.days_unfed + 1
        member.days_fasting = 0 if ate else member.days_fasting + 1
        if ate == 1:
            member.hunger_levels = 0
        if drank == 1:
            member.thirst_levels = 0


def _go_thirsty(turn: Srd5Turn, member: Srd5Member) -> None:
    text = f"{member.name} has had under half a day's water"
    if turn.runs(Subsystem.HEALTH):
        text += f", and their {exhaust(member)}"
        member.thirst_levels += 1
    turn.rule(Srd5RulingKind.THIRST, turn.rules.provisions.thirst, f"{text}.", member=member)
    assess(turn, member)


def _go_hungry(turn: Srd5Turn, member: Srd5Member) -> None:
    rule, harms = turn.rules.provisions.hunger, turn.runs(Subsystem.HEALTH)
    if not member.days_fasting:
        turn.rule(RulingKind.HUNGER, rule, f"{member.name} has had under half a day's food.", member=member)
        dc = [modifier("malnutrition", rule.dc, rule)]
        if harms and not save_or_tire(turn, member, Srd5Purpose.HUNGER, rule, dc, "hunger"):
            member.hunger_levels += 1
        return
    text = f"{member.name} has gone {counted(member.days_fasting, 'day')} without food"
    if harms and member.days_fasting >= rule.fasting_days:
        text += f", and their {exhaust(member)}"
        member.hunger_levels += 1
    turn.rule(RulingKind.HUNGER, rule, f"{text}.", member=member)
    assess(turn, member)
