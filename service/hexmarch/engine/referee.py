"""The one way into the rules: a game and an action give a finished turn, or a refusal."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import Any

from pydantic.alias_generators import to_camel, to_snake

from hexmarch.engine.actions import Action, ResolveEvent, SetFame, Travel
from hexmarch.engine.dice import MEMBERS_OWN, GivenRoll
from hexmarch.engine.encounters import refuse_if_pending, resolve_event
from hexmarch.engine.game import Game
from hexmarch.engine.gm import cartography, overrides, roster
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.state import Owed, Role, State
from hexmarch.engine.turn import AnyTurn, RollsMissing, Turn
from hexmarch.engine.wording import listed, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.refusals import Code, Refusal
from hexmarch.shapes import Shape

SHARED_ACTIONS: Mapping[type[Shape], Callable[[AnyTurn, Any], None]] = {
    ResolveEvent: resolve_event,
    overrides.SetPosition: overrides.set_position,
    overrides.SetClock: overrides.set_clock,
    overrides.SetSeason: overrides.set_season,
    overrides.SetWeather: overrides.set_weather,
    overrides.SetSupplies: overrides.set_supplies,
    overrides.SetOptions: overrides.set_options,
    overrides.SetHouseRules: overrides.set_house_rules,
    overrides.WriteNote: overrides.write_note,
    roster.AddMember: roster.add_member,
    roster.ChangeMember: roster.change_member,
    roster.RemoveMember: roster.remove_member,
    cartography.EditMap: cartography.edit_map,
    cartography.Reveal: cartography.reveal_or_hide,
    cartography.Hide: cartography.reveal_or_hide,
}
# These change what can be seen from where the party stands.
_CHANGES_THE_VIEW = (overrides.SetPosition, overrides.SetWeather, overrides.SetOptions, overrides.SetClock)
_time_and_place = attrgetter("day", "period", "position", "reckoned")


@cache
def name_of(shape: type[Shape]) -> str:
    """The name of the operation that takes this shape."""
    return to_camel(to_snake(shape.__name__))


def decide(game: Game[Any, Any], action: Action, role: Role = Role.GM) -> AnyTurn:
    play = game.system.actions.get(type(action)) or SHARED_ACTIONS.get(type(action))
    if play is None:
        own = listed(f"`{name_of(each)}`" for each in game.system.actions)
        raise game.system.lacks(f"`{name_of(type(action))}` action. Its own are {own}")
    turn = start_turn(game, role, action.rolls)
    if action.takes_time:
        refuse_if_pending(turn)
        _hold_to_what_is_owed(turn, action)
    turn.state.before_placing = None
    with suppress(RollsMissing):
        play(turn, action)
    if turn.needed_rolls:
        _ask_for_rolls(turn, action)
    if action.gm_only and _set_the_present_value(game, turn, action):
        return start_turn(game, role, action.rolls)
    if isinstance(action, overrides.SetClock | overrides.SetPosition):
        _restore_if_put_back(turn, game.state.before_placing or game.state)
    if action.gm_only:
        turn.state.owed = None  # The GM may have made it impossible.
    if isinstance(action, _CHANGES_THE_VIEW):
        turn.look_around()
    return turn


def _set_the_present_value(game: Game[Any, Any], turn: AnyTurn, action: Action) -> bool:
    if isinstance(action, SetFame):  # Each system has its own fame, and none need check this.
        before, after = (each.state.model_dump(exclude={"before_placing"}) for each in (game, turn))
        return bool(before == after)
    return not turn.rulings


def _restore_if_put_back(turn: AnyTurn, before: State[Any]) -> None:
    """Setting the clock or position away and straight back neither refunds nor costs anything."""
    if _time_and_place(turn.state) == _time_and_place(before):
        turn.state = before.working_copy()
    else:
        turn.state.before_placing = before


def start_turn(game: Game[Any, Any], role: Role, rolls: Sequence[GivenRoll]) -> AnyTurn:
    turn = Turn(game, role, rolls)
    if rolls:
        _check_rolls(turn, rolls)
    return turn


def _check_rolls(turn: AnyTurn, rolls: Sequence[GivenRoll]) -> None:
    for index, roll in enumerate(rolls):
        if turn.role is Role.PLAYER and roll.purpose not in MEMBERS_OWN:
            message = f"{roll.purpose} is the GM's to roll: a player may give only members' own checks."
            raise Refusal(Code.FORBIDDEN, message, f"rolls.{index}.purpose")
        if roll.member is not None:
            turn.state.member(roll.member, f"rolls.{index}.member")
    turn.given.check(turn.system.fixed_dice(turn))


def _owed_by(action: Action, path: Sequence[Cell] | None = None) -> Owed:
    if path is None and isinstance(action, Travel):
        path = [hex_.cell for hex_ in action.path or ()]
    return Owed(action=name_of(type(action)), step=path[0] if path else None)


def _hold_to_what_is_owed(turn: AnyTurn, action: Action) -> None:
    """Players who have been asked to save against a rockfall cannot go another way instead."""
    owed, turn.state.owed = turn.state.owed, None
    if owed and turn.role is Role.PLAYER and turn.state.real_dice and owed != _owed_by(action):
        onward = f" to {label(owed.step)}" if owed.step else ""
        message = f"The party's `{owed.action}`{onward} is waiting for its rolls: send it again with them."
        raise Refusal(Code.OUT_OF_ORDER, message)


def _ask_for_rolls(turn: AnyTurn, action: Action) -> None:
    turn.take_back()
    if turn.foreseen:
        turn.state.owed = _owed_by(action, turn.path)
    for needed in turn.needed_rolls:
        member = turn.state.member(needed.member, "rolls")
        text = f"{member.name} must make a {spoken(needed.purpose)} roll, on {needed.dice}."
        turn.rule(RulingKind.ROLL_NEEDED, turn.rules.table.real_dice, text, member=member)
