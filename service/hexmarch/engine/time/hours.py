"""Hours that the table plays out away from the map, in a dungeon or a town."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import PartyAction
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import counted
from hexmarch.models import Name


class SpendHours(PartyAction):
    """Record hours spent in a dungeon or town. The clock moves and meals fall due, but nobody rests."""

    # What is met there is the GM's to run, so a player could otherwise hide from the night's Encounters.
    gm_only = True
    offer = Offer("Spend hours in a dungeon or town", "wait", confirm="Pass the hours")
    example = {"hours": 3, "place": "the barrow"}

    hours: Annotated[int, Field(ge=1, le=240), Ask("How many hours")]
    """How many hours."""
    place: Annotated[Name | None, Ask("Where")] = None
    """Where, for the journal."""

    @property
    def is_large(self) -> bool:
        return self.hours > 24

    def play(self, turn: AnyTurn) -> None:
        hours = turn.still_to_do("hours", self.hours)
        while turn.goes_on() and turn.hours_spent < hours:
            with turn.as_one_step():
                turn.party.hours_aside += 1
                turn.system.spend_hour(turn)
            turn.hours_spent += not turn.needed_rolls

    def remainder(self, turn: AnyTurn) -> "SpendHours":
        return self.replace(hours=turn.still_to_do("hours", self.hours) - turn.hours_spent)

    def sum_up(self, turn: AnyTurn) -> None:
        if turn.hours_spent:
            text = (
                f"The party has spent {counted(turn.hours_spent, 'hour')}"
                f" {f'in {self.place}' if self.place else 'off the road'}, and it is {turn.party.clock}."
            )
            turn.rule(RulingKind.WAIT, turn.rules.table.hours, text, at=turn.party.believed_position)
