"""Searching a hex for hidden sites. A system subclasses `Search` for its own time, skill and DC."""

from typing import Annotated, Any

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.found_sites import uncover
from hexmarch.engine.members import Ability, MemberIds, ability_modifier
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Modifier, RulingKind, check_of, modifier
from hexmarch.engine.wording import against
from hexmarch.refusals import Code, Refusal


class Search(PartyAction):
    """Search the hex for hidden sites."""

    offer = Offer(icon="search", title="Search this hex")
    example = {"searchers": ["ana"]}

    searchers: Annotated[MemberIds | None, Ask("Who searches")] = None
    """Who searches. Everyone able if left out."""

    def play(self, turn: Any) -> None:
        ids = self.searchers or [member.id for member in turn.party.members if member.able]
        turn.require_someone("search")
        turn.able_members(ids, "searchers")
        if not self.begin(turn):
            return
        rule, dc, thorough = self.rule(turn), self.difficulty(turn), False
        for member in turn.party.still_able(ids):
            roll = turn.roll(Purpose.SEARCH, self.dice(turn), member)
            check = check_of(roll, self.bonus(turn, member), dc)
            result = "misses nothing" if check.success else "may have missed something"
            text = f"{member.name} searches, {against(check)}, and {result}."
            turn.rule(RulingKind.SEARCH, rule, text, member=member, rolls=[roll], check=check)
            thorough |= check.success
        if thorough:
            uncover(turn, rule)
        self.finish(turn)

    def begin(self, turn: Any) -> bool:
        """Whether the search goes ahead. By default it takes no time, so a party has only one a day in a hex."""
        party = turn.party
        today = party.searched if party.searched_on == party.day else ()
        if party.believed_position in today:
            raise Refusal(Code.ALREADY_DONE, "The party has searched this hex today, and can again tomorrow.")
        party.searched, party.searched_on = (*today, party.believed_position), party.day
        return True

    def rule(self, turn: Any) -> Rule:
        rule: Rule = turn.rules.table.search
        return rule

    def difficulty(self, turn: Any) -> list[Modifier]:
        return [modifier("search", turn.rules.table.search.dc, turn.rules.table.search)]

    def dice(self, turn: Any) -> str:
        return D20

    def bonus(self, turn: Any, member: Any) -> list[Modifier]:
        return [modifier("Wisdom", ability_modifier(member.wisdom - member.damage_to(Ability.WISDOM)))]

    def finish(self, turn: Any) -> None:
        """Spends whatever time the search took."""
