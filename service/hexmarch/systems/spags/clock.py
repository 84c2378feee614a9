"""Time passes a period at a time, and every rule that runs on time runs from here."""

from collections.abc import Mapping

from hexmarch.engine.actions import Activity, Wait
from hexmarch.engine.rulings import RulingKind
from hexmarch.systems.spags import deprivation, disease, events, navigation, rest, supplies, weather
from hexmarch.systems.spags.state import SpagsGame, SpagsTurn, Vigil, is_night


def end_period(
    turn: SpagsTurn, *, travelled: bool = False, duties: Mapping[str, Activity] | None = None
) -> None:
    """`duties` is what each member did, if the period was spent in camp."""
    state, was_night = turn.state, is_night(turn)
    if travelled:
        navigation.notice_being_lost(turn)
    rest.count_period(turn, duties or {})
    events.check(turn, travelled=travelled, duties=duties)
    deprivation.count_period(turn)
    state.footing = state.footing.in_new_period()
    state.vigil = state.riskiest_hex_left = None
    if state.period < turn.rules.periods_a_day:
        state.set_time(state.day, state.period + 1)
    else:
        _dawn(turn)
    state.dusk = travelled and is_night(turn) and not was_night and turn.rules.clock.nightfall.on


def _dawn(turn: SpagsTurn) -> None:
    turn.state.set_time(turn.state.day + 1, 1)
    supplies.eat_at_dawn(turn)
    deprivation.check_hunger(turn)
    rest.tire_the_sleepless(turn)
    disease.run_course(turn)
    weather.roll_at_dawn(turn)
    begin_day(turn)


def begin_day(turn: SpagsTurn) -> None:
    state = turn.state
    state.course_set = state.navigation_rolled = False
    for member in state.members:
        member.fed_today = member.rested_today = False


def close_open_period(turn: SpagsTurn) -> None:
    """Ends a period of travel that had movement left."""
    if turn.state.footing.spent:
        end_period(turn, travelled=True)


def make_time(turn: SpagsTurn) -> None:
    """Ends a camp or a period of travel, so that something else can begin."""
    rest.strike_camp(turn)
    close_open_period(turn)


def whole_periods_to_dawn(game: SpagsGame) -> int:
    """A period that travel has opened is not among them."""
    return game.rules.periods_a_day - game.state.period + (0 if game.state.footing.spent else 1)


def wait(turn: SpagsTurn, action: Wait) -> None:
    vigil, rules = turn.state.vigil, turn.rules.clock
    periods = (
        vigil.left
        if vigil and vigil.asked == action.periods
        else action.periods or whole_periods_to_dawn(turn)
    )
    make_time(turn)
    for left in range(periods, 0, -1):
        turn.state.vigil = Vigil(asked=action.periods, left=left)
        if not turn.goes_on():
            break
        turn.rule(
            RulingKind.WAIT, rules.wait, "The party waits out the period.", also=[rules.day, rules.numbering]
        )
        end_period(turn)
    turn.state.vigil = None
