"""The GM sets the party's food, its water, or both."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.gm import overrides
from hexmarch.engine.party import Stores
from hexmarch.engine.presentation import Ask
from hexmarch.systems.srd5.party import MOST_GALLONS, Srd5Turn
from hexmarch.systems.srd5.provisions import PARTS, carry, cups_carried

Gallons = Annotated[float, Field(ge=0, le=MOST_GALLONS)]


class SetSupplies(overrides.SetSupplies):
    """Set the party's food, its water, or both."""

    person_days: Annotated[Stores | None, Ask("Pounds of food", current="supplies.personDays")] = None  # type: ignore[assignment]
    """The new stores of food, at a pound to the person-day. Unchanged if left out."""
    water_gallons: Annotated[Gallons | None, Ask("Gallons of water", current="waterGallons")] = None
    """The water that the party carries, which is shared out by need. Unchanged if left out."""

    def play(self, turn: Srd5Turn) -> None:
        if self.person_days is None and self.water_gallons is None:
            raise overrides.nothing_given("personDays", "waterGallons")
        if self.person_days is not None:
            super().play(turn)
        if self.water_gallons is not None and turn.party.living:
            cups = round(self.water_gallons * PARTS)
            if cups != cups_carried(turn):
                carry(turn, cups)
                overrides.record(turn, f"sets the water to {cups / PARTS:g} gal")
