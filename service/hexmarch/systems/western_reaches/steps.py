"""Where the day stands: the step that is due, and what the party may do."""

from enum import IntEnum

from hexmarch.engine.wording import listed, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import limits, movement
from hexmarch.systems.western_reaches.state import ReachesGame


class Step(IntEnum):
    """The steps at which a day can stand. Weather (1), sight (2) and speed (4) never wait on their own."""

    TRAVEL_METHOD = 3
    TRAVELLING = 5
    TRAVELLING_ENCOUNTERS = 6
    RESTING = 7
    RESTING_ENCOUNTERS = 8


def harsh_here(game: ReachesGame) -> bool:
    state = game.state
    return movement.is_harsh(game.rules, game.world, state.season, state.weather, state.position)


def stormbound(game: ReachesGame) -> bool:
    state = game.state
    return movement.is_stormbound(game.rules, game.world, state.season, state.weather, state.position)


def method_of(game: ReachesGame) -> str:
    """Today's method, or the usual one until it is chosen."""
    return game.state.method or game.rules.day.choices.method


def days_movement(game: ReachesGame) -> int:
    return movement.allowance(game.rules, method_of(game), pushing=game.state.pushing)


def movement_left(game: ReachesGame) -> int:
    return (
        0 if game.state.travel_is_over or stormbound(game) else max(0, days_movement(game) - game.state.spent)
    )


def step_due(game: ReachesGame) -> Step:
    state = game.state
    if state.eaten:
        return Step.RESTING_ENCOUNTERS
    if state.pending_event:
        return Step.TRAVELLING_ENCOUNTERS
    if not movement_left(game) or not state.anyone_able:
        return Step.RESTING
    return Step.TRAVELLING if state.method else Step.TRAVEL_METHOD


def allowed_actions(game: ReachesGame) -> tuple[str, ...]:
    state = game.state
    free = state.pending_event is None
    able = [member for member in state.members if member.able]
    forager_left = any(not member.foraged_today for member in able)
    allowed = {
        "travel": step_due(game) <= Step.TRAVELLING,
        "forage": free and forager_left and not (state.eaten or state.pushing or stormbound(game)),
        "camp": free and state.halt != "wait",
        "wait": free and state.halt != "camp",
        "rollReaction": any(limits.may_roll_reaction(game, member) for member in able),
        "carouse": free
        and limits.is_place_to_carouse(game)
        and any(limits.may_carouse(game, member) for member in able),
    }
    return tuple(action for action, is_allowed in allowed.items() if is_allowed)


def hold_to_choices(game: ReachesGame, method: str | None, push: bool | None) -> None:
    """Refuses another method or speed than the day's, once those are chosen."""
    state = game.state
    if state.method is None:
        return
    if method not in (None, state.method):
        raise out_of_order(game, f"The method is `{state.method}` until tomorrow.", "method")
    if push not in (None, state.pushing):
        speed = "pushes" if state.pushing else "keeps to normal speed"
        raise out_of_order(game, f"The party {speed} until tomorrow.", "push")


def out_of_order(game: ReachesGame, problem: str, field: str | None = None) -> Refusal:
    step, allowed = step_due(game), allowed_actions(game)
    choices = listed((f"`{action}`" for action in allowed or ["resolveEvent"]), "or")
    message = f"{problem} Step {step.value} ({spoken(step.name)}) is due: send {choices}."
    return Refusal(Code.OUT_OF_ORDER, message, field)
