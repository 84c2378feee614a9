"""A calendar turns the days of a game into dates, seasons and phases of the moon."""

from bisect import bisect_right
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from hexmarch.maps.models import Season
from hexmarch.models import FrozenModel, Name

_DATES_REMEMBERED = 256


class Month(FrozenModel):
    """A month. A festival between two months is a short month of its own."""

    name: Name
    """What it is called."""
    days: Annotated[int, Field(ge=0, le=1_000)]
    """Its length in a common year. 0 for one that only leap years have."""
    season: Season
    """The season throughout it."""
    leap_days: Annotated[int, Field(ge=0, le=1_000)] = 0
    """The days that a leap year adds to it."""


class LeapYears(FrozenModel):
    """Which years have leap days. The Gregorian rule is 4, 100 and 400."""

    every: Annotated[int, Field(ge=1, le=10_000)]
    """A year whose number divides by this is a leap year."""
    except_every: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """Unless it also divides by this multiple of `every`."""
    but_every: Annotated[int, Field(ge=1, le=10_000)] | None = None
    """But it is one after all if it also divides by this multiple of `exceptEvery`."""

    def up_to(self, year: int) -> int:
        """How many there are from year 1 to this one."""
        skipped = year // self.except_every if self.except_every else 0
        return year // self.every - skipped + (year // self.but_every if self.but_every else 0)


class Phase(StrEnum):
    """A moon's phase. Each lasts an eighth of its cycle."""

    FULL = "FULL"
    WANING_GIBBOUS = "WANING_GIBBOUS"
    LAST_QUARTER = "LAST_QUARTER"
    WANING_CRESCENT = "WANING_CRESCENT"
    NEW = "NEW"
    WAXING_CRESCENT = "WAXING_CRESCENT"
    FIRST_QUARTER = "FIRST_QUARTER"
    WAXING_GIBBOUS = "WAXING_GIBBOUS"


_PHASES = tuple(Phase)


class Moon(FrozenModel):
    """A moon."""

    name: Name
    """What it is called."""
    cycle_days: Annotated[float, Field(ge=1, le=100_000)]
    """The days from one full moon to the next, such as 29.5."""
    full_on_day: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 1
    """Any day of the game on which it is full."""

    def phase_on(self, day: int) -> Phase:
        eighths = (day - self.full_on_day) % self.cycle_days * len(_PHASES) / self.cycle_days
        return _PHASES[int(eighths + 0.5) % len(_PHASES)]


class CalendarDate(FrozenModel):
    """A day of a month of a year."""

    year: Annotated[int, Field(ge=-2_000_000, le=2_000_000)] = 1
    """The year."""
    month: Annotated[int, Field(ge=1, le=100)] = 1
    """The month, from 1."""
    day: Annotated[int, Field(ge=1, le=2_000)] = 1
    """The day of the month, from 1."""


class MoonPhase(FrozenModel):
    """How a moon looks tonight."""

    name: str
    """The moon."""
    phase: Phase
    """Its phase."""


class GameDate(FrozenModel):
    """A day as the calendar has it. It begins at dawn, so a night has the date of the day before it."""

    year: int
    """The year."""
    month: int
    """The month, from 1."""
    day: int
    """The day of the month, from 1."""
    month_name: str
    """What the month is called."""
    weekday: str | None
    """What the day of the week is called, if the calendar has weeks."""
    text: str
    """All of that in words."""
    moons: tuple[MoonPhase, ...]
    """Each moon's phase."""


class Calendar(FrozenModel, gc=True, dict=True):
    """The calendar in force. It can be sent back as it is to `setCalendar`, or to `createSession`."""

    months: Annotated[tuple[Month, ...], Field(min_length=1, max_length=100)]
    """In order."""
    weekdays: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    """In order. The week runs on through every month and leap day."""
    leap_years: LeapYears | None = None
    """Which years have leap days."""
    moons: Annotated[tuple[Moon, ...], Field(max_length=20)] = ()
    """Its moons."""
    start: CalendarDate = CalendarDate()
    """The date of day 1 of the game."""
    start_weekday: Name | None = None
    """The weekday of day 1 of the game. If null, year 1 began on the first weekday."""

    def date_of(self, day: int) -> GameDate:
        """The rules ask for the season many times an action, so the answers are kept."""
        known = self._dates
        if (date := known.get(day)) is None:
            if len(known) >= _DATES_REMEMBERED:
                known.clear()
            date = known[day] = self._work_out(day)
        return date

    def season_of(self, day: int) -> Season:
        return self.months[self.date_of(day).month - 1].season

    def day_of(self, date: CalendarDate) -> int:
        """The day of the game, which is below 1 for a date before it began."""
        return self.days_since_year_one(date) - self.days_since_year_one(self.start) + 1

    def days_in(self, year: int, month: int) -> int:
        leaps, named = self.leap_years, self.months[month - 1]
        return named.days + (named.leap_days if leaps and leaps.up_to(year) > leaps.up_to(year - 1) else 0)

    def days_since_year_one(self, date: CalendarDate) -> int:
        months = sum(self.days_in(date.year, month) for month in range(1, date.month))
        return self._days_before(date.year) + months + date.day - 1

    def with_date_on(self, day: int, date: CalendarDate) -> Self:
        """The same calendar, begun so that this day of the game has this date."""
        return self.replace(start=self._date_after(self.days_since_year_one(date) - day + 1))

    @cached_property
    def _dates(self) -> dict[int, GameDate]:
        return {}

    @cached_property
    def _year_lengths(self) -> tuple[int, int]:
        """The days of a common year, and those that a leap year adds."""
        return sum(each.days for each in self.months), sum(each.leap_days for each in self.months)

    def _days_before(self, year: int) -> int:
        common, added = self._year_lengths
        return (year - 1) * common + (self.leap_years.up_to(year - 1) * added if self.leap_years else 0)

    def _date_after(self, days: int) -> CalendarDate:
        """The date that falls this many days after the first of year 1."""
        reach = abs(days) // self._year_lengths[0] + 2
        years = range(-reach, reach + 1)
        year = years[bisect_right(years, days, key=self._days_before) - 1]
        month, days = 1, days - self._days_before(year)
        while days >= (length := self.days_in(year, month)):
            month, days = month + 1, days - length
        return CalendarDate(year=year, month=month, day=days + 1)

    def _work_out(self, day: int) -> GameDate:
        date = self._date_after(self.days_since_year_one(self.start) + day - 1)
        month, weekday = self.months[date.month - 1].name, self._weekday(day)
        return GameDate(
            **date.as_dict(),
            month_name=month,
            weekday=weekday,
            text=f"{f'{weekday}, ' if weekday else ''}{date.day} {month}, year {date.year}",
            moons=tuple(MoonPhase(name=moon.name, phase=moon.phase_on(day)) for moon in self.moons),
        )

    def _weekday(self, day: int) -> str | None:
        if not (week := self.weekdays):
            return None
        first = week.index(self.start_weekday) if self.start_weekday else self.days_since_year_one(self.start)
        return week[(first + day - 1) % len(week)]
