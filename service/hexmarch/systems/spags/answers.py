"""SPAGS's look-ups. Each sets the scene on a scratch turn and runs the code that an action would."""

from collections.abc import Sequence

from hexmarch.engine import questions
from hexmarch.engine.actions import Travel
from hexmarch.engine.dice import GivenRolls, Purpose
from hexmarch.engine.rulings import RulingKind, total_of
from hexmarch.maps.shapes import Crossing, Hex, Map, MapHex, River, Way, WayKind
from hexmarch.maps.world import World
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.spags import fame, foraging, navigation, supplies, travel, weather
from hexmarch.systems.spags.state import SpagsTurn

_WAYS = {kind.lower(): kind for kind in WayKind}
_CROSSINGS = {kind.lower(): kind for kind in Crossing}


def _set_hour(turn: SpagsTurn, question: questions.Circumstances) -> None:
    turn.state.period = turn.rules.clock.daylight.periods[turn.state.season] + 1 if question.night else 1


def forage_dc(turn: SpagsTurn, question: questions.ForageDc) -> questions.ForageDifficulty:
    turn.system.refuse_fields(question, "harsh")
    _set_hour(turn, question)
    parts = tuple(foraging.difficulty(turn, question.night_vision, light=question.light))
    dc = total_of(parts)
    found = None if question.total is None else foraging.harvest(turn.rules.forage, question.total, dc)
    return questions.ForageDifficulty(dc=dc, modifiers=parts, person_days=found)


def navigation_dc(turn: SpagsTurn, question: questions.NavigationDc) -> questions.Difficulty:
    _set_hour(turn, question)
    parts = tuple(navigation.difficulty(turn))
    return questions.Difficulty(dc=total_of(parts), modifiers=parts)


def full_supply(turn: SpagsTurn, question: questions.FullSupply) -> questions.Supplies:
    mouths = len(question.survival)
    return questions.Supplies.of(supplies.full_supply_days(turn.rules, question.survival) * mouths, mouths)


def daylight(turn: SpagsTurn, question: questions.Daylight) -> questions.DayLength:
    rule = turn.rules.clock.daylight
    light = rule.periods[question.season]
    return questions.DayLength(
        daylight_periods=light, night_periods=turn.rules.periods_a_day - light, origin=rule.origin
    )


def weather_roll(turn: SpagsTurn, question: questions.WeatherRoll) -> questions.RolledWeather:
    turn.system.refuse_fields(question, "previous")
    turn.given = GivenRolls.of(Purpose.WEATHER, question.faces)
    weather.roll_weather(turn)
    return questions.RolledWeather(weather=turn.state.weather, ruling=turn.rulings[0])


def fame_effects(turn: SpagsTurn, question: questions.FameEffects) -> questions.Effects:
    turn.state.glory, turn.state.notoriety = question.glory, question.notoriety
    return fame.effects(turn)


def path_periods(turn: SpagsTurn, question: questions.PathPeriods) -> questions.PathTiming:
    corridor = _corridor(turn, question.steps)
    turn.world = World.of(corridor)
    turn.state.members[0].wilderness_stride = question.wilderness_stride
    try:
        travel.travel(turn, Travel(path=corridor.hexes[1:]))
    except Refusal as refusal:
        field = str(refusal.errors[0].field).replace("path", "steps")
        message = (
            "A step into or out of a mountain, or into water, must follow a way, as in `mountain trail`."
        )
        raise Refusal(refusal.code, message, field) from None
    while turn.path:
        turn.stopped = None
        travel.march(turn)
    moves = (RulingKind.MOVE, RulingKind.PORTAGE, RulingKind.CLIMB)
    rulings = tuple(ruling for ruling in turn.rulings if ruling.kind in moves)
    a_day = turn.rules.periods_a_day
    periods = tuple((each.day - 1) * a_day + each.period for each in rulings if each.kind is RulingKind.MOVE)
    return questions.PathTiming(periods=periods[-1], step_periods=periods, rulings=rulings)


def _corridor(turn: SpagsTurn, steps: Sequence[str]) -> Map:
    """One column of hexes, each as its step describes it, below a first hex of open ground."""
    terrains = turn.rules.terrains
    ground = next(filter(turn.rules.is_open_ground, terrains))
    hexes, ways, rivers = [MapHex(col=1, row=0, terrain=ground)], [], []
    for row, step in enumerate(steps, start=1):
        words, field = step.lower().split(), f"steps.{row - 1}"
        for word in words:
            require_known(word, [*terrains, *_WAYS, *_CROSSINGS, "river"], "terrain or feature", field)
        terrain, *others = [word for word in words if word in terrains] or [ground]
        if others:
            raise Refusal(
                Code.INVALID_CHOICE, f"A hex has one terrain, not both {terrain} and {others[0]}.", field
            )
        crossing = next((_CROSSINGS[word] for word in words if word in _CROSSINGS), None)
        hexes.append(MapHex(col=1, row=row, terrain=terrain, crossing=crossing))
        ways += [
            Way(kind=_WAYS[word], hexes=(Hex(col=1, row=row - 1), Hex(col=1, row=row)))
            for word in words
            if word in _WAYS
        ]
        if "river" in words or crossing:
            rivers.append(River(hexes=tuple(Hex(col=col, row=row) for col in range(3))))
    return Map(hexes=tuple(hexes), ways=tuple(ways), rivers=tuple(rivers))
