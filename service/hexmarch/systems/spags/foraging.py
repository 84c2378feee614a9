"""Hunting and gathering."""

from collections.abc import Iterable
from typing import Annotated

from hexmarch.engine import questions
from hexmarch.engine.actions import PartyAction
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import MemberIds
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier, total_of
from hexmarch.engine.wording import against, counted, listed, spoken
from hexmarch.systems.skill_sheet import NightVision
from hexmarch.systems.spags import clock, health, supplies
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn, is_night, set_hour
from hexmarch.systems.spags.rule_schema.survival import ForageRules


def difficulty(game: SpagsGame, vision: NightVision, *, light: bool) -> list[Modifier]:
    rules, party, terrain = game.rules.forage, game.party, game.place.terrain
    parts = [modifier(spoken(terrain), rules.dc.terrain.get(terrain, rules.dc.other), rules.dc)]
    if amount := rules.modifiers.season[game.season]:
        parts.append(modifier(spoken(game.season), amount, rules.modifiers))
    if amount := rules.modifiers.weather.get(party.weather, 0):
        parts.append(modifier(spoken(party.weather), amount, rules.modifiers))
    if is_night(game):
        parts.append(_darkness(game, vision, light=light))
    return parts


def _is_moonlit(game: SpagsGame) -> bool:
    rule = game.rules.forage.moonlight
    open_sky = game.party.weather in rule.weather and game.place.terrain not in rule.canopy
    return rule.on and open_sky and game.has_full_moon


def _darkness(game: SpagsGame, vision: NightVision, *, light: bool) -> Modifier:
    rules = game.rules.forage
    eased = rules.darkness
    options = [modifier("night", rules.modifiers.night, rules.modifiers)]
    if light:
        options.append(modifier("night, with light", eased.light, eased))
    if _is_moonlit(game):
        options.append(modifier("night, under a full moon", eased.light, rules.moonlight))
    if vision is NightVision.DARKVISION:
        options.append(modifier("night, seeing in the dark", eased.darkvision, eased))
    if vision is NightVision.AS_BY_DAY:
        options.append(modifier("night, seeing as by day", eased.as_by_day, eased))
    return min(options, key=lambda option: option.value)


def harvest(rules: ForageRules, total: int, dc: int) -> int:
    return rules.harvest.person_days + (total - dc) // rules.harvest.points_per_extra if total >= dc else 0


class Forage(PartyAction):
    """Spend a period hunting and gathering."""

    offer = Offer(icon="forage")
    example = {"foragers": ["ana"], "rolls": [{"purpose": "FORAGE", "member": "ana", "faces": [14]}]}

    foragers: Annotated[MemberIds, Ask("Who forages")]
    """Who forages. Each rolls once."""
    light: Annotated[bool, Ask("There is light to forage by at night")] = False
    """Whether there is light to forage by at night, such as torches. A calendar's full moon counts by itself."""

    def play(self, turn: SpagsTurn) -> None:
        turn.able_members(self.foragers, "foragers")
        clock.make_time(turn)
        if turn.goes_on():
            gather(turn, turn.party.still_able(self.foragers), light=self.light)
            clock.end_period(turn)


def gather(turn: SpagsTurn, foragers: Iterable[SpagsMember], *, light: bool) -> None:
    rules, dcs = turn.rules.forage, {}
    for forager in foragers:
        if (vision := forager.night_vision) not in dcs:
            dcs[vision] = difficulty(turn, vision, light=light)
        roll = turn.roll(Purpose.FORAGE, D20, forager)
        check = check_of(roll, health.bonus(turn, forager, "survival"), dcs[vision])
        found = harvest(rules, check.total, check.dc)
        result = _share(turn, forager, found) if found else "nothing"
        turn.rule(
            RulingKind.FORAGE,
            rules.harvest,
            f"{forager.name} forages, {against(check)}, and finds {result}.",
            also=[rules.surplus] if found else [],
            at=turn.party.believed_position,
            member=forager,
            rolls=[roll],
            check=check,
        )


def _share(turn: SpagsTurn, forager: SpagsMember, found: int) -> str:
    """Feeds the forager, then the others, and stores the rest. Returns the words for that."""
    party = turn.party
    hungry = supplies.neediest_first(party.members) if turn.runs(Subsystem.SUPPLIES) else []
    fed = hungry and sorted(hungry, key=lambda member: member is not forager)[:found]
    for member in fed:
        supplies.feed(member)
    stored, haul = found - len(fed), counted(found, "person-day")
    party.change_supplies(stored)
    if not fed:
        return f"{haul} for the stores"
    surplus = f", and {stored} for the stores" if stored else ""
    return f"{haul}: today's food for {listed([member.name for member in fed])}{surplus}"


class ForageDc(questions.ForageDc):
    light: bool = False
    """Whether there is light at night."""
    night_vision: NightVision = NightVision.NONE
    """How well the forager sees at night."""

    def answer(self, turn: SpagsTurn) -> questions.ForageDifficulty:
        set_hour(turn, night=self.night)
        parts = tuple(difficulty(turn, self.night_vision, light=self.light))
        dc = total_of(parts)
        found = None if self.total is None else harvest(turn.rules.forage, self.total, dc)
        return questions.ForageDifficulty(dc=dc, modifiers=parts, person_days=found)
