"""Looking for food and water, once the day's travel is over."""

from collections.abc import Sequence

from hexmarch.engine import questions
from hexmarch.engine.dice import Purpose
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier, total_of
from hexmarch.engine.wording import against, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.srd5 import provisions
from hexmarch.systems.srd5.d20_tests import edge_on, skill_bonus
from hexmarch.systems.srd5.movement import HOUR
from hexmarch.systems.srd5.party import Srd5Game, Srd5Member, Srd5Turn
from hexmarch.systems.srd5.vocabulary import Pace, Skill


def difficulty(game: Srd5Game) -> list[Modifier]:
    terrain = game.place.terrain
    return [modifier(spoken(terrain), game.rules.ground(terrain).forage_dc, game.rules.terrain.table)]


def harvest(game: Srd5Game, total: int, dc: int) -> tuple[int, int]:
    """Pounds of food, and gallons of water."""
    rule = game.rules.forage.harvest
    extra = (total - dc) // rule.points_per_extra
    return (rule.pounds + extra, rule.gallons + extra) if total >= dc else (0, 0)


def has_time(game: Srd5Game) -> bool:
    return not game.party.eaten and game.party.spent - game.party.sailed <= game.rules.travel.day.hours * HOUR


def allowed_foragers(turn: Srd5Turn, ids: Sequence[str]) -> list[Srd5Member]:
    """The members named. It refuses unless each of them may forage now."""
    foragers: list[Srd5Member] = turn.able_members(ids, "foragers")
    for index, forager in enumerate(foragers):
        if forager.foraged_today:
            message = f"{forager.name} has foraged today, and can try again tomorrow."
            raise Refusal(Code.ALREADY_DONE, message, f"foragers.{index}")
    if foragers and not has_time(turn):
        message = "Foraging comes before the party eats, and not after extra hours of travel."
        raise Refusal(Code.OUT_OF_ORDER, message, "foragers")
    return foragers


def gather(turn: Srd5Turn, foragers: Sequence[Srd5Member]) -> None:
    party, rules = turn.party, turn.rules.forage
    edge = edge_on(turn, Skill.SURVIVAL, party.fastest_pace or Pace.slow)
    for forager in foragers:
        forager.foraged_today = True
        roll = turn.roll(Purpose.FORAGE, edge.dice, forager)
        check = check_of(roll, skill_bonus(turn, forager, Skill.SURVIVAL), difficulty(turn))
        pounds, gallons = harvest(turn, check.total, check.dc)
        party.change_supplies(pounds)
        cups, full = provisions.cups_carried(turn), turn.rules.provisions.water.days + 1
        # The skins hold their load, and tonight's drink needs no skin.
        if gallons and not provisions.is_at_water(turn):
            room = max(0, full * provisions.daily_need(turn) - cups)
            provisions.carry(turn, cups + min(room, gallons * provisions.PARTS))
        found = f"{pounds} lb of food and {gallons} gal of water" if check.success else "nothing"
        turn.rule(
            RulingKind.FORAGE,
            rules.harvest,
            f"{forager.name} forages{edge.words}, {against(check)}, and finds {found}.",
            also=[rules.allowed],
            at=party.believed_position,
            member=forager,
            rolls=[roll],
            check=check,
        )


class ForageDc(questions.ForageDc):
    def answer(self, turn: Srd5Turn) -> questions.ForageDifficulty:
        parts = (*difficulty(turn), *self.without_effect("night", "season", "weather"))
        dc = total_of(parts)
        found = None if self.total is None else harvest(turn, self.total, dc)[0]
        return questions.ForageDifficulty(dc=dc, modifiers=parts, person_days=found)
