"""Routes, reach and forecasts."""

import asyncio
from typing import TypeVar

from anyio import CapacityLimiter

from hexmarch.engine.actions import Travel
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Hex
from hexmarch.planning.forecast import plan_trial, play_trial, summary
from hexmarch.planning.questions import FindRoute, Forecast, MakeForecast, Reach, Reachable, Route
from hexmarch.planning.reach import reachable
from hexmarch.planning.routes import find_route, seek_fastest_path
from hexmarch.planning.work import Work
from hexmarch.sessions.disconnects import cancel_on_disconnect
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.record import Access
from hexmarch.sessions.visibility import known_game

T = TypeVar("T")

_SHORT_JOB = 1_000
"""In stretches: about a search of a whole 100 x 100 map."""
_one_long_job = CapacityLimiter(1)


async def in_turns(work: Work[T]) -> T:
    """Lets other requests in between the stretches of a job. Long jobs queue, which bounds their memory.

    A search stays in this process: copying a big map to another would hold up more than the search does.
    """
    try:
        for _ in range(_SHORT_JOB):
            next(work)
            await asyncio.sleep(0)
        with cancel_on_disconnect():
            async with _one_long_job:
                while True:
                    next(work)
                    await asyncio.sleep(0)
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        work.close()


async def path_to(access: Access, goal: Hex, action: Travel) -> tuple[Cell, ...]:
    return await in_turns(seek_fastest_path(known_game(access), goal.cell, action))


async def _route(call: Call, question: FindRoute) -> Route:
    return await in_turns(find_route(known_game(await call.open()), question))


async def _reachable(call: Call, question: Reachable) -> Reach:
    return await in_turns(reachable(known_game(await call.open()), question))


async def _forecast(call: Call, question: MakeForecast) -> Forecast:
    route, trial = await in_turns(plan_trial(known_game(await call.open()), question))
    return summary(route, trial, await offload(play_trial, trial))


_TO = {"to": {"col": 8, "row": 8}}

OPERATIONS = (
    Operation(Kind.READ, FindRoute, Route, _route, _TO, alias="route"),
    Operation(Kind.READ, Reachable, Reach, _reachable, {"within": "DAY"}),
    Operation(Kind.READ, MakeForecast, Forecast, _forecast, {**_TO, "runs": 50}, alias="forecast"),
)
