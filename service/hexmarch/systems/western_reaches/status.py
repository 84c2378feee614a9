"""What the Western Reaches shows of a party, beside what every session does."""

from typing import Annotated

from hexmarch.engine.presentation import MOVEMENT, TIME, WEATHER, Show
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
    movement_left: Annotated[float, Show(MOVEMENT, "{} point(s) left")]
    """The points left of the day's."""
    step: Annotated[DayStep, Show(TIME, "{key}"), Show(TIME, "step {number}", detail=True)]
    """The step of the day that is due."""
    method: Annotated[str | None, Show(MOVEMENT, detail=True)]
    """Today's method of travel, once chosen."""
    pushing: Annotated[bool, Show(MOVEMENT, "pushing", detail=True)]
    """Whether the party is pushing today."""
    harsh: Annotated[bool, Show(WEATHER, "harsh climate", detail=True)]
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
