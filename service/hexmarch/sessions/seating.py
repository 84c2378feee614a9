"""A campaign's seats as they are stored, and which sessions each one opens."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.campaign import FIRST_PARTY
from hexmarch.engine.members import Tally
from hexmarch.engine.seats import Seat
from hexmarch.engine.system import AnyCampaign
from hexmarch.models import FrozenModel

MOST_SEATS = 200
ID_PREFIX = "seat-"


class StoredSeat(FrozenModel):
    seat: Seat
    made_in: Annotated[int, Field(ge=FIRST_PARTY, lt=10**9)]
    """The number of the party that it watches, if it has no members."""
    token_hash: str = ""
    """Empty after an import, until the GM gives the seat a token."""

    def parties(self, campaign: AnyCampaign) -> list[int]:
        """A seat follows its members from party to party."""
        if not (own := set(self.seat.members)):
            return [self.made_in] if self.made_in in campaign.parties else []
        return [
            number
            for number, party in campaign.parties.items()
            if any(member.id in own for member in party.members)
        ]


class Seating(FrozenModel):
    """Undo leaves it alone, as it does every token."""

    made: Tally = 0
    """How many seats there have ever been."""
    seats: Annotated[tuple[StoredSeat, ...], Field(max_length=MOST_SEATS)] = ()

    @property
    def has_sound_ids(self) -> bool:
        """Whether no two seats, present or to come, can have the same id."""
        numbers = {each.seat.id.removeprefix(ID_PREFIX) for each in self.seats}
        return len(numbers) == len(self.seats) and all(n.isdecimal() and int(n) <= self.made for n in numbers)

    def without_tokens(self) -> "Seating":
        return self.replace(seats=tuple(each.replace(token_hash="") for each in self.seats))


NO_SEATS = Seating()
