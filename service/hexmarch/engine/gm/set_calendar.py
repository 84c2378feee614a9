"""The GM gives the campaign a calendar, or takes it away."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.calendar import CalendarDate
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.time.new_calendar import NewCalendar
from hexmarch.engine.wording import spoken
from hexmarch.refusals import Code, Refusal


class SetCalendar(Action):
    """Give the campaign a calendar, or another one. No party's day changes: its date and season do."""

    offer = Offer("Set the calendar", "moon")
    example = {"calendar": {"preset": "GREGORIAN"}, "today": {"year": 1492, "month": 8, "day": 3}}
    changes_sight = True

    calendar: Annotated[NewCalendar | None, Ask("A new calendar")] = None
    """The calendar."""
    today: Annotated[CalendarDate | None, Ask("Give today's date in it")] = None
    """This party's date now, in place of `calendar.start`."""
    remove: Annotated[bool, Ask("Do without a calendar")] = False
    """True to do without one. The season then stays as this party has it."""

    def play(self, turn: AnyTurn) -> None:
        if self.remove:
            self._remove(turn)
            return
        if self.calendar is None:
            raise nothing_given("calendar", "remove")
        if self.today and self.calendar.start:
            raise Refusal(Code.INVALID_CHOICE, "Give one of `today` and `calendar.start`, not both.", "today")
        calendar = self.calendar.built((turn.party.day, self.today) if self.today else None)
        if calendar != turn.options.calendar:
            turn.options = turn.options.replace(calendar=calendar)
            date = calendar.date_of(turn.party.day)
            record(turn, f"sets the calendar: it is {date.text}, in {spoken(turn.season)}")

    def _remove(self, turn: AnyTurn) -> None:
        if self.calendar or self.today:
            raise Refusal(Code.INVALID_CHOICE, "Give `remove` with nothing else.", "remove")
        if turn.options.calendar:
            turn.options = turn.options.replace(calendar=None, season=turn.season)
            record(turn, f"does away with the calendar, and it stays {spoken(turn.season)}")
