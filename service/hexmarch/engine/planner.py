"""What routes and forecasts need from a system, so that they never ask which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from math import log
from typing import Any, ClassVar, Generic, TypeVar

from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import Game, P, R
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.turn import Turn
from hexmarch.maps.grid import Cell
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel

Progress = TypeVar("Progress", bound=Hashable)
Step = TypeVar("Step", bound=Hashable)

_ABOVE_ANY_TIME = 2**48


class CostModel(ABC, Generic[Progress, Step]):
    """A party's movement with no dice in it, built on the functions that travel itself runs.

    `Progress` is all that the way so far means for the way on, such as the movement spent today. `Step` is all that
    matters about going from one hex to the next, such as the terrain entered.
    """

    key: Hashable
    """Under one ruleset, cost models with equal keys differ only in `start`."""
    start: Progress
    least: int
    """No step costs less."""
    unit: int = 1
    """What one of the system's units of movement costs."""
    special_hexes: Collection[Cell] = ()
    """Those out of which a step also depends on where it is, as at a mooring. They must follow from `key`."""

    @abstractmethod
    def step_through(self, world: World, origin: Cell, side: int) -> Step | None:
        """The step through this side of the hex, if it can ever be made.

        It may depend on the two places, the way along the step and the rivers of both, but not on where they are.
        Out of a hex that ways leave by more than two sides, it may also depend on how those ways run.
        """

    @abstractmethod
    def advance(self, progress: Progress, step: Step) -> tuple[int, Progress] | None:
        """What the step costs, with any halt that must come first, and the progress after it."""

    def dominance(self, progress: Progress) -> tuple[Hashable, int]:
        """Lets a search drop paths. It gives a group and a margin.

        A path that reaches a hex cheaper than another of its group, by at least its margin, is no worse from there on.
        """
        return progress, 0

    def optimistic(self, progress: Progress) -> Progress | None:
        """A stand-in for this progress in lower bounds, from a small set, if the model has such.

        From it a step costs no more, and leads to the stand-in for where the real step leads.
        """
        return None


AnyCostModel = CostModel[Any, Any]


def risk_cost(chance: float) -> int:
    """A cost that adds up as chances combine, and outweighs any cost in time."""
    return round(-log(max(1 - chance, 1e-9)) * 2**24) * _ABOVE_ANY_TIME


class Orders(FrozenModel):
    """How a party means to travel. A system's fields become arguments of `route`, `reachable` and `forecast`."""


class TimeTaken(FrozenModel):
    """What a route takes. A system's fields become fields of `Route`."""


Ordered = TypeVar("Ordered", bound=Orders)


class Planner(ABC, Generic[R, P, Ordered]):
    """A system's side of planning. It takes the party to be where the party believes that it is."""

    orders_model: type[Ordered]
    time_taken_model: type[TimeTaken]
    progress_kinds: ClassVar[Collection[str]] = (RulingKind.MOVE, RulingKind.TRANSPORT)
    """The rulings that an itinerary lists."""

    def settle(self, game: Game[R, P], orders: Ordered) -> Ordered:
        """Refuses orders that cannot be followed, and fills in what they leave to today's choices."""
        return orders

    @abstractmethod
    def fastest(self, game: Game[R, P], orders: Ordered) -> AnyCostModel:
        """Costs are time."""

    def safest(self, game: Game[R, P], orders: Ordered) -> AnyCostModel:
        """Costs are risk first, and then time. By default every way is as safe as any other."""
        return self.fastest(game, orders)

    def at_once(self, orders: Ordered) -> Ordered:
        """The orders for setting out now, whatever the hour."""
        return orders

    def orders_for(self, travel: Any) -> Ordered:
        """The orders that a `Travel` with `to` amounts to: by default, the fields that the two have in common."""
        shared = {
            name: getattr(travel, name)
            for name in self.orders_model.__struct_fields__
            if hasattr(travel, name)
        }
        return self.at_once(self.orders_model(**shared))

    @abstractmethod
    def time_left(self, game: Game[R, P], orders: Ordered, *, whole_day: bool) -> int:
        """What is left of this period or this day's travel, as a cost of `fastest`."""

    @abstractmethod
    def time_taken(self, game: Game[R, P], orders: Ordered, steps: Sequence[Any]) -> TimeTaken:
        """What these steps of `fastest` take."""

    def trust_reckoning(self, turn: Turn[R, P], *, still_lost: bool) -> None:
        """Puts a lost party where it reckons, and drops all that tells of the truth.

        If it is `still_lost`, what it cannot know is rolled afresh. By default a party always knows where it is.
        """

    @abstractmethod
    def next_action(self, game: Game[R, P], orders: Ordered, path: Sequence[Cell], *, forage: bool) -> Action:
        """What a party under these orders does now: travel the start of the path, or first camp or forage.

        `forage` says that its stores are low. A lost party has no path, and stays put until it has its bearings.
        """
