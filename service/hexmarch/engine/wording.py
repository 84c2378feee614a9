"""Small pieces of the sentences in rulings."""

from collections.abc import Iterable
from functools import lru_cache

from hexmarch.engine.dice import GivenRoll, Roll
from hexmarch.engine.rulings import Check
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Place


@lru_cache(maxsize=1024)
def spoken(key: str) -> str:
    return key.lower().replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {joiner} {last}" if first else last


def against(check: Check) -> str:
    return f"{check.total} against DC {check.dc}"


def dice_credit(rolls: Iterable[Roll]) -> str:
    """What a ruling adds when real dice decided it."""
    sentences = dict.fromkeys(_credit(roll) for roll in rolls if roll.given_by)
    return "".join(f" {credit}." for credit in sentences)


def _credit(roll: Roll) -> str:
    return f"{'Dice' if roll.given_total is None else 'Total'} given by {roll.given_by}{with_bonus(roll)}"


def with_bonus(roll: Roll | GivenRoll) -> str:
    return f", with {roll.bonus:+} for {roll.bonus_name or 'a one-off bonus'}" if roll.bonus else ""


def named(cell: Cell, place: Place) -> str:
    return f"{place.name} ({label(cell)})" if place.name else label(cell)
