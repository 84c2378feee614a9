"""The weather of coming days."""

from typing import Annotated

from anyio import to_thread
from pydantic import Field

from hexmarch.engine.actions import Change
from hexmarch.engine.gm.coming_weather import (
    FARTHEST_DAY,
    DayOfWeather,
    WeatherPlan,
    coming_weather,
    with_planned_weather,
)
from hexmarch.engine.presentation import Offer, Placement
from hexmarch.models import FrozenModel, Request, name_of
from hexmarch.sessions.access import Access
from hexmarch.sessions.changes import change
from hexmarch.sessions.drafts import Draft, no_write, unannounced_write
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.parts import encode_changes
from hexmarch.sessions.views import Result, session_view
from hexmarch.store.base import Store


class ComingWeather(Request):
    """What the next dawns will bring, unless the GM first changes the weather, the season or the rules."""

    gm_only = True

    days: Annotated[int, Field(ge=1, le=FARTHEST_DAY)] = 7
    """How many days, from tomorrow."""


class WeatherOutlook(FrozenModel):
    """The weather of coming days."""

    days: tuple[DayOfWeather, ...]
    """In order, from tomorrow."""


class PlanWeather(Change):
    """Choose the weather of coming days. Each dawn then shows dice that give it, as if they had been rolled.

    So that players cannot tell, it makes no version, ruling or journal entry, and `undo` leaves it alone.
    """

    offer = Offer(
        "Plan the weather", hint="The players will see dice that give it.", placement=Placement.CONTEXT
    )
    example = {"days": [{"day": 3, "weather": "downpour"}]}

    days: Annotated[tuple[WeatherPlan, ...], Field(min_length=1, max_length=FARTHEST_DAY)]
    """Each day, with its weather."""


async def _read(call: Call, request: ComingWeather) -> WeatherOutlook:
    access = await call.open()
    access.require_gm(name_of(ComingWeather))
    return WeatherOutlook(days=tuple(await to_thread.run_sync(coming_weather, access.game, request.days)))


async def _plan(_: Store, access: Access, request: PlanWeather) -> Draft[Result]:
    planned = await to_thread.run_sync(with_planned_weather, access.game, request.days)
    campaign, parts, _blobs = encode_changes(access.record.campaign, planned)
    stored = access.record.snapshot.parts
    changed = {name: part for name, part in parts.items() if part != stored.get(name, b"")}
    write = unannounced_write(access, changed, campaign) if changed else no_write(access)
    return Draft(write, Result(session=session_view(access.to(write.record)), rulings=()))


OPERATIONS = (Operation(Kind.READ, ComingWeather, WeatherOutlook, _read), change(PlanWeather, Result, _plan))
