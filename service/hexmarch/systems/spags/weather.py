"""The day's weather."""

from hexmarch.engine import questions
from hexmarch.engine.dice import Purpose
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.wording import spoken
from hexmarch.systems.spags.party import SpagsTurn


def roll_weather(turn: SpagsTurn) -> None:
    party, rules = turn.party, turn.rules.weather
    party.weather, roll = turn.pick(Purpose.WEATHER, rules.tables.seasons[turn.season].items())
    text = f"The weather on day {party.day}: {spoken(party.weather)}."
    outcome = Outcome(total=roll.total, result=party.weather)
    turn.rule(RulingKind.WEATHER, rules.tables, text, also=[rules.daily], rolls=[roll], outcome=outcome)


class WeatherRoll(questions.WeatherRoll):
    def answer(self, turn: SpagsTurn) -> questions.RolledWeather:
        turn.given = GivenRolls.of(Purpose.WEATHER, self.faces)
        roll_weather(turn)
        return questions.RolledWeather(weather=turn.party.weather, ruling=turn.rulings[0])
