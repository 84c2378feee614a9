"""A calendar as the GM describes it: its presets, and its checks."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine.calendar import Calendar, CalendarDate, LeapYears, Month, Moon
from hexmarch.engine.presentation import Ask
from hexmarch.engine.wording import counted
from hexmarch.maps.models import Season
from hexmarch.models import FrozenModel, Name
from hexmarch.refusals import Code, Refusal, UserError, refuse_any, suggestion

_RARELY = Ask(minor=True)


class CalendarPreset(StrEnum):
    """A ready-made calendar.

    GREGORIAN: ours, with its weeks, leap years and moon, and northern seasons: spring begins on 1 March.
    PLAIN_360: twelve months of 30 days, from the first of spring, with a moon that is full on each 15th.
    """

    GREGORIAN = "GREGORIAN"
    PLAIN_360 = "PLAIN_360"


_SEASONS = (Season.SPRING, Season.SUMMER, Season.FALL, Season.WINTER)
_OUR_MONTHS = {
    "January": 31,
    "February": 28,
    "March": 31,
    "April": 30,
    "May": 31,
    "June": 30,
    "July": 31,
    "August": 31,
    "September": 30,
    "October": 31,
    "November": 30,
    "December": 31,
}
_PRESETS = {
    CalendarPreset.GREGORIAN: Calendar(
        months=tuple(
            Month(name=name, days=days, season=_SEASONS[(index - 2) // 3], leap_days=int(name == "February"))
            for index, (name, days) in enumerate(_OUR_MONTHS.items())
        ),
        weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        leap_years=LeapYears(every=4, except_every=100, but_every=400),
    ),
    CalendarPreset.PLAIN_360: Calendar(
        months=tuple(
            Month(name=f"{part} {season.title()}", days=30, season=season)
            for season in _SEASONS
            for part in ("Early", "High", "Late")
        )
    ),
}
_PRESET_MOONS = {
    CalendarPreset.GREGORIAN: (29.530589, CalendarDate(year=2000, month=1, day=21)),
    CalendarPreset.PLAIN_360: (30.0, CalendarDate(day=15)),
}
"""The days of its cycle, and a date on which it is full."""


class NewCalendar(FrozenModel):
    """A calendar: give `months` or a `preset`. Whatever is given beside a preset replaces that part of it."""

    preset: Annotated[CalendarPreset | None, Ask("Ready-made calendar", blank="None: my own, under More")] = (
        None
    )
    """A ready-made calendar."""
    months: Annotated[Annotated[tuple[Month, ...], Field(min_length=1, max_length=100)] | None, _RARELY] = (
        None
    )
    """In order."""
    weekdays: Annotated[Annotated[tuple[Name, ...], Field(max_length=100)] | None, _RARELY] = None
    """In order. The week runs on through every month and leap day."""
    leap_years: Annotated[LeapYears | None, _RARELY] = None
    """Which years have the months' `leapDays`."""
    moons: Annotated[Annotated[tuple[Moon, ...], Field(max_length=20)] | None, _RARELY] = None
    """Its moons."""
    start: Annotated[CalendarDate | None, Ask("Give the date of day 1", minor=True)] = None
    """The date of day 1 of the game. The first of year 1 if left out."""
    start_weekday: Annotated[Name | None, Ask("Weekday of day 1", minor=True)] = None
    """The weekday of day 1 of the game. If left out, year 1 began on the first weekday."""

    def built(self, today: tuple[int, CalendarDate] | None = None) -> Calendar:
        """`today` is a day of the game and its date, in place of `start`."""
        if not (self.preset or self.months):
            raise Refusal(Code.INVALID_CHOICE, "A calendar needs `months` or a `preset`.", "calendar.months")
        given = {name: part for name, part in self.as_dict().items() if part is not None and name != "preset"}
        calendar = _PRESETS[self.preset].replace(**given) if self.preset else Calendar(**given)
        refuse_any(calendar_faults(calendar, "calendar"))
        if today:
            refuse_any(date_faults(calendar, today[1], "today"))
            calendar = calendar.with_date_on(*today)
        if self.preset and self.moons is None:
            cycle, full = _PRESET_MOONS[self.preset]
            first_full = (calendar.day_of(full) - 1) % cycle + 1 if self.months is None else 1
            moon = Moon(name="The moon", cycle_days=cycle, full_on_day=round(first_full))
            calendar = calendar.replace(moons=(moon,))
        return calendar


def calendar_faults(calendar: Calendar, field: str) -> Iterator[UserError]:
    for index, month in enumerate(calendar.months):
        if not month.days + month.leap_days:
            yield _fault(f"{month.name} needs at least one day.", f"{field}.months.{index}.days")
    if not any(month.days for month in calendar.months):
        yield _fault("A common year needs at least one day.", f"{field}.months")
    if leaps := calendar.leap_years:
        if leaps.except_every and leaps.except_every % leaps.every:
            yield _fault("`exceptEvery` must be a multiple of `every`.", f"{field}.leapYears.exceptEvery")
        if leaps.but_every and (not leaps.except_every or leaps.but_every % leaps.except_every):
            yield _fault("`butEvery` must be a multiple of `exceptEvery`.", f"{field}.leapYears.butEvery")
    elif any(month.leap_days for month in calendar.months):
        yield _fault("A month has `leapDays`, so say which years they fall in.", f"{field}.leapYears")
    if (weekday := calendar.start_weekday) and weekday not in calendar.weekdays:
        message = f"'{weekday}' is not one of the weekdays. {suggestion(weekday, calendar.weekdays)}"
        yield _fault(message, f"{field}.startWeekday")
    yield from date_faults(calendar, calendar.start, f"{field}.start")


def date_faults(calendar: Calendar, date: CalendarDate, field: str) -> Iterator[UserError]:
    if date.month > len(calendar.months):
        yield _fault(f"The year has {counted(len(calendar.months), 'month')}.", f"{field}.month")
    elif date.day > (days := calendar.days_in(date.year, date.month)):
        month = calendar.months[date.month - 1].name
        yield _fault(f"{month} has {counted(days, 'day')} in year {date.year}.", f"{field}.day")


def _fault(message: str, field: str) -> UserError:
    return UserError(code=Code.INVALID_CHOICE, message=message, field=field)
