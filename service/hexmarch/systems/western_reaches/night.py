"""Steps 7 and 8: the party halts, forages, eats and rests, and the night passes."""

from collections.abc import Sequence

from hexmarch.engine.actions import Camp, Forage, Wait
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import named
from hexmarch.systems.western_reaches import encounters, foraging, health, rations, steps, weather
from hexmarch.systems.western_reaches.ruleset import DAY, NIGHT
from hexmarch.systems.western_reaches.state import Halt, ReachesTurn


def forage(turn: ReachesTurn, action: Forage) -> None:
    turn.system.refuse_fields(action, "light")
    _halt(turn, "camp", action.foragers)


def camp(turn: ReachesTurn, action: Camp) -> None:
    turn.system.refuse_fields(action, "periods", "duties", "alarm", "light")
    state = turn.state
    # A camp that is sent again after an Encounter may still name those who foraged the first time.
    done = {member.id for member in state.members if state.eaten and member.foraged_today}
    _halt(turn, "camp", [forager for forager in action.foragers if forager not in done])
    _pass_night(turn)


def wait(turn: ReachesTurn, action: Wait) -> None:
    turn.system.refuse_fields(action, "periods")
    _halt(turn, "wait", ())
    _pass_night(turn)


def _halt(turn: ReachesTurn, halt: Halt, forager_ids: Sequence[str]) -> None:
    state = turn.state
    if state.halt not in (None, halt):
        doing = "has made camp" if state.halt == "camp" else "is waiting out the night with no camp"
        raise steps.out_of_order(turn, f"The party {doing}.")
    foragers = foraging.muster(turn, forager_ids)
    if state.halt is None:
        encounters.check_the_road(turn)
        if not turn.goes_on():
            return
        state.halt = halt
        kind, does = (
            (RulingKind.CAMP, "makes camp") if halt == "camp" else (RulingKind.WAIT, "waits for dawn")
        )
        text = f"The party {does} at {named(state.position, turn.place)}."
        turn.rule(kind, turn.rules.day.end, text, also=[turn.rules.day.steps], at=state.position)
    foraging.gather(turn, foragers)


def _pass_night(turn: ReachesTurn) -> None:
    state = turn.state
    if not turn.goes_on():
        return
    if not state.eaten:
        _eat_and_rest(turn)
    encounters.check_the_night(turn)
    if turn.goes_on():
        state.set_time(state.day + 1, DAY)
        state.yesterday = state.weather
        state.forget_day()
        weather.open_day(turn)


def _eat_and_rest(turn: ReachesTurn) -> None:
    state = turn.state
    if not state.night:
        state.set_time(state.day, NIGHT)
    state.eaten = True
    rations.eat(turn)
    for member in state.living:
        if state.halt == "camp" and member.fed_today:
            health.rest(turn, member)
