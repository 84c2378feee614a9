"""What route-finding and forecasts need from a system, so that they never ask which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import log
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from hexmarch.engine.actions import Action
from hexmarch.engine.game import Game, R, S
from hexmarch.engine.state import State, Subsystem
from hexmarch.maps.grid import Cell
from hexmarch.maps.world import World

if TYPE_CHECKING:
    from hexmarch.engine.turn import Turn

Stance = TypeVar("Stance", bound=Hashable)
Leg = TypeVar("Leg", bound=Hashable)

_ABOVE_ANY_TIME = 2**48


class Pace(ABC, Generic[Stance, Leg]):
    """A party's movement with no dice in it, built on the functions that travel itself runs.

    A stance is all that the way here means for the way on, and a leg is all that matters about one step.
    """

    key: Hashable
    """Under one ruleset, paces with equal keys differ only in `start`."""
    start: Stance
    least: int
    """No step costs less."""
    unit: int = 1
    """What a unit or point of movement costs."""

    @abstractmethod
    def leg(self, world: World, origin: Cell, side: int) -> Leg | None:
        """The step through this side, if it can ever be made.

        It may depend on the two places, the way along the step and the rivers of both, but not on where they are.
        Out of a hex that ways leave by more than two sides, it may also depend on how those ways run.
        """

    @abstractmethod
    def step(self, stance: Stance, leg: Leg) -> tuple[int, Stance] | None:
        """What the step costs, with every halt and toil that comes first, and the stance after it."""

    def rivalry(self, stance: Stance) -> tuple[Hashable, int]:
        """The stance's kind, and the lead with which it does no worse than any of that kind in the same hex."""
        return stance, 0

    def ideal(self, stance: Stance) -> Stance | None:
        """One of a few stances that stand in for this one in estimates, if the pace has such.

        From it, a step costs no more, and leads to the ideal of where this one's leads.
        """
        return None


AnyPace = Pace[Any, Any]


def risk_cost(chance: float) -> int:
    """A cost that adds up as chances combine, and outweighs any cost in time."""
    return round(-log(max(1 - chance, 1e-9)) * 2**24) * _ABOVE_ANY_TIME


@dataclass(frozen=True)
class Orders:
    """How a party means to travel."""

    method: str | None = None
    push: bool | None = None
    by_night: bool = False
    forage_below_days: int = 0

    def call_for_foraging(self, state: State[Any]) -> bool:
        return state.runs(Subsystem.SUPPLIES) and state.person_days < self.forage_below_days * len(
            state.living
        )


class Guide(ABC, Generic[R, S]):
    """A system's advice to planning. It takes the party to be where the party believes that it is."""

    @abstractmethod
    def pace(self, game: Game[R, S], orders: Orders) -> AnyPace:
        """Costs are time. Refuses orders that the system cannot follow."""

    @abstractmethod
    def wary_pace(self, game: Game[R, S], orders: Orders) -> AnyPace:
        """Costs are risk first, and then time."""

    @abstractmethod
    def time_left(self, game: Game[R, S], orders: Orders, *, whole_day: bool) -> int:
        """What is left of this period or this day's travel, as a cost of `pace`."""

    @abstractmethod
    def time_taken(self, game: Game[R, S], orders: Orders, legs: Sequence[Any]) -> dict[str, int]:
        """What these legs of `pace` take, as the fields of `Route` that this system has."""

    def settle(self, game: Game[R, S], orders: Orders) -> Orders:
        """The orders, with whatever they leave to today's choices filled in for the days to come."""
        return orders

    def trust_reckoning(self, turn: "Turn[R, S]", *, still_lost: bool) -> None:
        """Puts a lost party where it reckons, and drops all that tells of the truth.

        If it is `still_lost`, what it cannot know is rolled afresh. By default a party always knows where it is.
        """

    @abstractmethod
    def next_action(self, game: Game[R, S], orders: Orders, path: Sequence[Cell]) -> Action:
        """What a party under these orders does now: travel the start of the path, or first camp or forage.

        A lost party has no path, and stays where it is until it has its bearings.
        """
