"""The one way into the rules: a game and an action give a finished turn, or a refusal."""

from collections.abc import Mapping, Sequence
from functools import cache

from hexmarch.engine.actions import Action, Travel
from hexmarch.engine.dawn import RollWeather
from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.encounters import ResolveEvent, refuse_if_pending
from hexmarch.engine.gm import cartography, overrides, roster
from hexmarch.engine.party import PendingAction, Role
from hexmarch.engine.reporter import Reporter
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnySystem, AnyTurn
from hexmarch.engine.turn import RollsMissing, Turn
from hexmarch.engine.wording import listed, spoken
from hexmarch.maps.grid import Cell, label
from hexmarch.models import name_of
from hexmarch.refusals import Code, Refusal


@cache
def actions_of(system: AnySystem) -> Mapping[str, type[Action]]:
    """The system's own actions and those that every system has, by name."""
    shared: tuple[type[Action], ...] = (
        RollWeather,
        ResolveEvent,
        *overrides.ACTIONS,
        *roster.actions_for(system),
        *cartography.ACTIONS,
    )
    actions = {name_of(action): action for action in system.actions}
    return actions | {name_of(action): action for action in shared if name_of(action) not in actions}


def own_action(system: AnySystem, action: Action) -> Action:
    """An action in the public contract, as this system declares it."""
    name = name_of(type(action))
    if (own := actions_of(system).get(name)) is None:
        names = listed(f"`{name_of(each)}`" for each in system.actions)
        raise system.lacks(f"`{name}` action. Its own are {names}")
    return system.narrow(action, own)


def decide(game: AnyGame, action: Action, role: Role = Role.GM, *, effects: bool = True) -> AnyTurn:
    """A forecast, which plays thousands of actions and shows none, does without `effects`."""
    action = own_action(game.system, action)
    reporter = Reporter(game) if effects else None
    turn = start_turn(game, role, action.rolls, reporter)
    if action.takes_time:
        refuse_if_pending(turn)
        _hold_to_pending_action(turn, action)
    try:
        action.play(turn)
    except RollsMissing:
        assert turn.needed_rolls
    if turn.needed_rolls:
        _ask_for_rolls(turn, action)
    if turn.rulings and action.gm_only:
        turn.party.pending_action = None  # The GM may have made it impossible.
    if turn.rulings and action.changes_sight:
        turn.look_around()
    if reporter:
        reporter.finish(turn)
    return turn


def start_turn(
    game: AnyGame, role: Role, rolls: Sequence[GivenRoll], reporter: Reporter | None = None
) -> AnyTurn:
    turn = Turn(game, role, rolls, reporter)
    if rolls:
        _check_rolls(turn, rolls)
    return turn


def _check_rolls(turn: AnyTurn, rolls: Sequence[GivenRoll]) -> None:
    """A roll for another system's purpose is never needed, and comes back unused."""
    system = turn.system
    for index, roll in enumerate(rolls):
        is_the_worlds = roll.purpose in system.purposes and roll.purpose not in system.members_own_rolls
        if is_the_worlds and turn.role is not Role.GM:
            message = f"{roll.purpose} is the GM's to roll: a player may give only members' own checks."
            raise Refusal(Code.FORBIDDEN, message, f"rolls.{index}.purpose")
        if roll.member is not None:
            turn.party.member(roll.member, f"rolls.{index}.member")
    turn.given.check(system.fixed_dice(turn))


def _as_pending(action: Action, path: Sequence[Cell] | None = None) -> PendingAction:
    if path is None and isinstance(action, Travel):
        path = [hex_.cell for hex_ in action.path or ()]
    return PendingAction(action=name_of(type(action)), step=path[0] if path else None)


def _hold_to_pending_action(turn: AnyTurn, action: Action) -> None:
    """Players who have been asked to save against a rockfall cannot go another way instead."""
    pending, turn.party.pending_action = turn.party.pending_action, None
    if pending and turn.role is not Role.GM and turn.options.real_dice and pending != _as_pending(action):
        onward = f" to {label(pending.step)}" if pending.step else ""
        message = f"The party's `{pending.action}`{onward} is waiting for its rolls: send it again with them."
        raise Refusal(Code.OUT_OF_ORDER, message)


def _ask_for_rolls(turn: AnyTurn, action: Action) -> None:
    turn.take_back()
    if turn.reveals_a_secret:
        turn.party.pending_action = _as_pending(action, turn.path)
    for needed in turn.needed_rolls:
        member = turn.party.member(needed.member, "rolls")
        text = f"{member.name} must make a {spoken(needed.purpose)} roll, on {needed.dice}."
        turn.rule(RulingKind.ROLL_NEEDED, turn.rules.table.real_dice, text, member=member)
