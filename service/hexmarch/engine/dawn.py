"""A new day, in any system, and the weather that every party has on it."""

from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.presentation import Offer, Placement
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import spoken


def dawn(turn: AnyTurn) -> None:
    turn.party.set_time(turn.party.day + 1, 1)
    turn.system.close_day(turn)
    start_day(turn)


def start_day(turn: AnyTurn) -> None:
    party = turn.party
    if recorded := weather_on_record(turn):
        party.weather = recorded
        text = f"The weather on day {party.day}: {spoken(recorded)}."
        turn.rule(RulingKind.WEATHER, turn.rules.table.weather, text)
    elif turn.runs(Subsystem.WEATHER):
        unused = len(turn.given.unused)
        turn.system.roll_weather(turn)
        # The service's dice give the same weather again, unless the season or the rules change in between.
        if len(turn.given.unused) < unused or any(other.day < party.day for other in turn.other_parties):
            record_weather(turn)
    turn.system.open_day(turn)
    turn.attribute_changes()


def weather_on_record(turn: AnyTurn) -> str | None:
    """House rules may since have removed that kind of weather."""
    recorded = turn.recorded_weather.get(turn.party.day)
    return recorded if recorded in turn.rules.weathers else None


def record_weather(turn: AnyTurn) -> None:
    """Makes the party's weather that of its day, for any party that lives through it later."""
    turn.recorded_weather = {**turn.recorded_weather, turn.party.day: turn.party.weather}


class RollWeather(Action):
    """Roll today's weather afresh. It is rolled at each dawn unless the table runs it by hand."""

    offer = Offer("Roll the weather", "dice", placement=Placement.CONTEXT)

    def play(self, turn: AnyTurn) -> None:
        turn.system.roll_weather(turn)
        record_weather(turn)
