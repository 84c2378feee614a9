"""A weather table for each season, for any system that picks it. Its rules have a `weather` group of these."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from hexmarch.engine import questions
from hexmarch.engine.dice import Purpose
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.ruleset import BySeason, ByWord, Count, Rule, Ruleset, Word, house_fault
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import spoken
from hexmarch.models import FrozenModel
from hexmarch.refusals import UserError


class WeatherTables(Rule):
    calm: Word
    seasons: BySeason[ByWord[Count]]

    def kinds(self) -> Collection[str]:
        return dict.fromkeys((self.calm, *(kind for table in self.seasons.values() for kind in table)))

    def faults(self) -> Iterator[UserError]:
        for season, table in self.seasons.items():
            if not any(table.values()):
                yield house_fault(self, f"needs a weight above 0 for {season}.")


class WeatherRules(FrozenModel):
    daily: Rule
    tables: WeatherTables


class SeasonalRuleset(Ruleset):
    """A subclass declares `weather` itself, as the order of its groups is that of its rules page."""

    if TYPE_CHECKING:
        weather: WeatherRules

    @cached_property
    def weathers(self) -> Collection[str]:
        return self.weather.tables.kinds()

    @property
    def calm_weather(self) -> str:
        return self.weather.tables.calm


def weather_dice(game: AnyGame) -> str:
    """On the eve of a season, the larger of the two dice, as a roll may be meant for either day."""
    tables, seasons = game.rules.weather.tables.seasons, (game.season, game.season_on(game.party.day + 1))
    return f"1d{max(sum(tables[season].values()) for season in seasons)}"


def roll_weather(turn: AnyTurn) -> None:
    party, rules = turn.party, turn.rules.weather
    party.weather, roll = turn.pick(Purpose.WEATHER, rules.tables.seasons[turn.season].items())
    text = f"The weather on day {party.day}: {spoken(party.weather)}."
    outcome = Outcome(total=roll.total, result=party.weather)
    turn.rule(RulingKind.WEATHER, rules.tables, text, also=[rules.daily], rolls=[roll], outcome=outcome)


class WeatherRoll(questions.WeatherRoll):
    def answer(self, turn: AnyTurn) -> questions.RolledWeather:
        turn.given = GivenRolls.of(Purpose.WEATHER, self.faces)
        turn.system.roll_weather(turn)
        return questions.RolledWeather(weather=turn.party.weather, ruling=turn.rulings[0])
