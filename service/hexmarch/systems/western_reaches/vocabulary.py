"""What the Western Reaches adds to the enums that every system shares."""

from enum import StrEnum


class ReachesPurpose(StrEnum):
    """REACTION and CAROUSING are a member's own rolls."""

    REACTION = "REACTION"
    CAROUSING = "CAROUSING"


class ReachesRulingKind(StrEnum):
    """METHOD (how the party travels today), SIGHT, RENOWN, REACTION and CAROUSING."""

    METHOD = "METHOD"
    SIGHT = "SIGHT"
    RENOWN = "RENOWN"
    REACTION = "REACTION"
    CAROUSING = "CAROUSING"


class ReachesTableUse(StrEnum):
    """A table for CAROUSING is read at the total of the carousing roll."""

    CAROUSING = "CAROUSING"
