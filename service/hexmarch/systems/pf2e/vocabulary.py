"""What Pathfinder 2e adds to the enums that every system shares."""

from enum import StrEnum


class Pf2ePurpose(StrEnum):
    """FORTIFY and MAPPING are a member's own checks too. EVENT_KIND and DAMAGE are the world's dice."""

    FORTIFY = "FORTIFY"
    MAPPING = "MAPPING"
    EVENT_KIND = "EVENT_KIND"
    DAMAGE = "DAMAGE"


class Pf2eRulingKind(StrEnum):
    """PROGRESS (something part-paid), FORCED_MARCH, FORTIFY, MAPPING, EXPOSURE, THIRST and FAME."""

    PROGRESS = "PROGRESS"
    FORCED_MARCH = "FORCED_MARCH"
    FORTIFY = "FORTIFY"
    MAPPING = "MAPPING"
    EXPOSURE = "EXPOSURE"
    THIRST = "THIRST"
    FAME = "FAME"


class Pf2eCondition(StrEnum):
    """FATIGUED comes of a forced march, the weather, or going without rest or food."""

    FATIGUED = "FATIGUED"
