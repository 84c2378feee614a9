"""Long jobs pause between short stretches, so that their caller can let other work in."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]

HEXES_BETWEEN_PAUSES = 16


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
