"""Routes, reach and forecasts."""

import asyncio
from functools import partial
from typing import TypeVar

from anyio import CapacityLimiter

from hexmarch.engine.actions import Travel
from hexmarch.engine.system import AnyGame
from hexmarch.engine.visibility import known_game, known_happenings, knows_hex
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Hex
from hexmarch.planning.fog import seek_best_known_path
from hexmarch.planning.forecast import plan_trial, play_trial, summary
from hexmarch.planning.questions import FindRoute, Forecast, MakeForecast, Reach, Reachable, Route
from hexmarch.planning.reachable import reachable
from hexmarch.planning.routes import find_route, seek_fastest_path
from hexmarch.planning.work import Work
from hexmarch.sessions.access import Access
from hexmarch.sessions.disconnects import cancel_on_disconnect
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation

T = TypeVar("T")

_SHORT_JOB = 1_000
"""In pauses: about a search of a whole 100 x 100 map."""
_one_long_job = CapacityLimiter(1)


async def run_with_pauses(work: Work[T]) -> T:
    """Lets other requests in at each of a job's pauses. Long jobs queue, which bounds their memory.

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


def _known_game(access: Access) -> AnyGame:
    return known_game(access.game, access.role)


async def path_to(access: Access, goal: Hex, action: Travel | None) -> tuple[Cell, ...]:
    """`action` is the system's own. With one, the path may lead into the fog."""
    game, knows = _known_game(access), partial(knows_hex, access.game, access.role)
    if action is None:
        return await run_with_pauses(seek_fastest_path(game, goal.cell))
    return await run_with_pauses(seek_best_known_path(game, knows, goal.cell, action))


def _with_happenings(access: Access, route: Route) -> Route:
    game = access.game
    if not (known := known_happenings(game.happenings, access.role)):
        return route
    due: dict[int, tuple[str, ...]] = {}
    for each in known:
        day = game.party.day
        while (next_ := each.next_day(day, game.options.calendar)) and (day := next_) <= route.arrival.day:
            due[day] = (*due.get(day, ()), each.name)
    return route.replace(
        itinerary=tuple(each.replace(happenings=due.get(each.day, ())) for each in route.itinerary)
    )


async def _route(call: Call, question: FindRoute) -> Route:
    access = await call.open()
    return _with_happenings(access, await run_with_pauses(find_route(_known_game(access), question)))


async def _reachable(call: Call, question: Reachable) -> Reach:
    return await run_with_pauses(reachable(_known_game(await call.open()), question))


async def _forecast(call: Call, question: MakeForecast) -> Forecast:
    access = await call.open()
    route, trial = await run_with_pauses(plan_trial(_known_game(access), question))
    return summary(_with_happenings(access, route), trial, await offload(play_trial, trial))


OPERATIONS = (
    Operation(Kind.READ, FindRoute, Route, _route),
    Operation(Kind.READ, Reachable, Reach, _reachable),
    Operation(Kind.READ, MakeForecast, Forecast, _forecast),
)
