"""The one way into the rules: a game and an action give a finished turn, or a refusal."""

from collections.abc import Mapping, Sequence
from functools import cache

from hexmarch.engine import pending as waiting
from hexmarch.engine.actions import Action
from hexmarch.engine.dawn import RollWeather
from hexmarch.engine.dice import GivenRoll, NeededRoll, Purpose
from hexmarch.engine.encounters import ResolveEvent, refuse_if_pending
from hexmarch.engine.gm import fog, health, options, overrides, roster
from hexmarch.engine.gm.cartography import EditMap
from hexmarch.engine.gm.schedule import CancelHappening, ScheduleHappening
from hexmarch.engine.gm.set_calendar import SetCalendar
from hexmarch.engine.gm_tables.actions import RollTable, SetTables
from hexmarch.engine.gm_tables.rolling import table_in_force
from hexmarch.engine.notes import WriteNote
from hexmarch.engine.parties.bench import NameParty, SetParty
from hexmarch.engine.parties.merging import WaitUntil
from hexmarch.engine.parties.trail import follow_trail
from hexmarch.engine.parties.upkeep import update_other_parties
from hexmarch.engine.party import PendingAction, Role
from hexmarch.engine.quests import PlaceQuest
from hexmarch.engine.reporter import Reporter
from hexmarch.engine.searching import Search
from hexmarch.engine.seats import Seat
from hexmarch.engine.sites import ClearSite, RevealSite
from hexmarch.engine.system import AnyGame, AnySystem, AnyTurn
from hexmarch.engine.table_models import TableUse
from hexmarch.engine.time.downtime import Downtime
from hexmarch.engine.time.hours import SpendHours
from hexmarch.engine.transport import actions as transport
from hexmarch.engine.turn import RollsMissing, Turn
from hexmarch.engine.wording import listed
from hexmarch.models import name_of
from hexmarch.refusals import Code, Refusal


@cache
def actions_of(system: AnySystem) -> Mapping[str, type[Action]]:
    """The system's own actions and those that every system has, by name."""
    shared: tuple[type[Action], ...] = (
        RollWeather,
        ResolveEvent,
        Search,
        PlaceQuest,
        RevealSite,
        ClearSite,
        SetTables,
        RollTable,
        waiting.GiveRolls,
        waiting.CancelPending,
        *overrides.ACTIONS,
        *options.ACTIONS,
        WriteNote,
        *roster.actions_for(system),
        health.RecordHealth,
        Downtime,
        SpendHours,
        SetCalendar,
        ScheduleHappening,
        CancelHappening,
        SetParty,
        NameParty,
        *transport.ACTIONS,
        EditMap,
        *fog.ACTIONS,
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


def decide(
    game: AnyGame, action: Action, role: Role = Role.GM, seat: Seat | None = None, *, effects: bool = True
) -> AnyTurn:
    """A forecast, which plays thousands of actions and shows none, does without `effects`."""
    return decide_own(game, own_action(game.system, action), role, seat, effects=effects)


def decide_own(
    game: AnyGame, action: Action, role: Role, seat: Seat | None = None, *, effects: bool = True
) -> AnyTurn:
    """For an action that is already in the system's own terms."""
    reporter = Reporter(game) if effects else None
    turn = start_turn(game, role, action.rolls, reporter, seat)
    if isinstance(action, waiting.GiveRolls):
        _give_rolls(turn, action)
    elif pending := turn.party.pending_action:
        _play_while_pending(turn, action, pending)
    else:
        _play(turn, action)
    follow_trail(turn)
    if not turn.is_alone:
        update_other_parties(turn, game)
    if reporter:
        reporter.finish(turn)
    return turn


def _play(turn: AnyTurn, action: Action, announced: Sequence[NeededRoll] = ()) -> None:
    if action.takes_time:
        refuse_if_pending(turn)
    try:
        action.play(turn)
    except RollsMissing:
        assert turn.needed_rolls
    if turn.needed_rolls:
        waiting.ask_for_rolls(turn, action, announced)
    else:
        action.sum_up(turn)
    if turn.rulings and action.changes_sight:
        turn.look_around()


def _resume(turn: AnyTurn, action: Action, announced: Sequence[NeededRoll] = ()) -> None:
    turn.party.pending_action, turn.resumes = None, True
    turn.start_with_given()
    _play(turn, action, announced)
    turn.given.unused = {key: roll for key, roll in turn.given.unused.items() if key >= 0}


def _pending_action(game: AnyGame, pending: PendingAction) -> Action:
    model = WaitUntil if pending.action == name_of(WaitUntil) else actions_of(game.system).get(pending.action)
    return waiting.stored_action(pending, model)


def _give_rolls(turn: AnyTurn, request: waiting.GiveRolls) -> None:
    pending, giver = waiting.require_pending(turn), turn.role
    action = _pending_action(turn, pending)
    waiting.accept_rolls(turn, pending, request)
    turn.role = pending.by  # It is still the action of whoever asked for it.
    try:
        _resume(turn, action, pending.needed)
    except Refusal as refusal:
        if giver is Role.GM or refusal.code is Code.INVALID_ROLL:
            raise
        # The refusal may be in words that only the GM should read.
        message = f"The `{pending.action}` can no longer be played: the GM can cancel it."
        raise Refusal(Code.OUT_OF_ORDER, message) from None
    if turn.needed_rolls:
        turn.given.unused = {
            key: roll for key, roll in turn.given.unused.items() if key not in turn.given.kept
        }


def _play_while_pending(turn: AnyTurn, action: Action, pending: PendingAction) -> None:
    if waiting.is_sent_again(pending, action):
        turn.given.put_first(pending.rolls)
        _resume(turn, action)
        waiting.refuse_dropped_rolls(turn, pending, action)
        return
    if action.takes_time:
        waiting.refuse_if_held(turn, pending)
        turn.party.pending_action = None
    _play(turn, action)
    if turn.needed_rolls:
        waiting.refuse_if_held(turn, pending)
    elif turn.rulings and turn.party.pending_action:
        held = pending.held and turn.role is not Role.GM
        turn.party.pending_action = _asked_afresh(turn.game, pending.replace(held=held))


def _asked_afresh(game: AnyGame, pending: PendingAction) -> PendingAction | None:
    """Another action may have changed what the pending one needs, or made it impossible."""
    if pending.input is None:
        return pending if pending.held else None
    trial = Turn(game, pending.by)
    trial.given.put_first(pending.rolls)
    try:
        _resume(trial, _pending_action(game, pending))
    except Refusal:
        return None
    asked = trial.party.pending_action
    return pending.replace(needed=asked.needed) if asked else None


def start_turn(
    game: AnyGame,
    role: Role,
    rolls: Sequence[GivenRoll],
    reporter: Reporter | None = None,
    seat: Seat | None = None,
) -> AnyTurn:
    turn = Turn(game, role, rolls, reporter, seat)
    if rolls:
        _check_rolls(turn, rolls)
    return turn


def _check_rolls(turn: AnyTurn, rolls: Sequence[GivenRoll]) -> None:
    """A roll for another system's purpose is never needed, and comes back unused."""
    system = turn.system
    if turn.role is not Role.GM and not turn.options.player_dice:
        raise Refusal(Code.FORBIDDEN, "At this table only the GM gives dice: leave `rolls` out.", "rolls")
    for index, roll in enumerate(rolls):
        field = f"rolls.{index}"
        if roll.purpose in system.purposes and roll.purpose not in system.members_own_rolls:
            _check_worlds_roll(turn, roll, field)
        if roll.member is not None:
            name = turn.party.member(roll.member, f"{field}.member").name
            if not turn.given.may_roll_for(roll.member):
                message = f"{turn.caller} rolls only for their own members, and {name} is not one."
                raise Refusal(Code.FORBIDDEN, message, f"{field}.member")
    fixed = system.fixed_dice(turn)
    if table_in_force(turn, TableUse.WEATHER):
        fixed = {purpose: dice for purpose, dice in fixed.items() if purpose != Purpose.WEATHER}
    turn.given.check(fixed)


def _check_worlds_roll(turn: AnyTurn, roll: GivenRoll, field: str) -> None:
    if turn.role is not Role.GM:
        message = f"{roll.purpose} is the GM's to roll: a player may give only members' own checks."
        raise Refusal(Code.FORBIDDEN, message, f"{field}.purpose")
    if roll.total is not None or roll.bonus:
        message = f"{roll.purpose} is not a member's own roll, so it takes only `faces`."
        raise Refusal(Code.INVALID_ROLL, message, f"{field}.{'bonus' if roll.bonus else 'total'}")
