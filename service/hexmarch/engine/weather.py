"""The weather that every party has on a day: on record, planned by the GM, or rolled."""

from math import prod

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import Purpose, parse
from hexmarch.engine.gm_tables.weather import roll_own_weather
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.table_models import TableUse
from hexmarch.engine.turn import Turn
from hexmarch.engine.wording import spoken

_DRAWS_AN_OUTCOME = 25
"""With this many draws for each way that the dice can fall, the rarest is missed once in 10^10 searches."""
_MOST_DRAWS = 10_000


def settle_weather(turn: AnyTurn) -> None:
    """Gives the party the weather of the day that has just dawned."""
    planned, rolls = planned_weather(turn), turn.runs(Subsystem.WEATHER)
    if recorded := weather_on_record(turn):
        _follow_record(turn, recorded, planned)
    elif rolls and (draw := draw_that_gives(turn, planned) if planned else 0) is not None:
        unused = len(turn.given.unused)
        roll_draw(turn, draw)
        # The service's dice give the same weather again, unless the season or the rules change in between.
        if len(turn.given.unused) < unused or not turn.is_alone:
            record_weather(turn)
    elif planned:
        _announce(turn, planned)


def _follow_record(turn: AnyTurn, recorded: str, planned: str | None) -> None:
    """Where it can, the day dawns as it would with no record, so players cannot tell that others have lived it."""
    if (
        not turn.is_alone
        and not turn.runs(Subsystem.WEATHER)
        and not planned
        and recorded == turn.party.weather
    ):
        return
    has_dice = any(roll.purpose == Purpose.WEATHER for roll in turn.given.unused.values())
    if not turn.is_alone and turn.runs(Subsystem.WEATHER) and not has_dice:
        trial: AnyTurn = Turn(turn.game)
        roll_draw(trial, draw := (draw_that_gives(turn, planned) if planned else 0) or 0)
        if trial.party.weather == recorded:
            roll_draw(turn, draw)
            return
    _announce(turn, recorded)


def _announce(turn: AnyTurn, weather: str) -> None:
    turn.party.weather = weather
    text = f"The weather on day {turn.party.day}: {spoken(weather)}."
    turn.rule(RulingKind.WEATHER, turn.rules.table.weather, text)


def roll_draw(turn: AnyTurn, draw: int) -> None:
    turn.weather_draw = draw
    if not roll_own_weather(turn):
        turn.system.roll_weather(turn)
    turn.weather_draw = 0


def draw_that_gives(turn: AnyTurn, weather: str) -> int | None:
    """The first of the day's draws of the dice that gives this weather, if they can give it.

    The system's own roll then runs on those dice, so its faces are spread just as an honest roll's would be.
    """
    trial: AnyTurn = Turn(turn.game)
    before, draw, draws = trial.party, 0, 1
    while draw < draws:
        trial.party, trial.rulings = before.replace(roll_counts=before.roll_counts.copy()), []
        roll_draw(trial, draw)
        if trial.party.weather == weather:
            return draw
        if not draw:
            dice = [parse(roll.dice) for ruling in trial.rulings for roll in ruling.rolls]
            draws = min(_DRAWS_AN_OUTCOME * prod(sides**count for count, sides in dice), _MOST_DRAWS)
            if any(table.use == TableUse.WEATHER for table in turn.tables.values()):
                draws = _MOST_DRAWS  # One draw says nothing of the tables that other rows lead to.
        draw += 1
    return None


def weather_on_record(turn: AnyTurn) -> str | None:
    return _if_defined(turn, turn.recorded_weather.get(turn.party.day))


def planned_weather(turn: AnyTurn) -> str | None:
    return _if_defined(turn, turn.planned_weather.get(turn.party.day))


def _if_defined(turn: AnyTurn, weather: str | None) -> str | None:
    """House rules may since have removed that kind of weather."""
    return weather if weather in turn.rules.weathers else None


def record_weather(turn: AnyTurn) -> None:
    """Makes the party's weather that of its day, for any party that lives through it later."""
    turn.recorded_weather = {**turn.recorded_weather, turn.party.day: turn.party.weather}
