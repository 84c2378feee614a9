"""Steps 1 and 2: the day's weather, and the view that it gives."""

from typing import Annotated

from hexmarch.engine import dawn, questions
from hexmarch.engine.dice import Purpose
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.ruleset import Rule, band_for
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.wording import spoken
from hexmarch.models import Choices, Key, fields_of
from hexmarch.refusals import require_known
from hexmarch.systems.western_reaches import day, sight
from hexmarch.systems.western_reaches.party import ReachesTurn

STORMBOUND = "A storm in this harsh climate allows no travel and no foraging."


def roll(turn: ReachesTurn) -> None:
    party, rules = turn.party, turn.rules.weather
    favoured = party.yesterday in rules.advantage.after
    rolled = turn.roll(Purpose.WEATHER, f"{2 if favoured else 1}d{rules.daily.sides}")
    face = max(rolled.faces)
    party.weather = band_for(rules.table.bands, face).weather
    text = f"The weather on day {party.day} is {spoken(party.weather)}"
    text += ", on the better of two dice." if favoured else "."
    also: list[Rule] = [turn.rules.day.steps, rules.daily, *([rules.advantage] if favoured else [])]
    if day.stormbound(turn):
        text += f" {STORMBOUND}"
        also += [rules.storm, rules.harsh]
    outcome = Outcome(total=face, result=party.weather)
    turn.rule(RulingKind.WEATHER, rules.table, text, also=also, rolls=[rolled], outcome=outcome)


class RollWeather(dawn.RollWeather):
    def play(self, turn: ReachesTurn) -> None:
        if turn.party.method or turn.party.halt:
            raise day.out_of_order(turn, "The weather is rolled before the party sets out or halts.")
        super().play(turn)
        sight.look_and_report(turn)


class WeatherRoll(questions.WeatherRoll):
    previous: Annotated[Key, Choices("weather")] | None = None
    """Yesterday's weather, which can improve today's roll."""

    def answer(self, turn: ReachesTurn) -> questions.RolledWeather:
        if self.previous:
            require_known(self.previous, turn.rules.weathers, "weather", "previous")
        turn.party.yesterday = self.previous
        turn.given = GivenRolls.of(Purpose.WEATHER, self.faces)
        roll(turn)
        ruling = turn.rulings[0]
        if self.season != fields_of(WeatherRoll)["season"].default:
            ruling = ruling.replace(text=f"{ruling.text} The season has no effect on this roll.")
        return questions.RolledWeather(weather=turn.party.weather, ruling=ruling)
