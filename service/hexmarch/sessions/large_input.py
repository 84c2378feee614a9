"""Input that would hold up a worker just to be checked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from hexmarch.models import Request

S = TypeVar("S", bound=Request, covariant=True)


@dataclass(frozen=True)
class LargeInput(Generic[S]):
    """It pickles cheaply, so that the process which does the work can also parse and check it."""

    read: Callable[[], S]
    """Raises a `Refusal` if the input is faulty."""


def checked(given: S | LargeInput[S]) -> S:
    return given.read() if isinstance(given, LargeInput) else given
