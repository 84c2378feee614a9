"""Something that the GM has fixed for a day, and the days on which it falls."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.calendar import Calendar, CalendarDate
from hexmarch.models import FrozenModel, Id, Name, Prose

MOST_HAPPENINGS = 200
LAST_DAY = 2_000_000
Day = Annotated[int, Field(ge=-LAST_DAY, le=LAST_DAY)]
Interval = Annotated[int, Field(ge=1, le=100_000)]


class Repeat(StrEnum):
    """Each MONTH or YEAR, on the same day of the month. A month that is too short has it on its last day."""

    MONTH = "MONTH"
    YEAR = "YEAR"


class Happening(FrozenModel):
    """Something that the GM has fixed for a day. Each party meets it at its own dawn of that day."""

    id: Id
    """For `cancelHappening`."""
    name: Name
    """What it is called."""
    text: Prose | None = None
    """More about it."""
    secret: bool = False
    """Whether only the GM knows of it."""
    day: Day
    """The day of the game on which it first falls."""
    every_days: Interval | None = None
    """The days until it comes again."""
    every: Repeat | None = None
    """Or how it comes again by the calendar, while there is one."""

    def next_day(self, after: int, calendar: Calendar | None) -> int | None:
        """The first day after this one on which it falls."""
        if self.day > after:
            return self.day
        if self.every_days:
            return after + self.every_days - (after - self.day) % self.every_days
        return self._next_by_date(after, calendar) if self.every and calendar else None

    def falls_on(self, day: int, calendar: Calendar | None) -> bool:
        if not (self.every and calendar and day > self.day):
            return self.next_day(day - 1, None) == day
        first, today = calendar.date_of(self.day), calendar.date_of(day)
        in_its_month = self.every is Repeat.MONTH or today.month == first.month
        return in_its_month and today.day == min(first.day, calendar.days_in(today.year, today.month))

    def _next_by_date(self, after: int, calendar: Calendar) -> int:
        first, year = calendar.date_of(self.day), calendar.date_of(after).year
        months = range(1, len(calendar.months) + 1) if self.every is Repeat.MONTH else [first.month]
        while True:
            for month in months:
                length = calendar.days_in(year, month)
                day = calendar.day_of(CalendarDate(year=year, month=month, day=min(first.day, length)))
                if length and day > after:
                    return day
            # A month that only leap years have is looked for in those alone.
            rare = self.every is Repeat.YEAR and not calendar.months[first.month - 1].days
            step = calendar.leap_years.every if rare and calendar.leap_years else 1
            year += step - year % step
