"""The rows of SPAGS's event and fame tables."""

from enum import StrEnum
from typing import Literal

from hexmarch.engine.dice import Dice
from hexmarch.engine.ruleset import Band, Count, Percent, Phrase, Positive, Signed
from hexmarch.engine.tables import Row
from hexmarch.shapes import Value


class EventKind(StrEnum):
    MONSTER = "MONSTER"
    ENEMY = "ENEMY"
    AUTHORITY = "AUTHORITY"
    TRAVELLER = "TRAVELLER"
    MISHAP = "MISHAP"
    DISEASE = "DISEASE"
    HAZARD = "HAZARD"
    DISCOVERY = "DISCOVERY"


class Save(Value):
    kind: Literal["fortitude", "reflex"]
    dc: Signed


class Happening(Row):
    """An Event that applies itself."""

    text: Phrase
    weight: Positive = 1
    gain: Dice | None = None
    """Person-days of supplies."""
    loss: Dice | None = None
    damage: Dice | None = None
    """To each member, unless they make the save."""
    nonlethal: bool = False
    save: Save | None = None
    lost: bool = False
    finds_sites: bool = False
    """The row is on the table only in a hex with a hidden site, which it uncovers."""


class GloryBand(Band):
    recognition: Percent
    patrols: Count
    guards: Count
    alertness: Percent
    attack_on_sight: Percent
    honour: Phrase
    missions: Phrase


class NotorietyBand(Band):
    reputation: Phrase
    authorities: Count
    arrest: Percent
    suspicion: Percent
