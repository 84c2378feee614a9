"""The part of a member that SPAGS plays by, and that Western Reaches games have always kept and shown too."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.members import Bonus, Member, OnSheet
from hexmarch.engine.presentation import SUMMARY, Ask, Show
from hexmarch.models import Choices, Key

Gear = Annotated[Key, Choices("equipment")]


class NightVision(StrEnum):
    """How well a member sees at night: not at all, somewhat (DARKVISION), or as well as by day."""

    NONE = "NONE"
    DARKVISION = "DARKVISION"
    AS_BY_DAY = "AS_BY_DAY"


class SkilledMember(Member):
    survival: Annotated[OnSheet[Bonus], Show(SUMMARY, "Survival {+}", detail=True)] = 0
    """The Survival skill's total bonus."""
    perception: OnSheet[Bonus] = 0
    """The Perception skill's total bonus."""
    fortitude: OnSheet[Bonus] = 0
    """The Fortitude save's total bonus."""
    reflex: OnSheet[Bonus] = 0
    """The Reflex save's total bonus."""
    wilderness_stride: Annotated[OnSheet[bool], Ask("Wilderness Stride")] = False
    """Whether they have Wilderness Stride or the like."""
    night_vision: Annotated[OnSheet[NightVision], Ask(minor=True)] = NightVision.NONE
    """How well they see at night."""
    equipment: OnSheet[Annotated[tuple[Gear, ...], Field(max_length=50), Ask("Camping gear", minor=True)]] = (
        "blanket",
        "campfire",
    )
    """Camping gear: `blanket`, `campfire`, `tent`, `mosquito_netting`."""
