"""Searching a hex for hidden sites."""

from typing import Annotated

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dice import D20
from hexmarch.engine.members import MemberIds
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import check_of, modifier
from hexmarch.engine.wording import against
from hexmarch.systems.spags import clock, health, sites
from hexmarch.systems.spags.party import SpagsTurn, is_night
from hexmarch.systems.spags.vocabulary import SpagsPurpose, SpagsRulingKind


class Search(PartyAction):
    """Spend a period searching the hex for hidden sites."""

    offer = Offer(icon="search", title="Search this hex")
    example = {"searchers": ["ana"]}

    searchers: Annotated[MemberIds | None, Ask("Who searches")] = None
    """Who searches. Everyone able if left out."""

    def play(self, turn: SpagsTurn) -> None:
        ids = self.searchers or [member.id for member in turn.party.members if member.able]
        turn.require_someone("search")
        turn.able_members(ids, "searchers")
        clock.make_time(turn)
        if not turn.goes_on():
            return
        rule = turn.rules.places.search
        dc = [
            modifier("search", rule.dc, rule),
            *([modifier("night", rule.night, rule)] if is_night(turn) else []),
        ]
        thorough = False
        for member in turn.party.still_able(ids):
            roll = turn.roll(SpagsPurpose.SEARCH, D20, member)
            check = check_of(roll, health.bonus(turn, member, rule.skill), dc)
            result = "misses nothing" if check.success else "may have missed something"
            text = f"{member.name} searches, {against(check)}, and {result}."
            turn.rule(SpagsRulingKind.SEARCH, rule, text, member=member, rolls=[roll], check=check)
            thorough |= check.success
        if thorough and sites.hidden_here(turn):
            sites.uncover(turn)
        clock.end_period(turn)
