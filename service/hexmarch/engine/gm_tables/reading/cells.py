"""Ranges, dice and conditions, as people type them."""

import re
from typing import Any

from hexmarch.engine.gm_tables.reading.models import unreadable
from hexmarch.maps.models import NUMBER_PATTERN
from hexmarch.maps.readers.file_limits import quoted

Span = tuple[int | None, int | None]

RANGE = r"\d{1,5}(?: ?(?:[-\u2010-\u2015\u2212]|to|\.\.) ?\d{1,5}|\+| or (?:less|lower|more|higher))?"
DICE = r"\d{0,2}d(?:\d{1,4}|%)(?: ?\+ ?\d{0,2}d\d{1,4})?(?: ?[-+\u2212] ?\d{1,3})?(?: ?[x*\u00d7] ?\d{1,3})?"
_COUNT = r"[1-9]\d{0,2}(?! (?:f(?:oo|ee)?t|miles?|hours?|days?|[gsc]p|or|to|in)\b)"
_KINDS = {"TRAVELER": "TRAVELLER"}
_HOURS = {"night": True, "day": False, "nighttime": True, "daytime": False}
_ANSWERS = {"yes": True, "true": True, "x": True, "no": False, "false": False}
ANYTHING = ("", "-", "\u2013", "\u2014", "any", "all", "both")


def span_of(text: str) -> Span | None:
    """None if it is no range. On percentile dice `00` is 100."""
    text = " ".join(text.lower().split()).rstrip(".):")
    if not re.fullmatch(RANGE, text, re.ASCII):
        return None
    low, *rest = (100 if digits == "00" else int(digits) for digits in re.findall(r"\d+", text))
    if text.endswith(("less", "lower")):
        return None, low
    return (low, None) if text.endswith(("+", "more", "higher")) else (low, rest[0] if rest else low)


def dice_of(text: str) -> str | None:
    """In our spelling. None if it is not dice or a number."""
    dice = (
        "".join(text.lower().split()).replace("d%", "d100").translate(str.maketrans("*\u00d7\u2212", "xx-"))
    )
    dice = "d66" if dice in ("1d6x10+1d6", "d6x10+d6", "(1d6x10)+1d6") else dice
    return dice if re.fullmatch(NUMBER_PATTERN, dice) else None


def dice_within(text: str) -> str | None:
    found = re.search(rf"(?<!\w){DICE}(?!\w)", text, re.IGNORECASE)
    return dice_of(found[0]) if found else None


def split_number(text: str, *, or_count: bool = False) -> tuple[str, str | None]:
    """The words and dice of `2d6 goblins` or `Goblins (2d6)`. Text that has other dice too is left whole.

    With `or_count`, `3 goblins` is split too.
    """
    number = f"{DICE}|{_COUNT}" if or_count else DICE
    found = re.fullmatch(rf"(?P<dice>{number}) (?P<words>\w.*)", text, re.IGNORECASE | re.DOTALL)
    found = found or re.fullmatch(rf"(?P<words>.+) \((?P<dice>{DICE})\)", text, re.IGNORECASE | re.DOTALL)
    if found and not dice_within(found["words"]) and (dice := dice_of(found["dice"])):
        return found["words"], dice
    return text, None


def value_of(column: str, text: str, line: int | None) -> Any:
    """A cell as the field of a row that its column is for."""
    words = ["_".join(each.split()) for each in re.split(r"[,;/]", text.lower()) if each.strip()]
    value: Any
    match column:
        case "weight":
            value = int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
        case "numberDice":
            low, high = span_of(text) or (None, None)
            if low is not None and high is not None and low < high:
                value = dice_of(f"1d{high - low + 1}{low - 1:+}".removesuffix("+0"))
            else:
                value = dice_of(text)
        case "night":
            value = _HOURS.get(text.lower(), _ANSWERS.get(text.lower()))
        case "day":
            value = _ANSWERS.get(text.lower())
        case "kind":
            value = _KINDS.get(text.upper(), text.upper())
        case "seasons":
            value = [word.replace("autumn", "fall").upper() for word in words]
        case _:
            value = words
    if value is None:
        raise unreadable(f"{quoted(text)} cannot be read as `{column}`.", line)
    return value
