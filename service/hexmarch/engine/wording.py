"""Small pieces of the sentences in rulings."""

from collections.abc import Iterable
from functools import lru_cache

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


def named(cell: Cell, place: Place) -> str:
    return f"{place.name} ({label(cell)})" if place.name else label(cell)
