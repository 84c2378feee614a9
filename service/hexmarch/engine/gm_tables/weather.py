"""The weather from a table of the GM's."""

from hexmarch.engine.dice import Purpose
from hexmarch.engine.gm_tables.rolling import Circumstances, draw, table_in_force, tell_notes
from hexmarch.engine.rulings import Outcome, RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.table_models import TableUse
from hexmarch.engine.wording import spoken


def roll_own_weather(turn: AnyTurn) -> bool:
    """False if the system must roll it: there is no table, no row fits, or house rules have removed that weather."""
    if not (table := table_in_force(turn, TableUse.WEATHER)):
        return False
    drawn = draw(turn, table, Purpose.WEATHER, Circumstances.of(turn, night=False))
    if not drawn.rows or (row := drawn.rows[-1]).weather_key not in turn.rules.weathers:
        return False
    turn.party.weather = row.weather_key
    text = f"The weather on day {turn.party.day}: {spoken(row.weather_key)}."
    if row.sets_weather and row.text:
        text += f" {row.text}{'.' if row.text[-1].isalnum() else ''}"
    outcome = Outcome(total=drawn.total, result=row.weather_key)
    turn.rule(RulingKind.WEATHER, turn.rules.table.tables, text, rolls=drawn.rolls, outcome=outcome)
    tell_notes(turn, drawn)
    return True
