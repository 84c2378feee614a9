"""Looking for rations, as the party makes camp."""

from collections.abc import Sequence

from hexmarch.engine import questions
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import Ability
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier, total_of
from hexmarch.engine.wording import against, counted
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import day, health, movement
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesTurn
from hexmarch.systems.western_reaches.weather import STORMBOUND


def difficulty(game: ReachesGame, field: str, *, harsh: bool) -> list[Modifier]:
    """Refuses where no foraging is possible."""
    rule = game.rules.forage.check
    if harsh and movement.is_storm(game.rules, game.party.weather):
        raise Refusal(Code.INVALID_CHOICE, STORMBOUND, field)
    climate = [modifier("harsh climate", rule.harsh_dc - rule.dc, rule)] if harsh else []
    return [modifier("foraging", rule.dc, rule), *climate]


def harvest(game: ReachesGame, total: int, dc: int) -> int:
    return game.rules.forage.check.rations if total >= dc else 0


def allowed_foragers(turn: ReachesTurn, ids: Sequence[str]) -> list[ReachesMember]:
    """The members named. It refuses unless each of them may forage now."""
    if not ids:
        return []
    if turn.party.eaten:
        raise day.out_of_order(turn, "Foraging comes before the party eats.", "foragers")
    foragers: list[ReachesMember] = turn.able_members(ids, "foragers")
    if turn.party.pushing:
        raise Refusal(
            Code.INVALID_CHOICE,
            "The party pushed today, so step 7 (resting) has no foraging: send `camp` or `wait`.",
            "foragers",
        )
    difficulty(turn, "foragers", harsh=day.harsh_here(turn))
    for index, forager in enumerate(foragers):
        if forager.foraged_today:
            message = f"{forager.name} has foraged today, and can try again tomorrow."
            raise Refusal(Code.ALREADY_DONE, message, f"foragers.{index}")
    return foragers


def gather(turn: ReachesTurn, foragers: Sequence[ReachesMember]) -> None:
    rules = turn.rules.forage
    for forager in foragers:
        forager.foraged_today = True
        roll = turn.roll(Purpose.FORAGE, D20, forager)
        dc = difficulty(turn, "foragers", harsh=day.harsh_here(turn))
        check = check_of(roll, [health.bonus(turn, forager, Ability.INTELLIGENCE)], dc)
        found = harvest(turn, check.total, check.dc)
        turn.party.change_supplies(found)
        turn.rule(
            RulingKind.FORAGE,
            rules.check,
            f"{forager.name} forages, {against(check)}, and finds {counted(found, 'ration') if found else 'nothing'}.",
            also=[rules.allowed],
            at=turn.party.position,
            member=forager,
            rolls=[roll],
            check=check,
        )


class ForageDc(questions.ForageDc):
    harsh: bool = False
    """Whether the climate is harsh."""

    def answer(self, turn: ReachesTurn) -> questions.ForageDifficulty:
        ignored = self.without_effect("night", "terrain", "season")
        parts = (*difficulty(turn, "weather", harsh=self.harsh), *ignored)
        dc = total_of(parts)
        found = None if self.total is None else harvest(turn, self.total, dc)
        return questions.ForageDifficulty(dc=dc, modifiers=parts, person_days=found)
