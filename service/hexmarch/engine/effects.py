"""What a ruling changed, as data."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel, Id, JsonObject, OpenEnum


class EffectKind(StrEnum):
    """What changed.

    HIT_POINTS, SUPPLIES (person-days), FAME and TIME (periods) have an `amount`. CONDITION has a `key`, and an
    amount of 1 when it is gained or -1 when it ends. WEATHER has a `key`. POSITION, HEXES_SEEN and HEXES_HIDDEN
    have `hexes`. MAP: read these `hexes` again, or the whole map if there are none. RULES: read the rules again.
    MEMBER and STATUS: any other field of a member or of the session. Only the GM gets TRUE_POSITION,
    SECRET_ENCOUNTER, SECRET_PENDING, SECRET_MAP, SECRET_HEX and SECRET_TABLES (read the tables again).
    PENDING: the rolls that the game waits for. HEX: the session's `hex`.
    ASSETS: the party's `assets`, or the `leftAssets` that it knows of.
    """

    HIT_POINTS = "HIT_POINTS"
    ABILITY_DAMAGE = "ABILITY_DAMAGE"
    CONDITION = "CONDITION"
    MEMBER = "MEMBER"
    MEMBER_JOINED = "MEMBER_JOINED"
    MEMBER_LEFT = "MEMBER_LEFT"
    SUPPLIES = "SUPPLIES"
    ASSETS = "ASSETS"
    FAME = "FAME"
    TIME = "TIME"
    WEATHER = "WEATHER"
    POSITION = "POSITION"
    LOST = "LOST"
    ENCOUNTER = "ENCOUNTER"
    PENDING = "PENDING"
    HEXES_SEEN = "HEXES_SEEN"
    HEXES_HIDDEN = "HEXES_HIDDEN"
    MAP = "MAP"
    OPTIONS = "OPTIONS"
    RULES = "RULES"
    STATUS = "STATUS"
    TRUE_POSITION = "TRUE_POSITION"
    SECRET_ENCOUNTER = "SECRET_ENCOUNTER"
    SECRET_PENDING = "SECRET_PENDING"
    SECRET_MAP = "SECRET_MAP"
    HEX = "HEX"
    SECRET_HEX = "SECRET_HEX"
    SECRET_TABLES = "SECRET_TABLES"


EFFECT_KINDS = OpenEnum(EffectKind)
AnyEffectKind = Annotated[str, EFFECT_KINDS]


class Effect(FrozenModel):
    """One change that a ruling made."""

    kind: AnyEffectKind
    """What changed."""
    member: Id | None = None
    """Whose it is. Null for the party's."""
    amount: int = 0
    """By how much, with its sign. 0 for what is not a number."""
    key: str | None = None
    """The condition, the weather, or the name of the figure that `amount` is added to."""
    hexes: tuple[Hex, ...] = ()
    """The hexes that it concerns."""
    now: JsonObject | None = None
    """The new values of the member's fields, or else the session's. A dot in a name leads into an object."""


@dataclass(frozen=True)
class Reported:
    """Marks a field of a member or a party with the kind of effect that tells everyone of a change to it.

    A member's unmarked fields are told as MEMBER. A party's are told only through its system's status.
    """

    kind: str
    path: str | None = None
    """Where the session shows it, if not under its own name."""
    tally: tuple[str, str] | None = None
    """For a list of scores: the fields of an item that give its effect's `key`, and the figure that `amount` is of."""
