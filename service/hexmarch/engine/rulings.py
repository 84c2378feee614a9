"""A ruling says what happened, by which rule, and on what dice."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec.structs import force_setattr

from hexmarch.engine.dice import Roll
from hexmarch.engine.effects import Effect
from hexmarch.engine.ruleset import AnyOrigin, Citation, Rule
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel, Id, OpenEnum


class RulingKind(StrEnum):
    """What a ruling is about. CHANGE only carries effects whose cause is secret. KEY is the GM's note on a hex."""

    START = "START"
    MOVE = "MOVE"
    BLOCKED = "BLOCKED"
    WAIT = "WAIT"
    DOWNTIME = "DOWNTIME"
    SEASON = "SEASON"
    HAPPENING = "HAPPENING"
    WEATHER = "WEATHER"
    NAVIGATION = "NAVIGATION"
    LOST = "LOST"
    FOUND = "FOUND"
    FORAGE = "FORAGE"
    SUPPLIES = "SUPPLIES"
    HUNGER = "HUNGER"
    HEALTH = "HEALTH"
    CAMP = "CAMP"
    REST = "REST"
    EVENT_CHECK = "EVENT_CHECK"
    ENCOUNTER = "ENCOUNTER"
    RESOLUTION = "RESOLUTION"
    KEY = "KEY"
    DISCOVERY = "DISCOVERY"
    SEARCH = "SEARCH"
    SITE = "SITE"
    QUEST = "QUEST"
    TABLE = "TABLE"
    ROLL_NEEDED = "ROLL_NEEDED"
    ROLL_GIVEN = "ROLL_GIVEN"
    PARTY = "PARTY"
    MEETING = "MEETING"
    TRANSPORT = "TRANSPORT"
    OVERRIDE = "OVERRIDE"
    NOTE = "NOTE"
    UNDO = "UNDO"
    REDO = "REDO"
    CHANGE = "CHANGE"


RULING_KINDS = OpenEnum(RulingKind)
AnyRulingKind = Annotated[str, RULING_KINDS]


class Audience(StrEnum):
    """Who is told of a ruling: the PARTY's players and the GM, or the GM alone."""

    PARTY = "PARTY"
    GM = "GM"


class Stop(StrEnum):
    """Why an action stopped where it did.

    ARRIVED: the path is done. NIGHTFALL: ask again to go on by night. EVENT: something happened on the way.
    ENCOUNTER: see `pendingEvent`. LOST: the party has seen that it is lost. FOUND: it knows where it is again,
    and needs a new path. BLOCKED: the next step cannot be made. OUT_OF_MOVEMENT: the day's movement is spent.
    PARTY_DOWN: nobody can go on. ROLL_NEEDED: see `neededRolls`. HAPPENING: one has fallen due at dawn.
    DISCOVERY: the party has come to a site that is new to it, or to a hex that the GM has marked to stop at.
    HARDSHIP: in downtime, someone has begun to go unfed, or has fallen.
    """

    ARRIVED = "ARRIVED"
    NIGHTFALL = "NIGHTFALL"
    EVENT = "EVENT"
    HAPPENING = "HAPPENING"
    LOST = "LOST"
    BLOCKED = "BLOCKED"
    OUT_OF_MOVEMENT = "OUT_OF_MOVEMENT"
    FOUND = "FOUND"
    PARTY_DOWN = "PARTY_DOWN"
    ENCOUNTER = "ENCOUNTER"
    ROLL_NEEDED = "ROLL_NEEDED"
    DISCOVERY = "DISCOVERY"
    HARDSHIP = "HARDSHIP"


URGENCY = {
    Stop.ARRIVED: 0,
    Stop.NIGHTFALL: 10,
    Stop.DISCOVERY: 15,
    Stop.EVENT: 20,
    Stop.HARDSHIP: 22,
    Stop.HAPPENING: 25,
    Stop.LOST: 30,
    Stop.BLOCKED: 40,
    Stop.OUT_OF_MOVEMENT: 50,
    Stop.FOUND: 60,
    Stop.PARTY_DOWN: 70,
    Stop.ENCOUNTER: 80,
    Stop.ROLL_NEEDED: 90,
}
"""Of several reasons to stop, the one with the highest figure is reported."""


class Modifier(FrozenModel):
    """One named part of a total or a DC."""

    name: str
    """What it is for."""
    value: int
    """What it adds."""
    origin: AnyOrigin | None = None
    """Where its rule comes from. Null for a number off a member's sheet."""


class Check(FrozenModel):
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


class Outcome(FrozenModel):
    """A roll that is read on a table."""

    total: int
    """The dice plus the modifiers."""
    modifiers: tuple[Modifier, ...] = ()
    """What was added to the dice."""
    result: str | None = None
    """The table's answer, as a key such as `hostile`."""


class Ruling(FrozenModel):
    """One thing that happened, and why."""

    kind: AnyRulingKind
    """What it is about."""
    day: int
    """The day on which it happened."""
    period: int
    """The period in which it happened."""
    text: str
    """A plain sentence to post to chat. It can hold users' names, so treat it as text and not as markup."""
    rule: str
    """The id of the rule that decided it."""
    origin: AnyOrigin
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
    effects: tuple[Effect, ...] = ()
    """What it changed."""
    audience: Audience = Audience.PARTY
    """Who is told."""
    secret: bool = False
    """True if only the GM is told."""

    def __post_init__(self) -> None:
        # A journal entry of format 1 has `secret` alone.
        if self.secret:
            force_setattr(self, "audience", Audience.GM)


def modifier(name: str, value: int, rule: Rule | None = None) -> Modifier:
    return _modifier(name, value, rule.origin if rule else None)


@lru_cache(maxsize=4096)
def _modifier(name: str, value: int, origin: str | None) -> Modifier:
    return Modifier(name=name, value=value, origin=origin)


def total_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for part in modifiers:
        total += part.value
    return total


def _added_to(roll: Roll, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """The rules' modifiers and any one-off bonus, or whatever brings the dice to a total that was given."""
    if roll.given_total is not None:
        name = "the table's modifiers" if roll.faces else "the given total"
        return (Modifier(name=name, value=roll.given_total - roll.total),)
    if roll.bonus:
        return (*modifiers, Modifier(name=roll.bonus_name or "one-off bonus", value=roll.bonus))
    return tuple(modifiers)


def outcome_of(roll: Roll, modifiers: Iterable[Modifier]) -> Outcome:
    """A member's own roll on a table. Only this and `check_of` honour a given total or bonus."""
    modifiers = _added_to(roll, modifiers)
    return Outcome(total=roll.total + total_of(modifiers), modifiers=modifiers)


def check_of(roll: Roll, modifiers: Iterable[Modifier], dc_modifiers: Iterable[Modifier]) -> Check:
    """A skill or ability check, on which a natural 1 or 20 means nothing."""
    modifiers, dc_modifiers = _added_to(roll, modifiers), tuple(dc_modifiers)
    total, dc = roll.total + total_of(modifiers), total_of(dc_modifiers)
    return Check(dc=dc, total=total, success=total >= dc, modifiers=modifiers, dc_modifiers=dc_modifiers)
