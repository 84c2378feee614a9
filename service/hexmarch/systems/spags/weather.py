"""The day's weather."""

from hexmarch.engine.actions import RollWeather
from hexmarch.engine.dice import Purpose
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.state import Subsystem
from hexmarch.engine.wording import spoken
from hexmarch.systems.spags.state import SpagsTurn


def roll_at_dawn(turn: SpagsTurn) -> None:
    if turn.state.runs(Subsystem.WEATHER):
        roll_weather(turn)


def roll_weather(turn: SpagsTurn, _: RollWeather | None = None) -> None:
    state, rules = turn.state, turn.rules.weather
    state.weather, roll = turn.pick(Purpose.WEATHER, rules.tables.seasons[state.season].items())
    text = f"The weather on day {state.day}: {spoken(state.weather)}."
    outcome = Outcome(total=roll.total, result=state.weather)
    turn.rule(RulingKind.WEATHER, rules.tables, text, also=[rules.daily], rolls=[roll], outcome=outcome)
