"""The two rolls that renown helps: reactions and carousing. Neither takes any time."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.gm_tables.rolling import draw, table_in_force, tell_notes
from hexmarch.engine.members import Ability, MemberId, Score
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.questions import DicedLookUp
from hexmarch.engine.ruleset import Rule, band_for
from hexmarch.engine.rulings import Modifier, Ruling, modifier, outcome_of
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import health, renown, roll_limits
from hexmarch.systems.western_reaches.party import ReachesMember, ReachesTurn, Renown
from hexmarch.systems.western_reaches.vocabulary import ReachesPurpose, ReachesRulingKind, ReachesTableUse


def _renown_bonus(turn: ReachesTurn, member: ReachesMember, rule: Rule) -> Modifier:
    return modifier("renown", renown.rank(turn, member).bonus, rule)


def _is_known_here(turn: ReachesTurn, member: ReachesMember) -> bool:
    places = turn.place.settlement, turn.world.territory_at(turn.party.position)
    needed = next((place.known_from for place in places if place and place.known_from is not None), None)
    return needed is not None and (member.renown or 0) >= needed


class RollReaction(Action):
    """Roll how someone reacts to a member."""

    offer = Offer("Reaction", "speech", title="Roll a reaction", confirm="Roll")
    example = {"member": "ana", "recognised": True}
    gm_only = False

    member: Annotated[MemberId, Ask("Who speaks")]
    """Who speaks for the party."""
    recognised: Annotated[bool | None, Ask("They are known here", blank="As the map says")] = None
    """Whether the member is likely to be known here, and so adds their renown bonus.

    Left out, they are if their renown reaches the `knownFrom` of the settlement, or else of the territory.
    """

    def play(self, turn: ReachesTurn) -> None:
        rules, member = turn.rules.reaction, turn.able_member(self.member, "member")
        roll_limits.count_reaction(turn, member)
        roll = turn.roll(ReachesPurpose.REACTION, rules.roll.dice, member)
        parts, also = [health.bonus(turn, member, Ability.CHARISMA)], []
        if _is_known_here(turn, member) if self.recognised is None else self.recognised:
            parts.append(_renown_bonus(turn, member, rules.renown))
            also.append(rules.renown)
        total = (outcome := outcome_of(roll, parts)).total
        rule: Rule
        if rules.ones.on and set(roll.faces) == {1}:
            rule, result, why = rules.ones, rules.ones.result, "every die shows 1"
            also.append(rules.roll)
        else:
            rule, result, why = rules.roll, band_for(rules.roll.bands, total).result, f"a total of {total}"
        turn.rule(
            ReachesRulingKind.REACTION,
            rule,
            f"The reaction to {member.name} is {result}: {why}.",
            also=also,
            member=member,
            rolls=[roll],
            outcome=outcome.replace(result=result),
        )


class Reaction(DicedLookUp):
    """Roll a reaction."""

    example = {"charisma": 14, "faces": [3, 4]}

    charisma: Score = 10
    """The speaker's Charisma score."""
    renown: Renown | None = None
    """The speaker's renown. Their Charisma modifier if left out."""
    recognised: bool = False
    """Whether they are likely to be known here."""

    def answer(self, turn: ReachesTurn) -> Ruling:
        member = turn.party.members[0]
        member.name, member.charisma, member.renown = "the speaker", self.charisma, self.renown
        turn.given = GivenRolls.of(ReachesPurpose.REACTION, self.faces)
        RollReaction(member=member.id, recognised=self.recognised).play(turn)
        return turn.rulings[0]


class Carouse(Action):
    """Make a member's carousing event roll. The total is read on the campaign's CAROUSING table, if it has one."""

    offer = Offer(icon="cup")
    example = {"member": "ana", "gold": 100}
    gm_only = False

    member: Annotated[MemberId, Ask("Who")]
    """Who carouses."""
    gold: Annotated[
        int,
        Field(ge=0, le=1_000_000),
        Ask("Gold spent", initial=lambda game: game.rules.carousing.roll.tiers[0].least),
    ]
    """The gold pieces spent, which set the tier."""

    def play(self, turn: ReachesTurn) -> None:
        refuse_if_pending(turn)
        rules, member = turn.rules.carousing, turn.able_member(self.member, "member")
        rule = rules.roll
        if self.gold < rule.tiers[0].least:
            raise Refusal(Code.INVALID_CHOICE, f"Carousing costs at least {rule.tiers[0].least} gp.", "gold")
        roll_limits.count_carousal(turn, member)
        roll = turn.roll(ReachesPurpose.CAROUSING, rule.dice, member)
        tier = band_for(rule.tiers, self.gold)
        parts = (
            modifier(f"the {tier.least:,} gp tier", tier.bonus, rule),
            _renown_bonus(turn, member, rules.renown),
        )
        total = (outcome := outcome_of(roll, parts)).total
        result = band_for(rule.outcomes, total).result if rule.outcomes else None
        table = table_in_force(turn, ReachesTableUse.CAROUSING)
        drawn = draw(turn, table, total=total) if table else None
        if drawn and drawn.rows:
            result = drawn.told
        text = f"{member.name} carouses with {self.gold:,} gp, for a total of {total}"
        text += f": {result.rstrip('.')}." if result else "."
        turn.rule(
            ReachesRulingKind.CAROUSING,
            rule,
            text,
            also=[rules.renown, *([turn.rules.table.tables] if drawn else [])],
            member=member,
            rolls=[roll, *(drawn.rolls if drawn else [])],
            outcome=outcome.replace(result=result),
        )
        if drawn:
            tell_notes(turn, drawn)
