"""The calendar, and what is scheduled on it."""

from hexmarch.engine.calendar import Calendar, GameDate
from hexmarch.engine.happening import Happening
from hexmarch.engine.system import AnyGame
from hexmarch.engine.visibility import known_happenings
from hexmarch.models import FrozenModel, Request
from hexmarch.sessions.operation import Call, Kind, Operation


class ReadSchedule(Request):
    """The campaign's calendar and happenings. Players get only the open ones."""

    operation_name = "schedule"


class ScheduledHappening(Happening):
    """A happening, and when this party will next meet it."""

    due_on_day: int | None
    """The day of the game. Null if it is past."""
    due_on: GameDate | None
    """The date of that day."""


class Schedule(FrozenModel):
    """What the days ahead hold."""

    calendar: Calendar | None
    """The calendar, if there is one."""
    happenings: tuple[ScheduledHappening, ...]
    """The soonest first, and those that are past last."""


def _scheduled(game: AnyGame, happening: Happening) -> ScheduledHappening:
    calendar = game.options.calendar
    day = happening.next_day(game.party.day, calendar)
    date = calendar.date_of(day) if calendar and day is not None else None
    return ScheduledHappening(**happening.as_dict(), due_on_day=day, due_on=date)


async def _read(call: Call, _: ReadSchedule) -> Schedule:
    access = await call.open()
    game = access.game
    known = [_scheduled(game, each) for each in known_happenings(game.happenings, access.role)]
    known.sort(key=lambda each: (each.due_on_day is None, each.due_on_day or each.day))
    return Schedule(calendar=game.options.calendar, happenings=tuple(known))


OPERATIONS = (Operation(Kind.READ, ReadSchedule, Schedule, _read),)
