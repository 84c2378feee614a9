"""The words of fifth edition. The docstrings of those that join a shared enum are shown in the contracts."""

from enum import StrEnum

GEAR = ("bedroll", "blanket", "campfire", "tent", "winter_clothes", "skis", "map")


class Pace(StrEnum):
    """How fast a party travels."""

    slow = "slow"
    normal = "normal"
    fast = "fast"


PACES = tuple(Pace)
"""From the slowest."""


def slower(first: Pace, second: Pace) -> Pace:
    return first if PACES.index(first) <= PACES.index(second) else second


class CreatureSize(StrEnum):
    """A creature's size, which sets what it eats and drinks."""

    TINY = "TINY"
    SMALL = "SMALL"
    MEDIUM = "MEDIUM"
    LARGE = "LARGE"
    HUGE = "HUGE"
    GARGANTUAN = "GARGANTUAN"


class Skill(StrEnum):
    PERCEPTION = "perception"
    SURVIVAL = "survival"
    STEALTH = "stealth"


class Srd5Purpose(StrEnum):
    """EXTENDED_TRAVEL, HUNGER, COLD and HEAT are a member's own Constitution saves.

    DISTANCE and STEALTH are the world's dice for an Encounter.
    """

    EXTENDED_TRAVEL = "EXTENDED_TRAVEL"
    HUNGER = "HUNGER"
    COLD = "COLD"
    HEAT = "HEAT"
    DISTANCE = "DISTANCE"
    STEALTH = "STEALTH"


class Srd5RulingKind(StrEnum):
    """PACE, HEADWAY (part of the way into a hex), SAVE and THIRST."""

    PACE = "PACE"
    HEADWAY = "HEADWAY"
    SAVE = "SAVE"
    THIRST = "THIRST"


class Srd5EffectKind(StrEnum):
    """EXHAUSTION has the `amount` of levels gained, which is negative as they end."""

    EXHAUSTION = "EXHAUSTION"


class Srd5Condition(StrEnum):
    """EXHAUSTED is any level of exhaustion."""

    EXHAUSTED = "EXHAUSTED"
