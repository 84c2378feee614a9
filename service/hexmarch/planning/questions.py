"""What can be asked of planning, and its answers."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.actions import LONGEST_PATH
from hexmarch.engine.game import Game
from hexmarch.engine.pace import Orders
from hexmarch.engine.questions import Seed
from hexmarch.engine.rulings import Ruling
from hexmarch.maps.shapes import Hex
from hexmarch.shapes import Key, Shape, Value

MOST_RUNS = 5_000
MOST_DAYS = 1_000


class Preference(StrEnum):
    """FASTEST arrives soonest. SAFEST runs the least risk on the way, and is the fastest of those that do."""

    FASTEST = "FASTEST"
    SAFEST = "SAFEST"


class Span(StrEnum):
    """What is left of this PERIOD, or of this DAY. In the Western Reaches the two are the same."""

    PERIOD = "PERIOD"
    DAY = "DAY"


class Plan(Shape):
    by_night: bool = False
    """SPAGS: true to go on through the night, rather than camp."""
    method: Key | None = None
    """Western Reaches: the method on each day for which it is still to be chosen. Today's if left out."""
    push: bool | None = None
    """Western Reaches: whether to push on each day for which it is still to be chosen."""

    def orders_in(self, game: Game[Any, Any]) -> Orders:
        """Refuses those that the game's system has no use for."""
        return game.system.guide.settle(game, Orders(self.method, self.push, self.by_night))


class FindRoute(Plan):
    """The fastest or the safest known way to a hex, day by day, if nothing goes wrong."""

    to: Hex
    """Where to go."""
    prefer: Preference = Preference.FASTEST
    """What makes one way better than another."""


class Reachable(Plan):
    """The known hexes that the party can still enter this period or this day, if nothing goes wrong."""

    within: Span = Span.PERIOD
    """How long it has. Once night has fallen, the day runs to dawn."""


class MakeForecast(Plan):
    """The odds of a journey, from playing it many times on fresh dice. It tells nothing of the game's own."""

    to: Hex | None = None
    """Where to go, by the route that `prefer` picks."""
    path: Annotated[tuple[Hex, ...], Field(min_length=1, max_length=LONGEST_PATH)] | None = None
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


class Moment(Value):
    """A time on the game's clock."""

    day: int
    """The day."""
    period: int
    """The period of that day."""


class Stage(Value):
    """One day of a route."""

    day: int
    """The day, by the game's clock."""
    hexes: tuple[Hex, ...]
    """The hexes entered, in order. Empty on a day that goes on a portage, a climb or a storm."""
    ends_at: Hex
    """Where the party is at the end of the day, or of the route."""
    rulings: tuple[Ruling, ...]
    """Each step, portage and climb, with its period and its reasons."""


class Route(Value):
    """A way to a hex, and what it takes if nothing goes wrong."""

    hexes: tuple[Hex, ...]
    """The hexes to enter in order, as `travel` takes them for its `path`. Empty if the party is there."""
    periods: int | None = None
    """SPAGS: the periods in which the party travels, without those in camp."""
    points: int | None = None
    """Western Reaches: the points of movement spent."""
    arrival: Moment
    """When the last hex is entered."""
    itinerary: tuple[Stage, ...]
    """Each day from today to the day of arrival."""


class HexInReach(Hex):
    """A hex that the party can still enter."""

    movement: float
    """The least movement that it uses up: units of 6 a period in SPAGS, and points in the Western Reaches."""


class Reach(Value):
    """Where the party can get to."""

    hexes: tuple[HexInReach, ...]
    """The hexes, soonest first, without the one that it is in."""


class Chance(Value):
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


class Forecast(Value):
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
