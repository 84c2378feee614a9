"""What the Western Reaches shows of a party, beside what every session does."""

from hexmarch.engine.system import Status
from hexmarch.models import FrozenModel
from hexmarch.systems.western_reaches import day, rations
from hexmarch.systems.western_reaches.party import ReachesGame


class DayStep(FrozenModel):
    """A step of the Western Reaches' travelling day."""

    number: int
    """From 1 to 8."""
    key: str
    """What it is, such as `travel_method`."""


class ReachesStatus(Status):
    movement_left: float
    """The points left of the day's."""
    step: DayStep
    """The step of the day that is due."""
    method: str | None
    """Today's method of travel, once chosen."""
    pushing: bool
    """Whether the party is pushing today."""
    harsh: bool
    """Whether the climate here is harsh today."""


def status_of(game: ReachesGame) -> ReachesStatus:
    party, due = game.party, day.step_due(game)
    return ReachesStatus(
        night=party.night,
        movement_left=float(day.movement_left(game)),
        allowed_actions=day.allowed_actions(game),
        camped=party.halt == "camp",
        supplies=rations.stores(game),
        step=DayStep(number=due.value, key=due.name.lower()),
        method=party.method,
        pushing=party.pushing,
        harsh=day.harsh_here(game),
    )
