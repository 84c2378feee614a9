"""The GM sets things directly. No rule runs, and the journal says what was done.

A setter that is given the present value changes nothing, and gives no ruling.
"""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.party import Stores
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.transport.loads import rule_on_overload
from hexmarch.engine.weather import planned_weather, record_weather, weather_on_record
from hexmarch.engine.wording import counted, listed, spoken
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex, Season
from hexmarch.models import Choices, Key
from hexmarch.refusals import Code, Refusal, require_known


def record(turn: AnyTurn, change: str, *, at: Cell | None = None, secret: bool = False) -> None:
    turn.rule(RulingKind.OVERRIDE, turn.rules.table.overrides, f"The GM {change}.", at=at, secret=secret)


def nothing_given(*fields: str) -> Refusal:
    names = listed([f"`{field}`" for field in fields], "or")
    return Refusal(Code.INVALID_CHOICE, f"Nothing would change: give {names}.", fields[0])


class SetPosition(Action):
    """Put the party in a hex. It is no longer lost."""

    offer = Offer("Place the party", "pin")
    example = {"position": {"col": 3, "row": 7}}
    changes_sight = True

    position: Hex
    """Where."""

    def play(self, turn: AnyTurn) -> None:
        party, cell = turn.party, self.position.cell
        if cell not in turn.world.places:
            raise off_map(cell, "position")
        if (party.position, party.reckoned) != (cell, None):
            party.position, party.reckoned = cell, None
            record(turn, f"puts the party at {label(cell)}", at=cell)
            turn.system.placed(turn)


class SetClock(Action):
    """Set the day and period. Nothing happens in the time between: `wait` is for that."""

    offer = Offer("Set the clock", "wait", hint="Nothing happens in the time between.")
    example = {"day": 12, "period": 1}
    changes_sight = True

    day: Annotated[Annotated[int, Field(ge=1, le=1_000_000)] | None, Ask(current="day")] = None
    """The new day. Unchanged if left out."""
    period: Annotated[Annotated[int, Field(ge=1, le=24)] | None, Ask(blank="Dawn, on another day")] = None
    """The new period. Unchanged if left out, or dawn if another day is given."""

    def play(self, turn: AnyTurn) -> None:
        party = turn.party
        if self.day is None and self.period is None:
            raise nothing_given("day", "period")
        day = self.day or party.day
        new_day = day != party.day
        period = self.period or (1 if new_day else party.period)
        if period > turn.rules.periods_a_day:
            message = f"A day has periods 1 to {turn.rules.periods_a_day}, not {period}."
            raise Refusal(Code.INVALID_CHOICE, message, "period")
        if (day, period) == (party.day, party.period):
            return
        if (day, period) < (party.day, party.period):
            party.clock_resets += 1
        party.set_time(day, period)
        party.hours_aside = 0
        party.weather = weather_on_record(turn) or (new_day and planned_weather(turn)) or party.weather
        record(turn, f"sets the clock to day {day}, period {period}")
        turn.system.clock_set(turn, new_day=new_day)


class SetSeason(Action):
    """Set the season, in a game with no calendar."""

    offer = Offer("Set the season", "forage")
    example = {"season": "FALL"}

    season: Annotated[Season, Ask(current="season")]
    """The new season."""

    def play(self, turn: AnyTurn) -> None:
        if self.season != turn.season:
            if turn.options.calendar:
                message = "The calendar decides the season: change the date with `setCalendar` or `setClock`."
                raise Refusal(Code.INVALID_CHOICE, message, "season")
            turn.options = turn.options.replace(season=self.season)
            record(turn, f"sets the season to {spoken(self.season)}")


class SetWeather(Action):
    """Set the weather, to any kind in any season."""

    offer = Offer(
        "Weather", "cloud", confirm="Set the weather", placement=Placement.BAR, alternatives=("rollWeather",)
    )
    example = {"weather": "downpour"}
    changes_sight = True

    weather: Annotated[Key, Choices("weather"), Ask("Or choose it", current="weather")]
    """A weather of the ruleset, such as `downpour`."""

    def play(self, turn: AnyTurn) -> None:
        require_known(self.weather, turn.rules.weathers, "weather", "weather")
        if self.weather != turn.party.weather:
            turn.party.weather = self.weather
            record_weather(turn)
            text = f"The GM sets the weather to {spoken(self.weather)}."
            turn.rule(RulingKind.WEATHER, turn.rules.table.overrides, text)


class SetSupplies(Action):
    """Set the party's stores."""

    offer = Offer("Set the supplies", "food")
    example = {"personDays": 12}

    person_days: Annotated[Stores, Ask("Person-days", current="supplies.personDays")]
    """The new stores. One person-day is one ration."""

    def play(self, turn: AnyTurn) -> None:
        if self.person_days != turn.party.person_days:
            turn.party.person_days = self.person_days
            record(turn, f"sets the stores to {counted(self.person_days, 'person-day')}")
            rule_on_overload(turn)


ACTIONS = (SetPosition, SetClock, SetSeason, SetWeather, SetSupplies)
