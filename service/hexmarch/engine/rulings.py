"""A ruling says what happened, by which rule, and on what dice."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from hexmarch.engine.dice import Roll
from hexmarch.engine.ruleset import Citation, Origin, Rule
from hexmarch.maps.shapes import Hex
from hexmarch.shapes import Answer, Id, Value


class RulingKind(StrEnum):
    """What a ruling is about."""

    START = "START"
    MOVE = "MOVE"
    PORTAGE = "PORTAGE"
    CLIMB = "CLIMB"
    BLOCKED = "BLOCKED"
    METHOD = "METHOD"
    SIGHT = "SIGHT"
    WAIT = "WAIT"
    NIGHTFALL = "NIGHTFALL"
    WEATHER = "WEATHER"
    NAVIGATION = "NAVIGATION"
    LOST = "LOST"
    FOUND = "FOUND"
    FORAGE = "FORAGE"
    SUPPLIES = "SUPPLIES"
    THIRST = "THIRST"
    HUNGER = "HUNGER"
    HEALTH = "HEALTH"
    CAMP = "CAMP"
    REST = "REST"
    DISEASE = "DISEASE"
    EVENT_CHECK = "EVENT_CHECK"
    EVENT = "EVENT"
    SAVE = "SAVE"
    ENCOUNTER = "ENCOUNTER"
    RESOLUTION = "RESOLUTION"
    SEARCH = "SEARCH"
    DISCOVERY = "DISCOVERY"
    QUEST = "QUEST"
    FAME = "FAME"
    RENOWN = "RENOWN"
    REACTION = "REACTION"
    CAROUSING = "CAROUSING"
    ROLL_NEEDED = "ROLL_NEEDED"
    OVERRIDE = "OVERRIDE"
    NOTE = "NOTE"
    UNDO = "UNDO"
    REDO = "REDO"


class Stop(StrEnum):
    """Why an action stopped where it did.

    ARRIVED: the path is done. NIGHTFALL: ask again to go on by night. EVENT: something happened on the way.
    ENCOUNTER: see `pendingEvent`. LOST: the party has seen that it is lost. FOUND: it knows where it is again,
    and needs a new path. BLOCKED: the next step cannot be made. OUT_OF_MOVEMENT: the day's movement is spent.
    PARTY_DOWN: nobody can go on. ROLL_NEEDED: see `neededRolls`.
    """

    ARRIVED = "ARRIVED"
    NIGHTFALL = "NIGHTFALL"
    EVENT = "EVENT"
    LOST = "LOST"
    BLOCKED = "BLOCKED"
    OUT_OF_MOVEMENT = "OUT_OF_MOVEMENT"
    FOUND = "FOUND"
    PARTY_DOWN = "PARTY_DOWN"
    ENCOUNTER = "ENCOUNTER"
    ROLL_NEEDED = "ROLL_NEEDED"


class Modifier(Value):
    """One named part of a total or a DC."""

    name: str
    """What it is for."""
    value: int
    """What it adds."""
    origin: Origin | None = None
    """Where its rule comes from. Null for a number off a member's sheet."""


class Check(Answer, Value):
    """A roll against a DC."""

    dc: int
    """The total to meet."""
    total: int
    """The die plus the modifiers."""
    success: bool
    """Whether the check succeeded."""
    modifiers: tuple[Modifier, ...]
    """What was added to the die."""
    dc_modifiers: tuple[Modifier, ...]
    """What the DC is made of, starting with its base."""


class Outcome(Answer, Value):
    """A roll that is read on a table."""

    total: int
    """The dice plus the modifiers."""
    modifiers: tuple[Modifier, ...] = ()
    """What was added to the dice."""
    result: str | None = None
    """The table's answer, as a key such as `hostile`."""


class Ruling(Answer, Value):
    """One thing that happened, and why."""

    kind: RulingKind
    """What it is about."""
    day: int
    """The day on which it happened."""
    period: int
    """The period in which it happened."""
    text: str
    """A plain sentence to post to chat. It can hold users' names, so treat it as text and not as markup."""
    rule: str
    """The id of the rule that decided it."""
    origin: Origin
    """Where that rule comes from."""
    also: tuple[Citation, ...] = ()
    """Other rules that had a part in it."""
    hex: Hex | None = None
    """The hex that it concerns."""
    member: Id | None = None
    """The member that it concerns."""
    rolls: tuple[Roll, ...] = ()
    """The dice behind it."""
    check: Check | None = None
    """The check that was made."""
    outcome: Outcome | None = None
    """The table that was read."""
    secret: bool = False
    """True if only the GM is told."""


def modifier(name: str, value: int, rule: Rule | None = None) -> Modifier:
    return _modifier(name, value, rule.origin if rule else None)


@lru_cache(maxsize=4096)
def _modifier(name: str, value: int, origin: Origin | None) -> Modifier:
    return Modifier(name=name, value=value, origin=origin)


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum([part.value for part in modifiers])


def check_of(roll: Roll, modifiers: Iterable[Modifier], dc_modifiers: Iterable[Modifier]) -> Check:
    """A skill or ability check, on which a natural 1 or 20 means nothing."""
    modifiers, dc_modifiers = tuple(modifiers), tuple(dc_modifiers)
    total, dc = roll.total + total_of(modifiers), total_of(dc_modifiers)
    return Check(dc=dc, total=total, success=total >= dc, modifiers=modifiers, dc_modifiers=dc_modifiers)
