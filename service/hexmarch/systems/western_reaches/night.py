"""Steps 7 and 8: the party halts, forages, eats and rests, and the night passes."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dawn import dawn
from hexmarch.engine.members import LARGEST_PARTY, MemberId, MemberIds
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.time.late_rest import sleep_past_dawn
from hexmarch.engine.wording import named
from hexmarch.systems.western_reaches import day, encounters, foraging, health, rations
from hexmarch.systems.western_reaches.party import Halt, ReachesTurn
from hexmarch.systems.western_reaches.ruleset import NIGHT


class Forage(PartyAction):
    """Hunt and gather, as part of making camp."""

    offer = Offer(icon="forage")
    example = {"foragers": ["ana"], "rolls": [{"purpose": "FORAGE", "member": "ana", "faces": [14]}]}

    foragers: Annotated[MemberIds, Ask("Who forages")]
    """Who forages. Each rolls once."""

    def play(self, turn: ReachesTurn) -> None:
        _halt(turn, "camp", self.foragers)


class Camp(PartyAction):
    """Make camp. Sent again, or with no input, it takes up a camp that was interrupted."""

    offer = Offer(icon="camp", title="Make camp", hint="The party eats, rests and passes the night.")

    foragers: Annotated[
        tuple[MemberId, ...], Field(max_length=LARGEST_PARTY), Ask("Who forages first", if_allowed="forage")
    ] = ()
    """Who forages before the party eats."""

    def play(self, turn: ReachesTurn) -> None:
        party = turn.party
        # A camp that is sent again after an Encounter may still name those who foraged the first time.
        done = {member.id for member in party.members if party.eaten and member.foraged_today}
        _halt(turn, "camp", [forager for forager in self.foragers if forager not in done])
        _pass_night(turn)


class Wait(PartyAction):
    """Let time pass without camping, with every rule running."""

    offer = Offer(icon="wait", hint="Time passes, and nobody rests.")

    def play(self, turn: ReachesTurn) -> None:
        _halt(turn, "wait", ())
        _pass_night(turn)


def _hours_on_the_road(turn: ReachesTurn) -> int:
    hours = turn.rules.day.hours.travel
    return min(hours, ceil(hours * turn.party.spent / day.days_movement(turn)))


def spend_hour(turn: ReachesTurn) -> None:
    party, hours, on_the_road = turn.party, turn.rules.day.hours, _hours_on_the_road(turn)
    if party.night:
        party.hours_aside = max(party.hours_aside, hours.daylight + 1 - on_the_road)
    elif on_the_road + party.hours_aside >= hours.daylight:
        party.set_time(party.day, NIGHT)
    if on_the_road + party.hours_aside >= 24:
        party.resting_checks = turn.rules.encounters.resting.checks
        turn.system.wait_a_while(turn)


def _halt(turn: ReachesTurn, halt: Halt, forager_ids: Sequence[str]) -> None:
    party = turn.party
    if party.halt not in (None, halt):
        doing = "has made camp" if party.halt == "camp" else "is waiting out the night with no camp"
        raise day.out_of_order(turn, f"The party {doing}.")
    foragers = foraging.allowed_foragers(turn, forager_ids)
    if party.halt is None:
        encounters.check_the_road(turn)
        if not turn.goes_on():
            return
        party.halt = halt
        kind, does = (
            (RulingKind.CAMP, "makes camp") if halt == "camp" else (RulingKind.WAIT, "waits for dawn")
        )
        text = f"The party {does} at {named(party.position, turn.place)}."
        turn.rule(kind, turn.rules.day.end, text, also=[turn.rules.day.steps], at=party.position)
    foraging.gather(turn, foragers)


def _pass_night(turn: ReachesTurn) -> None:
    party = turn.party
    if not turn.goes_on():
        return
    if not party.eaten:
        _eat_and_rest(turn)
    encounters.check_the_night(turn)
    if turn.goes_on():
        awake = party.hours_aside + _hours_on_the_road(turn) if party.halt == "camp" else 0
        dawn(turn)
        sleep_past_dawn(turn, awake)


def _eat_and_rest(turn: ReachesTurn) -> None:
    party = turn.party
    if not party.night:
        party.set_time(party.day, NIGHT)
    party.eaten = True
    rations.eat(turn)
    for member in party.living:
        if party.halt == "camp" and member.fed_today:
            health.rest(turn, member)
