"""A new day, in any system, and the weather that every party has on it."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.presentation import Offer, Placement
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.transport import followers, loads
from hexmarch.engine.weather import draw_that_gives, record_weather, roll_draw, settle_weather
from hexmarch.engine.wording import spoken
from hexmarch.models import Choices, Key
from hexmarch.refusals import Code, Refusal, require_known


def dawn(turn: AnyTurn) -> None:
    turn.party.set_time(turn.party.day + 1, 1)
    turn.party.hours_aside = 0
    turn.system.close_day(turn)
    followers.close_day(turn)
    loads.rule_on_overload(turn)
    if (date := turn.date) and turn.season != turn.season_on(turn.party.day - 1):
        turn.attribute_changes()
        text = f"{spoken(turn.season).capitalize()} begins: it is {date.text}."
        turn.rule(RulingKind.SEASON, turn.rules.table.calendar, text)
    start_day(turn)
    turn.weather_at_dawns += (turn.party.weather,)
    if turn.happenings:
        _meet_happenings(turn)


def _meet_happenings(turn: AnyTurn) -> None:
    """Players learn of a secret one only that play pauses, and not even that if an open one explains it."""
    rule, calendar = turn.rules.table.happenings, turn.options.calendar
    if due := [each for each in turn.happenings if each.falls_on(turn.party.day, calendar)]:
        for each in due:
            text = f"Today: {each.name}.{f' {each.text}' if each.text else ''}"
            turn.rule(RulingKind.HAPPENING, rule, text, secret=each.secret)
        if all(each.secret for each in due):
            turn.rule(RulingKind.HAPPENING, rule, "Play pauses here for the GM.")
        turn.stop(Stop.HAPPENING)


def start_day(turn: AnyTurn) -> None:
    settle_weather(turn)
    turn.system.open_day(turn)
    turn.attribute_changes()


class RollWeather(Action):
    """Roll today's weather afresh. It is rolled at each dawn unless the table runs it by hand."""

    offer = Offer("Roll the weather", "dice", placement=Placement.CONTEXT)

    result: Annotated[Key | None, Choices("weather")] = None
    """The weather that the dice are to show. Players cannot tell this from an honest roll."""

    def play(self, turn: AnyTurn) -> None:
        roll_draw(turn, self._draw(turn, self.result) if self.result else 0)
        record_weather(turn)

    def _draw(self, turn: AnyTurn, result: str) -> int:
        require_known(result, turn.rules.weathers, "weather", "result")
        if self.rolls:
            raise Refusal(Code.INVALID_CHOICE, "Give one of `result` and `rolls`, not both.", "result")
        if (draw := draw_that_gives(turn, result)) is None:
            message = f"No roll gives {spoken(result)} in {spoken(turn.season)}: use `setWeather`."
            raise Refusal(Code.INVALID_CHOICE, message, "result")
        return draw
