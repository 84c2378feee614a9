"""Where the day stands: the step that is due, and what the party may do."""

from enum import IntEnum
from math import ceil

from hexmarch.engine.wording import listed, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches import movement, roll_limits, transport
from hexmarch.systems.western_reaches.party import ReachesGame


class DueStep(IntEnum):
    """The steps at which a day can stand. Weather (1), sight (2) and speed (4) need nothing from the table."""

    TRAVEL_METHOD = 3
    TRAVELLING = 5
    TRAVELLING_ENCOUNTERS = 6
    RESTING = 7
    RESTING_ENCOUNTERS = 8


def harsh_here(game: ReachesGame) -> bool:
    party = game.party
    return movement.is_harsh(game.rules, game.world, game.season, party.weather, party.position)


def stormbound(game: ReachesGame) -> bool:
    party = game.party
    return movement.is_stormbound(game.rules, game.world, game.season, party.weather, party.position)


def method_of(game: ReachesGame) -> str:
    """Today's method, or the usual one until it is chosen."""
    return game.party.method or transport.land_method(game)


def days_movement(game: ReachesGame) -> int:
    return movement.allowance(game.rules, method_of(game), pushing=game.party.pushing)


def points_used(game: ReachesGame, allowance: int) -> int:
    """Of a day's movement, by travel and by hours in a dungeon or town."""
    party = game.party
    return party.spent + ceil(allowance * party.hours_aside / game.rules.day.hours.travel)


def movement_left(game: ReachesGame) -> int:
    if game.party.travel_is_over or stormbound(game):
        return 0
    allowance = days_movement(game)
    return max(0, allowance - points_used(game, allowance))


def step_due(game: ReachesGame) -> DueStep:
    party = game.party
    if party.eaten:
        return DueStep.RESTING_ENCOUNTERS
    if party.pending_event:
        return DueStep.TRAVELLING_ENCOUNTERS
    if not movement_left(game) or not party.anyone_able:
        return DueStep.RESTING
    return DueStep.TRAVELLING if party.method else DueStep.TRAVEL_METHOD


def allowed_actions(game: ReachesGame) -> tuple[str, ...]:
    party = game.party
    free = party.pending_event is None
    able = [member for member in party.members if member.able]
    forager_left = any(not member.foraged_today for member in able)
    allowed = {
        "travel": step_due(game) <= DueStep.TRAVELLING,
        "forage": free and forager_left and not (party.eaten or party.pushing or stormbound(game)),
        "camp": free and party.halt != "wait",
        "wait": free and party.halt != "camp",
        "rollReaction": any(roll_limits.may_roll_reaction(game, member) for member in able),
        "carouse": free
        and roll_limits.is_place_to_carouse(game)
        and any(roll_limits.may_carouse(game, member) for member in able),
    }
    return tuple(action for action, is_allowed in allowed.items() if is_allowed)


def hold_to_choices(game: ReachesGame, method: str | None, push: bool | None) -> None:
    """Refuses another method or speed than the day's, once those are chosen."""
    party = game.party
    if party.method is None:
        return
    if method not in (None, party.method):
        raise out_of_order(game, f"The method is `{party.method}` until tomorrow.", "method")
    if push not in (None, party.pushing):
        speed = "pushes" if party.pushing else "keeps to normal speed"
        raise out_of_order(game, f"The party {speed} until tomorrow.", "push")


def out_of_order(game: ReachesGame, problem: str, field: str | None = None) -> Refusal:
    step, allowed = step_due(game), allowed_actions(game)
    choices = listed((f"`{action}`" for action in allowed or ["resolveEvent"]), "or")
    message = f"{problem} Step {step.value} ({spoken(step.name)}) is due: send {choices}."
    return Refusal(Code.OUT_OF_ORDER, message, field)
