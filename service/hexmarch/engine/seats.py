"""A player's own place at the table."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.models import FrozenModel, Id, Name

SeatMembers = Annotated[tuple[Id, ...], Field(max_length=LARGEST_PARTY)]


class Seat(FrozenModel):
    """One player, or one spectator, with a token of their own."""

    id: Id
    """The seat's id, which no later seat is given."""
    name: Name
    """What the journal calls them."""
    members: SeatMembers
    """The members that they roll for. A spectator has none, and can only read."""
