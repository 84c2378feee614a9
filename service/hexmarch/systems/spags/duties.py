"""What members do in camp."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.campaign import Game
from hexmarch.engine.members import MemberId
from hexmarch.engine.presentation import Ask
from hexmarch.models import FrozenModel
from hexmarch.systems.spags.ruleset import SpagsRules

LONGEST_STAY = 60
"""In periods."""
Periods = Annotated[int, Field(ge=1, le=LONGEST_STAY)]


class Activity(StrEnum):
    """What a member does for a period in camp."""

    REST = "REST"
    STUDY = "STUDY"
    FORAGE = "FORAGE"
    WATCH = "WATCH"


def _rest_and_a_watch(game: Game[SpagsRules, Any]) -> int:
    return game.rules.camp.rest.periods + 1


class Duty(FrozenModel):
    """How one member spends a camp."""

    member: MemberId
    """Who."""
    activities: Annotated[
        tuple[Activity, ...], Field(max_length=LONGEST_STAY), Ask(per_period=_rest_and_a_watch)
    ]
    """One for each period, in order. They rest once the list runs out."""
