"""Subsist: living off the land, or off a settlement."""

from typing import Annotated

from hexmarch.engine import questions
from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dice import Purpose
from hexmarch.engine.members import MemberIds
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import Modifier, RulingKind, modifier
from hexmarch.engine.wording import counted, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.pf2e import activities, encounters, health, rations
from hexmarch.systems.pf2e.checks import Degree, attempt, degree_of, skill
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eTurn


def _difficulty(game: Pf2eGame) -> Modifier:
    rule, place = game.rules.subsist.dc, game.place
    if settlement := place.settlement:
        dc = rule.settlements[settlement.kind] if settlement.supplies else rule.closed
        return modifier(spoken(settlement.kind), dc, rule)
    return modifier(spoken(place.terrain), rule.terrain.get(place.terrain, rule.otherwise), rule)


def _meals(game: Pf2eGame, degree: Degree) -> int:
    others = game.rules.subsist.check.others_fed
    return {Degree.SUCCESS: 1, Degree.CRITICAL_SUCCESS: 1 + others}.get(degree, 0)


class Forage(PartyAction):
    """Subsist: each member named spends an activity on finding the day's food and shelter."""

    offer = Offer("Subsist", "forage", hint="What is found feeds them today, and spares the stores.")
    example = {"foragers": ["ana"], "rolls": [{"purpose": "FORAGE", "member": "ana", "faces": [14]}]}

    foragers: Annotated[MemberIds, Ask("Who subsists")]
    """Who forages. Each rolls once."""

    def play(self, turn: Pf2eTurn) -> None:
        foragers = turn.able_members(self.foragers, "foragers")
        activities.require_no_march(turn)
        for index, member in enumerate(foragers):
            if member.subsisted_today:
                message = f"{member.name} has tried to Subsist today, and can try again tomorrow."
                raise Refusal(Code.ALREADY_DONE, message, f"foragers.{index}")
        if not activities.shares_latest(turn, foragers):
            activities.require_time(turn)
        if encounters.is_held_up(turn):
            return
        if (time := activities.spend_singly(turn, foragers, "looking for food")) is not None:
            for member in foragers:
                _subsist(turn, member)
            activities.expose(turn, time)


def _subsist(turn: Pf2eTurn, member: Pf2eMember) -> None:
    rule = turn.rules.subsist.check
    modifiers = [
        skill(turn, member, "society" if turn.place.settlement else "survival"),
        modifier("exploring", rule.exploring, rule),
        *([modifier("an earlier critical failure", rule.setback, rule)] if member.setback_days else []),
    ]
    tried = attempt(turn, Purpose.FORAGE, member, modifiers, [_difficulty(turn)])
    member.subsisted_today, meals = True, _meals(turn, tried.degree)
    member.spare_meals = max(0, meals - 1)
    result = f"They find enough for {meals}." if meals else "They find too little."
    if tried.degree is Degree.CRITICAL_FAILURE:
        member.setback_days = rule.setback_days
        result = f"They find nothing, and are at {rule.setback:+} to Subsist for {counted(rule.setback_days, 'day')}."
    text = f"{member.name} tries to Subsist, {tried}. {result}"
    tried.tell(turn, RulingKind.FORAGE, rule, text, turn.rules.subsist.dc, turn.rules.day.sharing)
    if meals:
        rations.feed(turn, member)
        turn.attribute_changes()
    else:
        health.tire(turn, member, "want", rule, "until they are fed and sheltered")


class ForageDc(questions.ForageDc):
    def answer(self, turn: Pf2eTurn) -> questions.ForageDifficulty:
        base = _difficulty(turn)
        meals = None if self.total is None else _meals(turn, degree_of(turn.rules, self.total, base.value))
        parts = (base, *self.without_effect("night", "season", "weather"))
        return questions.ForageDifficulty(dc=base.value, modifiers=parts, person_days=meals)
