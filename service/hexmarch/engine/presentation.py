"""How actions and fields look to a GM. These marks go beside what they describe, and `capabilities` passes them on.

All are optional. A label is otherwise made from the name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Placement(StrEnum):
    """Where a front end offers an action: always in view (BAR), in a MENU, or only in its CONTEXT, such as a hex."""

    BAR = "BAR"
    MENU = "MENU"
    CONTEXT = "CONTEXT"


@dataclass(frozen=True)
class Offer:
    """An action's `offer`: its button, and the form behind it."""

    label: str = ""
    icon: str = ""
    title: str = ""
    confirm: str = ""
    hint: str = ""
    placement: Placement | None = None
    """Left out, a system's own actions that players may take are in the bar, and the rest in the menu."""
    alternatives: tuple[str, ...] = ()
    """Actions with no input that the form offers in place of this one."""


@dataclass(frozen=True)
class Ask:
    """Marks a field with how a form asks for it. Any callable is given the game."""

    label: str = ""
    blank: str = ""
    """What it means to leave the field out."""
    initial: Any = None
    """What the form starts with, where that is not the field's default. It may be a callable."""
    current: str = ""
    """The path in the session of the value that the field replaces."""
    choice_label: Callable[[Any, str], str] | None = None
    minor: bool = False
    """Whether it is so seldom needed that a form folds it away."""
    gm_only: bool = False
    """Whether players are not asked."""
    if_allowed: str = ""
    """Ask only while the session allows this action."""
    until_set: str = ""
    """Ask only while this field of the session is null."""
    per_period: Callable[[Any], int] | None = None
    """Makes a list one item for each period from now until dawn, and at least this many."""


@dataclass(frozen=True)
class Show:
    """Marks a field of a status, a member or an Encounter as worth showing. A field may have several.

    In `text`, `{}` is the value, `{+}` the value with its sign, and `{name}` one of its own fields. `(s)` is an `s`
    unless the number before it is 1. A list is shown item by item, and null or false is not shown.
    """

    heading: str
    """Fields with one heading are shown together."""
    text: str = "{}"
    detail: bool = False
    """Whether it is in small print, which a small screen may drop."""
    icon: str = ""


TIME, WEATHER, SUPPLIES, MOVEMENT = "Time", "Weather", "Supplies", "Movement"
"""The headings that every status has. A system may add others."""
SUMMARY, AILMENTS = "Summary", "Ailments"
"""The headings of a member. An Encounter has only a summary. An ailment of 0 is not shown."""
