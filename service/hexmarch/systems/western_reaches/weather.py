"""Steps 1 and 2: the day's weather, and the view that it gives."""

from hexmarch.engine.actions import RollWeather
from hexmarch.engine.dice import Purpose
from hexmarch.engine.ruleset import Rule, band_for
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.state import Subsystem
from hexmarch.engine.wording import spoken
from hexmarch.systems.western_reaches import sight, steps
from hexmarch.systems.western_reaches.state import ReachesTurn

STORMBOUND = "A storm in this harsh climate allows no travel and no foraging."


def open_day(turn: ReachesTurn) -> None:
    if turn.state.runs(Subsystem.WEATHER):
        roll(turn)
    sight.survey(turn)


def roll_again(turn: ReachesTurn, _: RollWeather) -> None:
    if turn.state.method or turn.state.halt:
        raise steps.out_of_order(turn, "The weather is rolled before the party sets out or halts.")
    roll(turn)
    sight.survey(turn)


def roll(turn: ReachesTurn) -> None:
    state, rules = turn.state, turn.rules.weather
    favoured = state.yesterday in rules.advantage.after
    rolled = turn.roll(Purpose.WEATHER, f"{2 if favoured else 1}d{rules.daily.sides}")
    face = max(rolled.faces)
    state.weather = band_for(rules.table.bands, face).weather
    text = f"The weather on day {state.day} is {spoken(state.weather)}"
    text += ", on the better of two dice." if favoured else "."
    also: list[Rule] = [turn.rules.day.steps, rules.daily, *([rules.advantage] if favoured else [])]
    if steps.stormbound(turn):
        text += f" {STORMBOUND}"
        also += [rules.storm, rules.harsh]
    outcome = Outcome(total=face, result=state.weather)
    turn.rule(RulingKind.WEATHER, rules.table, text, also=also, rolls=[rolled], outcome=outcome)
