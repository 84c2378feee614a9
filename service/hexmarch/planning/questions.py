"""What can be asked of planning, and its answers."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.composition import composed_fields
from hexmarch.engine.actions import Path
from hexmarch.engine.dice import Seed
from hexmarch.engine.planner import Orders
from hexmarch.engine.rulings import Ruling
from hexmarch.engine.system import AnyGame
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel, M, Request, derive
from hexmarch.systems.registry import SYSTEMS

MOST_RUNS = 5_000
MOST_DAYS = 1_000


class Preference(StrEnum):
    """FASTEST arrives soonest. SAFEST runs the least risk on the way, and is the fastest of those that do."""

    FASTEST = "FASTEST"
    SAFEST = "SAFEST"


class Span(StrEnum):
    """What is left of this PERIOD, or of this DAY. Where movement is given by the day, the two are the same."""

    PERIOD = "PERIOD"
    DAY = "DAY"


def _with_orders(question: type[M]) -> type[M]:
    """Adds the fields of every system's `Orders`."""
    own = {system.name: system.planner.orders_model for system in SYSTEMS.values()}
    return derive(question, composed_fields(own))


def _with_time_taken(answer: type[M]) -> type[M]:
    """Adds the fields of every system's `TimeTaken`."""
    own = {system.name: system.planner.time_taken_model for system in SYSTEMS.values()}
    return derive(answer, composed_fields(own))


class PlanningQuestion(Request):
    """A subclass declares its own fields, and is decorated with `_with_orders`."""

    def orders_in(self, game: AnyGame) -> Orders:
        """Refuses any that the game's system has no use for, or cannot follow."""
        (without_orders,) = type(self).__bases__
        planner = game.system.planner
        orders: Orders = planner.settle(game, game.system.narrow(self, planner.orders_model, without_orders))
        return orders


@_with_orders
class FindRoute(PlanningQuestion):
    """The fastest or the safest known way to a hex, day by day, if nothing goes wrong."""

    operation_name = "route"
    example = {"to": {"col": 8, "row": 8}}

    to: Hex
    """Where to go."""
    prefer: Preference = Preference.FASTEST
    """What makes one way better than another."""


@_with_orders
class Reachable(PlanningQuestion):
    """The known hexes that the party can still enter this period or this day, if nothing goes wrong."""

    example = {"within": "DAY"}

    within: Span = Span.PERIOD
    """How long it has. Once night has fallen, the day runs to dawn."""


@_with_orders
class MakeForecast(PlanningQuestion):
    """The odds of a journey, from playing it many times on fresh dice. It tells nothing of the game's own."""

    operation_name = "forecast"
    example = {"to": {"col": 8, "row": 8}, "runs": 50}

    to: Hex | None = None
    """Where to go, by the route that `prefer` picks."""
    path: Path | None = None
    """The hexes to enter in order, in place of `to`."""
    prefer: Preference = Preference.FASTEST
    """Which route to take to `to`. A `path` leaves no choice."""
    forage_below_days: Annotated[int, Field(ge=0, le=1_000)] = 1
    """Everyone able forages once a day while the stores hold fewer days' food than this. 0 is never."""
    runs: Annotated[int, Field(ge=1, le=MOST_RUNS)] | None = None
    """How many times to play it. Left out: 400, or as many as the limit on runs times days allows."""
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] | None = None
    """The days after which a run gives up, counting today. Left out: three times the route's, and ten more."""
    seed: Seed = ""
    """Any text. The same seed gives the same answer, and another gives another sample."""


class Moment(FrozenModel):
    """A time on the game's clock."""

    day: int
    """The day."""
    period: int
    """The period of that day."""


class Stage(FrozenModel):
    """One day of a route."""

    day: int
    """The day, by the game's clock."""
    hexes: tuple[Hex, ...]
    """The hexes entered, in order. Empty on a day that is spent getting past an obstacle, or waiting out a storm."""
    ends_at: Hex
    """Where the party is at the end of the day, or of the route."""
    rulings: tuple[Ruling, ...]
    """Each step, and each obstacle that takes time, with its period and its reasons."""
    happenings: tuple[str, ...] = ()
    """The names of those that the caller knows of, for which play stops at this day's dawn. A stop takes no time."""


@_with_time_taken
class Route(FrozenModel):
    """A way to a hex, and what it takes if nothing goes wrong."""

    hexes: tuple[Hex, ...]
    """The hexes to enter in order, as `travel` takes them for its `path`. Empty if the party is there."""
    arrival: Moment
    """When the last hex is entered."""
    itinerary: tuple[Stage, ...]
    """Each day from today to the day of arrival."""


class HexInReach(Hex):
    """A hex that the party can still enter."""

    movement: float
    """The least movement that it uses up, in the units of the session's `movementLeft`."""


class Reach(FrozenModel):
    """Where the party can get to."""

    hexes: tuple[HexInReach, ...]
    """The hexes, soonest first, without the one that it is in."""


class Chance(FrozenModel):
    """The share of runs in which something happened, from 0 to 1."""

    estimate: float
    """The share."""
    standard_error: float
    """Its sampling error. Four times the runs halves it."""
    low: float
    """The bottom of its 95% Wilson interval."""
    high: float
    """The top of that interval, which is above 0 even if no run saw it happen."""


class ArrivalTime(Moment):
    """A time at which some runs arrived."""

    chance: Chance
    """Of arriving at this time."""
    by_then: Chance
    """Of arriving at this time or sooner."""


class Forecast(FrozenModel):
    """The odds of a journey."""

    route: Route
    """The route that each run sets out on."""
    runs: int
    """How many runs were played."""
    days: int
    """The days after which a run gave up."""
    arrivals: tuple[ArrivalTime, ...]
    """The spread of arrival times, earliest first."""
    median_arrival: Moment | None
    """When half of the runs had arrived. Null if fewer ever did."""
    arriving: Chance
    """Of arriving within `days`."""
    getting_lost: Chance
    """Of being lost at least once."""
    meeting_something: Chance
    """Of at least one Encounter."""
    running_out_of_food: Chance
    """Of a day on which someone goes unfed."""
