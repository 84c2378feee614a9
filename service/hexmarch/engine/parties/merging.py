"""Two parties in one hex become one, once the earlier has waited for the later."""

from typing import Any

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.campaign import Ending, Game
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.engine.parties.bench import set_members, tell
from hexmarch.engine.parties.forming import without_party
from hexmarch.engine.party import MOST_SUPPLIES
from hexmarch.engine.system import AnyCampaign, AnyTurn
from hexmarch.engine.transport.leaving import remember
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import counted, listed
from hexmarch.maps.grid import label
from hexmarch.maps.seen import union
from hexmarch.refusals import Code, Refusal

LONGEST_WAIT = 366
"""In days."""


class WaitUntil(PartyAction):
    """The system's own waiting, over and over. It stops for an Encounter, a happening or real dice, as that does."""

    day: int
    period: int

    def play(self, turn: AnyTurn) -> None:
        while turn.goes_on() and turn.system.is_behind(turn, self.day, self.period):
            turn.system.wait_a_while(turn)


def require_mergeable(campaign: AnyCampaign, numbers: tuple[int, int]) -> None:
    first, second = parties = [campaign.parties[number] for number in numbers]
    names = [campaign.name_of(number) for number in numbers]
    for name, party in zip(names, parties, strict=True):
        if party.pending_event:
            message = f"{name} has an Encounter pending: record it with resolveEvent in that party's session."
            raise Refusal(Code.ENCOUNTER_PENDING, message, "party")
    problems = {
        f"{names[0]} is at {label(first.position)} and {names[1]} at {label(second.position)}:"
        " they must share a hex.": first.position != second.position,
        f"A party has at most {LARGEST_PARTY} members.": len(first.members + second.members) > LARGEST_PARTY,
        f"A party has at most {MOST_SUPPLIES:,} person-days of supplies.": first.person_days
        > MOST_SUPPLIES - second.person_days,
        f"They are over {LONGEST_WAIT} days apart: use setClock first.": abs(first.day - second.day)
        > LONGEST_WAIT,
    }
    if problem := next((text for text, applies in problems.items() if applies), None):
        raise Refusal(Code.INVALID_PARTY, problem, "party")


def merge(turn: AnyTurn, number: int) -> None:
    """The party of this number joins the turn's. Neither may be behind the other."""
    joining = Turn(Game(turn.campaign, number))
    _compare_bearings(joining, turn.party)
    turn.continue_from(joining.campaign)
    _compare_bearings(turn, joining.party)
    party, other, campaign = turn.party, joining.party, turn.campaign
    turn.continue_from(without_party(campaign, number, Ending.MERGED, turn.party_number))
    turn.seen, turn.visited = union(turn.seen, joining.known), union(turn.visited, joining.visited)
    set_members(turn, turn.party.members + other.members)
    if other.period > party.period:
        turn.party.set_time(other.day, other.period)
    turn.party.hours_aside = max(party.hours_aside, other.hours_aside)
    _pool_belongings(turn.party, other)
    remember(turn, other.left_assets)
    turn.system.merge(turn, other)
    text = (
        f"{campaign.name_of(number)} joins {campaign.name_of(turn.party_number)}:"
        f" {listed(member.name for member in other.members)},"
        f" with {counted(other.person_days, 'person-day')} of supplies."
    )
    tell(turn, text)
    turn.look_around()


def _compare_bearings(turn: AnyTurn, other: Any) -> None:
    """A lost party learns where it is from one that is not lost."""
    turn.system.regroup(turn)
    if turn.party.reckoned and not other.reckoned:
        turn.party.reckoned = None
        turn.system.placed(turn)


def _pool_belongings(party: Any, other: Any) -> None:
    """The reverse of what `forming` divides."""
    party.change_supplies(other.person_days)
    party.assets += other.assets
    party.lists_transport |= other.lists_transport
    party.overworked |= other.overworked
