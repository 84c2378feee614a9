"""What members do in camp."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.members import MemberId
from hexmarch.models import FrozenModel

LONGEST_STAY = 60
"""In periods."""
Periods = Annotated[int, Field(ge=1, le=LONGEST_STAY)]


class Activity(StrEnum):
    """What a member does for a period in camp."""

    REST = "REST"
    STUDY = "STUDY"
    FORAGE = "FORAGE"
    WATCH = "WATCH"


class Duty(FrozenModel):
    """How one member spends a camp."""

    member: MemberId
    """Who."""
    activities: Annotated[tuple[Activity, ...], Field(max_length=LONGEST_STAY)]
    """One for each period, in order. They rest once the list runs out."""
