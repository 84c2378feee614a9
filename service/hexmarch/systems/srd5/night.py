"""The end of a day: foraging, the meal, the night's check and the Long Rest."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dawn import dawn
from hexmarch.engine.lost import notice_being_lost
from hexmarch.engine.members import LARGEST_PARTY, MemberId, MemberIds
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.time.late_rest import sleep_past_dawn
from hexmarch.systems.srd5 import encounters, foraging, health, hours, provisions
from hexmarch.systems.srd5.movement import HOUR
from hexmarch.systems.srd5.party import Srd5Member, Srd5Turn
from hexmarch.systems.srd5.provisions import Portion
from hexmarch.systems.srd5.ruleset import NIGHT


class Forage(PartyAction):
    """End the day's travel, and look for food and water."""

    offer = Offer(icon="forage", hint="This ends the day's travel.")
    example = {"foragers": ["ana"]}

    foragers: Annotated[MemberIds, Ask("Who forages")]
    """Who forages. Each rolls once."""

    def play(self, turn: Srd5Turn) -> None:
        foragers = foraging.allowed_foragers(turn, self.foragers)
        _halt(turn)
        foraging.gather(turn, foragers)


class _Night(PartyAction):
    food: Annotated[Portion | None, Ask(blank="Full", minor=True)] = None
    """How much of the day's food each eats. All of it if left out."""
    drink: Annotated[Portion | None, Ask(blank="Full", minor=True)] = None
    """How much of the day's water each drinks. All of it if left out."""

    def _pass(self, turn: Srd5Turn, foragers: Sequence[Srd5Member], *, rests: bool) -> None:
        """Takes the night up from wherever an Encounter left it."""
        party, rule = turn.party, turn.rules.health.night
        _halt(turn)
        party.camped = rests
        if rests:
            turn.rule(RulingKind.CAMP, rule, "The party camps until dawn.", at=party.believed_position)
        else:
            turn.rule(RulingKind.WAIT, rule, "The party waits for dawn, and takes no Long Rest.")
        if not party.eaten:
            notice_being_lost(turn)
            foraging.gather(turn, foragers)
            party.eaten = True
            provisions.take_meal(turn, self.food or Portion.FULL, self.drink or Portion.FULL)
            hours.endure_the_night(turn)
        if turn.goes_on():
            encounters.check_the_night(turn)
        if turn.goes_on():
            for member in party.living if rests else ():
                health.long_rest(turn, member)
            awake = party.hours_aside + -(-(party.spent - party.sailed) // HOUR)
            dawn(turn)
            if rests:
                sleep_past_dawn(turn, awake)


class Camp(_Night):
    """Eat, and take a Long Rest until dawn. Sent again, it takes up a camp that an Encounter interrupted."""

    offer = Offer(icon="camp", title="Make camp")

    foragers: Annotated[
        tuple[MemberId, ...], Field(max_length=LARGEST_PARTY), Ask("Who forages", if_allowed="forage")
    ] = ()
    """Who forages as the party makes camp."""

    def play(self, turn: Srd5Turn) -> None:
        party = turn.party
        # An interrupted camp may be sent again just as it was.
        done = {each.id for each in party.members if party.camped and each.foraged_today}
        foragers = () if done.issuperset(self.foragers) else self.foragers
        self._pass(turn, foraging.allowed_foragers(turn, foragers), rests=True)


class Wait(_Night):
    """Eat, and stay awake until dawn, with no Long Rest."""

    offer = Offer(icon="wait", title="Wait for dawn")

    def play(self, turn: Srd5Turn) -> None:
        self._pass(turn, (), rests=False)


def _halt(turn: Srd5Turn) -> None:
    if not turn.party.night:
        turn.party.set_time(turn.party.day, NIGHT)


def spend_hour(turn: Srd5Turn) -> None:
    """An hour in a dungeon or town. Night falls when the waking hours are used up, and dawn after 24."""
    party, waking = turn.party, turn.rules.travel.longest_day.hours
    on_the_road = -(-party.spent // HOUR)
    if party.night:
        party.hours_aside = max(party.hours_aside, waking + 1 - on_the_road)
    elif on_the_road + party.hours_aside >= waking:
        _halt(turn)
    if on_the_road + party.hours_aside >= 24:
        party.night_checked = True
        Wait().play(turn)
