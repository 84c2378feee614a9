"""Dice as GMs write them in a table: `2d6+1`, `d12+d8`, `1d6x10`, `d66` or a plain number."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hexmarch.engine.dice import Roll, parse
from hexmarch.engine.system import AnyTurn

_READ_AS_DIGITS = ("d44", "d66", "d88", "d666")
"""Each die gives one digit. `1d66` is a die with 66 sides."""


class Formula(NamedTuple):
    dice: tuple[str, ...]
    added: int = 0
    times: int = 1
    as_digits: bool = False

    def totals(self) -> list[int]:
        """Every total that it can give, in order."""
        dice = [parse(each) for each in self.dice]
        if self.as_digits:
            count, sides = dice[0]
            return [_digits(faces) for faces in product(range(1, sides + 1), repeat=count)]
        least, most = sum(count for count, _ in dice), sum(count * sides for count, sides in dice)
        return [(total + self.added) * self.times for total in range(least, most + 1)]

    def roll(self, turn: AnyTurn, purpose: str) -> tuple[int, list[Roll]]:
        rolls = [turn.roll(purpose, each) for each in self.dice]
        total = _digits(rolls[0].faces) if self.as_digits else sum(roll.total for roll in rolls)
        return (total + self.added) * self.times, rolls


def _digits(faces: tuple[int, ...]) -> int:
    return int("".join(map(str, faces)))


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    """The text must match `NUMBER_PATTERN`."""
    if text in _READ_AS_DIGITS:
        return Formula((f"{len(text) - 1}d{text[1]}",), as_digits=True)
    terms, _, times = text.partition("x")
    dice, added = [], 0
    for term in re.findall(r"[+-]?[^+-]+", terms):
        count, is_dice, sides = term.removeprefix("+").partition("d")
        if is_dice:
            dice.append(f"{count or 1}d{sides}")
        else:
            added += int(count)
    return Formula(tuple(dice), added, int(times or 1))
