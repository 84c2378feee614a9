"""Hunting and gathering."""

from collections.abc import Iterable

from hexmarch.engine.actions import Forage
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import NightVision
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier
from hexmarch.engine.state import Subsystem
from hexmarch.engine.wording import against, counted, listed, spoken
from hexmarch.systems.spags import clock, health, supplies
from hexmarch.systems.spags.groups import ForageRules
from hexmarch.systems.spags.state import Adventurer, SpagsGame, SpagsTurn, is_night


def difficulty(game: SpagsGame, vision: NightVision, *, light: bool) -> list[Modifier]:
    rules, state, terrain = game.rules.forage, game.state, game.place.terrain
    parts = [modifier(spoken(terrain), rules.dc.terrain.get(terrain, rules.dc.other), rules.dc)]
    if amount := rules.modifiers.season[state.season]:
        parts.append(modifier(spoken(state.season), amount, rules.modifiers))
    if amount := rules.modifiers.weather.get(state.weather, 0):
        parts.append(modifier(spoken(state.weather), amount, rules.modifiers))
    if is_night(game):
        parts.append(_darkness(rules, vision, light=light))
    return parts


def _darkness(rules: ForageRules, vision: NightVision, *, light: bool) -> Modifier:
    eased = rules.darkness
    options = [modifier("night", rules.modifiers.night, rules.modifiers)]
    if light:
        options.append(modifier("night, with light", eased.light, eased))
    if vision is NightVision.DARKVISION:
        options.append(modifier("night, seeing in the dark", eased.darkvision, eased))
    if vision is NightVision.AS_BY_DAY:
        options.append(modifier("night, seeing as by day", eased.as_by_day, eased))
    return min(options, key=lambda option: option.value)


def harvest(rules: ForageRules, total: int, dc: int) -> int:
    return rules.harvest.person_days + (total - dc) // rules.harvest.points_per_extra if total >= dc else 0


def forage(turn: SpagsTurn, action: Forage) -> None:
    turn.able_members(action.foragers, "foragers")
    clock.make_time(turn)
    if turn.goes_on():
        gather(turn, turn.state.still_able(action.foragers), light=action.light)
        clock.end_period(turn)


def gather(turn: SpagsTurn, foragers: Iterable[Adventurer], *, light: bool) -> None:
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
            at=turn.state.believed_position,
            member=forager,
            rolls=[roll],
            check=check,
        )


def _share(turn: SpagsTurn, forager: Adventurer, found: int) -> str:
    """Feeds the forager, then the others, stores the rest, and says so."""
    state = turn.state
    hungry = supplies.neediest_first(state.members) if state.runs(Subsystem.SUPPLIES) else []
    fed = hungry and sorted(hungry, key=lambda member: member is not forager)[:found]
    for member in fed:
        supplies.feed(member)
    stored, haul = found - len(fed), counted(found, "person-day")
    state.change_supplies(stored)
    if not fed:
        return f"{haul} for the stores"
    surplus = f", and {stored} for the stores" if stored else ""
    return f"{haul}: today's food for {listed([member.name for member in fed])}{surplus}"
