"""What SPAGS adds to the enums that all systems share. Each docstring is shown in the contracts."""

from enum import StrEnum


class SpagsPurpose(StrEnum):
    """SEARCH, THIRST, HUNGER, DISEASE and HAZARD are a member's own checks too.

    EVENT_KIND, RECOGNITION, ALERTNESS, DISPOSITION, DAMAGE, ONSET, QUEST_COLUMN and QUEST_ROW are the world's dice.
    """

    SEARCH = "SEARCH"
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
    QUEST_COLUMN = "QUEST_COLUMN"
    QUEST_ROW = "QUEST_ROW"


class SpagsRulingKind(StrEnum):
    """PORTAGE, CLIMB, NIGHTFALL, THIRST, DISEASE, EVENT, SAVE, SEARCH, DISCOVERY, QUEST and FAME."""

    PORTAGE = "PORTAGE"
    CLIMB = "CLIMB"
    NIGHTFALL = "NIGHTFALL"
    THIRST = "THIRST"
    DISEASE = "DISEASE"
    EVENT = "EVENT"
    SAVE = "SAVE"
    SEARCH = "SEARCH"
    DISCOVERY = "DISCOVERY"
    QUEST = "QUEST"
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
