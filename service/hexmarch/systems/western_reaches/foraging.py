"""Looking for rations, as the party makes camp."""

from collections.abc import Sequence

from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import Ability
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier
from hexmarch.engine.wording import against, counted
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import health, movement, steps
from hexmarch.systems.western_reaches.state import Crawler, ReachesGame, ReachesTurn
from hexmarch.systems.western_reaches.weather import STORMBOUND


def difficulty(game: ReachesGame, field: str, *, harsh: bool) -> list[Modifier]:
    """Refuses where no foraging is possible."""
    rule = game.rules.forage.check
    if harsh and movement.is_storm(game.rules, game.state.weather):
        raise Refusal(Code.INVALID_CHOICE, STORMBOUND, field)
    climate = [modifier("harsh climate", rule.harsh_dc - rule.dc, rule)] if harsh else []
    return [modifier("foraging", rule.dc, rule), *climate]


def harvest(game: ReachesGame, total: int, dc: int) -> int:
    return game.rules.forage.check.rations if total >= dc else 0


def muster(turn: ReachesTurn, ids: Sequence[str]) -> list[Crawler]:
    """The members named, if each of them may forage now."""
    if not ids:
        return []
    if turn.state.eaten:
        raise steps.out_of_order(turn, "Foraging comes before the party eats.", "foragers")
    foragers: list[Crawler] = turn.able_members(ids, "foragers")
    if turn.state.pushing:
        raise Refusal(
            Code.INVALID_CHOICE,
            "The party pushed today, so step 7 (resting) has no foraging: send `camp` or `wait`.",
            "foragers",
        )
    difficulty(turn, "foragers", harsh=steps.harsh_here(turn))
    for index, forager in enumerate(foragers):
        if forager.foraged_today:
            message = f"{forager.name} has foraged today, and can try again tomorrow."
            raise Refusal(Code.ALREADY_DONE, message, f"foragers.{index}")
    return foragers


def gather(turn: ReachesTurn, foragers: Sequence[Crawler]) -> None:
    rules = turn.rules.forage
    for forager in foragers:
        forager.foraged_today = True
        roll = turn.roll(Purpose.FORAGE, D20, forager)
        dc = difficulty(turn, "foragers", harsh=steps.harsh_here(turn))
        check = check_of(roll, [health.bonus(turn, forager, Ability.INTELLIGENCE)], dc)
        found = harvest(turn, check.total, check.dc)
        turn.state.change_supplies(found)
        turn.rule(
            RulingKind.FORAGE,
            rules.check,
            f"{forager.name} forages, {against(check)}, and finds {counted(found, 'ration') if found else 'nothing'}.",
            also=[rules.allowed],
            at=turn.state.position,
            member=forager,
            rolls=[roll],
            check=check,
        )
