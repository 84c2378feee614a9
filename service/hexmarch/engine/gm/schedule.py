"""The GM schedules happenings, and cancels them."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.calendar import CalendarDate
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.happening import LAST_DAY, MOST_HAPPENINGS, Day, Happening, Interval, Repeat
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.time.new_calendar import date_faults
from hexmarch.engine.wording import counted
from hexmarch.models import Name, Prose, digest
from hexmarch.refusals import Code, Refusal, refuse_any, unknown


class ScheduleHappening(Action):
    """Fix something for a day. It stops each party at that dawn. It replaces one of the same name and first day."""

    offer = Offer("Schedule a happening", "quill", confirm="Schedule")
    example = {"name": "The midsummer fair", "day": 30}

    name: Name
    """What it is called."""
    text: Annotated[Prose | None, Ask("More about it")] = None
    """More about it, told when it falls due."""
    day: Annotated[Day | None, Ask("Day of the game", blank="By date")] = None
    """The day of the game on which it first falls."""
    date: CalendarDate | None = None
    """Or its date."""
    every_days: Annotated[Interval | None, Ask("Again every so many days")] = None
    """The days until it comes again."""
    every: Annotated[Repeat | None, Ask("Or again each")] = None
    """Or how it comes again by the calendar."""
    secret: Annotated[bool, Ask("Keep it from the players")] = False
    """True to keep it from the players. When it falls due they learn only that play pauses."""

    def play(self, turn: AnyTurn) -> None:
        happening, scheduled = self._happening(turn), turn.happenings
        if happening in scheduled:
            return
        earliest = min(party.day for party in turn.campaign.parties.values())
        if happening.next_day(earliest, turn.options.calendar) is None:
            message = f"Every party is past the dawn of day {happening.day}: choose one after day {earliest}."
            raise Refusal(Code.INVALID_CHOICE, message, "date" if self.date else "day")
        others = [each for each in scheduled if each.id != happening.id]
        if len(others) >= MOST_HAPPENINGS:
            message = f"A campaign has at most {MOST_HAPPENINGS} happenings: cancel some that are past."
            raise Refusal(Code.TOO_LARGE, message, "name")
        turn.continue_from(turn.campaign.replace(happenings=(*others, happening)))
        record(turn, f"schedules {described(turn, happening)}", secret=self.secret)

    def _happening(self, game: AnyGame) -> Happening:
        if self.every and self.every_days:
            raise Refusal(Code.INVALID_CHOICE, "Give one of `every` and `everyDays`, not both.", "every")
        if self.every and not game.options.calendar:
            raise Refusal(Code.INVALID_CHOICE, "There is no calendar: give `everyDays`.", "every")
        day = self._first_day(game)
        return Happening(
            id=digest(self.name, day, self.secret),
            name=self.name,
            text=self.text,
            secret=self.secret,
            day=day,
            every_days=self.every_days,
            every=self.every,
        )

    def _first_day(self, game: AnyGame) -> int:
        if self.date is None:
            if self.day is None:
                raise Refusal(Code.INVALID_CHOICE, "Give `day` or `date`.", "day")
            return self.day
        if self.day is not None:
            raise Refusal(Code.INVALID_CHOICE, "Give one of `day` and `date`, not both.", "date")
        if (calendar := game.options.calendar) is None:
            raise Refusal(
                Code.INVALID_CHOICE, "There is no calendar: give `day`, or `setCalendar` first.", "date"
            )
        refuse_any(date_faults(calendar, self.date, "date"))
        if abs(day := calendar.day_of(self.date)) > LAST_DAY:
            message = f"That is over {LAST_DAY:,} days from the start of the game."
            raise Refusal(Code.INVALID_CHOICE, message, "date.year")
        return day


class CancelHappening(Action):
    """Take a happening off the schedule, for every party."""

    offer = Offer("Cancel a happening", "close", confirm="Cancel it")
    example = {"happening": "The midsummer fair"}

    happening: Annotated[Name, Ask("Its name")]
    """Its id. Or its name, which cancels all that have it."""

    def play(self, turn: AnyTurn) -> None:
        scheduled = turn.happenings
        cancelled = [each for each in scheduled if self.happening in (each.id, each.name)]
        if not cancelled:
            names = [each.name for each in scheduled]
            raise unknown(self.happening, names, "happening", "happening", Code.INVALID_CHOICE)
        kept = tuple(each for each in scheduled if each not in cancelled)
        turn.continue_from(turn.campaign.replace(happenings=kept))
        for each in cancelled:
            record(turn, f"cancels {described(turn, each)}", secret=each.secret)


def described(game: AnyGame, happening: Happening) -> str:
    words = f"'{happening.name}' for day {happening.day}"
    if calendar := game.options.calendar:
        words += f" ({calendar.date_of(happening.day).text})"
    if happening.every_days:
        return f"{words}, and then every {counted(happening.every_days, 'day')}"
    return f"{words}, and then each {happening.every.lower()}" if happening.every else words
