"""What SPAGS adds to the enums that all systems share. Each docstring is shown in the contracts."""

from enum import StrEnum


class SpagsPurpose(StrEnum):
    """THIRST, HUNGER, DISEASE and HAZARD are a member's own checks too.

    EVENT_KIND, RECOGNITION, ALERTNESS, DISPOSITION, DAMAGE and ONSET are the world's dice.
    """

    THIRST = "THIRST"
    HUNGER = "HUNGER"
    DISEASE = "DISEASE"
    HAZARD = "HAZARD"
    EVENT_KIND = "EVENT_KIND"
    RECOGNITION = "RECOGNITION"
    ALERTNESS = "ALERTNESS"
    DISPOSITION = "DISPOSITION"
    DAMAGE = "DAMAGE"
    ONSET = "ONSET"


class SpagsRulingKind(StrEnum):
    """PORTAGE, CLIMB, NIGHTFALL, THIRST, DISEASE, EVENT, SAVE and FAME."""

    PORTAGE = "PORTAGE"
    CLIMB = "CLIMB"
    NIGHTFALL = "NIGHTFALL"
    THIRST = "THIRST"
    DISEASE = "DISEASE"
    EVENT = "EVENT"
    SAVE = "SAVE"
    FAME = "FAME"


class SpagsEffectKind(StrEnum):
    """NONLETHAL has the `amount` of damage taken, which is negative as it heals. DISEASE is a member's diseases."""

    NONLETHAL = "NONLETHAL"
    DISEASE = "DISEASE"


class SpagsCondition(StrEnum):
    """FATIGUED comes of going without rest, food or water. STAGGERED is nonlethal damage equal to hit points."""

    FATIGUED = "FATIGUED"
    STAGGERED = "STAGGERED"


class SpagsOrigin(StrEnum):
    """PATHFINDER is Pathfinder 1e's open rules."""

    PATHFINDER = "PATHFINDER"


class SpagsSubsystem(StrEnum):
    """DISEASE is catching a disease, and its course."""

    DISEASE = "DISEASE"
