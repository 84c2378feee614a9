"""The parts of a session that depend on its system."""

from hexmarch.shapes import Shape, Value


class DayStep(Value):
    """A step of the Western Reaches' travelling day."""

    number: int
    """From 1 to 8."""
    key: str
    """What it is, such as `travel_method`."""


class Situation(Shape):
    night: bool
    """Whether it is night."""
    movement_left: float
    """SPAGS: the units left of the period's 6. Western Reaches: the points left of the day's."""
    allowed_actions: tuple[str, ...]
    """The party's actions that the rules allow now, by operation name."""
    camped: bool = False
    """Whether a camp has been made and not yet finished."""
    full_supply_days: int | None = None
    """SPAGS: the days of supplies that the party leaves a settlement with."""
    glory: int | None = None
    """SPAGS: the party's fame for great deeds."""
    notoriety: int | None = None
    """SPAGS: the party's fame for crimes."""
    step: DayStep | None = None
    """Western Reaches: the step of the day that is due."""
    method: str | None = None
    """Western Reaches: today's method of travel, once chosen."""
    pushing: bool | None = None
    """Western Reaches: whether the party is pushing today."""
    harsh: bool | None = None
    """Western Reaches: whether the climate here is harsh today."""
