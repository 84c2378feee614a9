"""An action that waits for real dice: asking for them, keeping each as it comes, and going on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import ValidationError
from pydantic.alias_generators import to_snake

from hexmarch.engine.actions import Action, Travel
from hexmarch.engine.dice import AskedRoll, GivenRoll, KeptRoll, NeededRoll, dice_in_words
from hexmarch.engine.party import PendingAction, Role
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import RulingKind, total_of
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import listed, spoken, with_bonus
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex
from hexmarch.models import JsonObject, fields_of, given_values, name_of
from hexmarch.refusals import Code, Refusal
from hexmarch.validation import validate_values

_MOST_SPARE_ROLLS = 500
_KEPT_APART = (*fields_of(Action), "path", "to")


class GiveRolls(Action):
    """Give some of the rolls that `session.pending` waits for. Each is kept, and the last one plays the action."""

    offer = Offer("Give rolls", placement=Placement.CONTEXT)
    example = {"rolls": [{"purpose": "FORAGE", "member": "ana", "total": 17}]}
    gm_only = False

    roll_the_rest: Annotated[bool, Ask(gm_only=True)] = False
    """For the GM only: true to have the service make whichever of those rolls are still missing."""


class CancelPending(Action):
    """Drop the action that waits for rolls, and the rolls kept for it. What it has already played stands."""

    offer = Offer("Call off the rolls", placement=Placement.CONTEXT)

    def play(self, turn: AnyTurn) -> None:
        text = f"The GM calls off the rolls for {spoken(to_snake(require_pending(turn).action))}."
        turn.party.pending_action = None
        turn.rule(RulingKind.OVERRIDE, turn.rules.table.real_dice, text)


def require_pending(game: AnyGame) -> PendingAction:
    pending: PendingAction | None = game.party.pending_action
    if pending is None:
        raise Refusal(Code.NOTHING_TO_DO, "No action is waiting for rolls.")
    return pending


def stored_action(pending: PendingAction, model: type[Action] | None) -> Action:
    """What is left of the pending action, to play again."""
    refusal = Refusal(Code.OUT_OF_ORDER, f"Send this `{pending.action}` again with its rolls, or cancel it.")
    if pending.input is None or model is None or model is GiveRolls:
        raise refusal
    path = {"path": [Hex.at(cell).to_plain() for cell in pending.path]} if issubclass(model, Travel) else {}
    try:
        return validate_values(model, pending.input | path)
    except ValidationError:  # Only an export that was edited can hold such input.
        raise refusal from None


def _input_of(action: Action) -> JsonObject:
    fields = fields_of(type(action)).values()
    return given_values(action, [field for field in fields if field.name not in _KEPT_APART])


def _path_of(action: Action) -> tuple[Cell, ...]:
    return tuple(hex_.cell for hex_ in action.path or ()) if isinstance(action, Travel) else ()


def is_sent_again(pending: PendingAction, action: Action) -> bool:
    return (pending.action, pending.step) == (name_of(type(action)), next(iter(_path_of(action)), None))


def refuse_if_held(turn: AnyTurn, pending: PendingAction) -> None:
    """Players who have been asked to save against a rockfall, or have rolled badly, cannot go another way instead."""
    rolled = any(roll.purpose in turn.system.members_own_rolls for roll in pending.rolls)
    if turn.role is not Role.GM and turn.options.real_dice and (pending.held or rolled):
        onward = f" to {label(pending.step)}" if pending.step else ""
        message = (
            f"The party's `{pending.action}`{onward} is waiting for its rolls:"
            " give them with `giveRolls`, or send it again with them."
        )
        raise Refusal(Code.OUT_OF_ORDER, message)


def refuse_dropped_rolls(turn: AnyTurn, pending: PendingAction, action: Action) -> None:
    """Players cannot be rid of a bad roll by sending the action again without its member."""
    if turn.role is Role.GM or _input_of(action) == pending.input:
        return
    for key, roll in turn.given.kept.items():
        if key not in turn.given.taken and roll.purpose in turn.system.members_own_rolls:
            message = f"{_whose(turn, roll)} has been given, and this `{pending.action}` would leave it out."
            raise Refusal(Code.OUT_OF_ORDER, message)


def accept_rolls(turn: AnyTurn, pending: PendingAction, request: GiveRolls) -> None:
    """Matches each roll to one that is waited for, and keeps it."""
    if request.roll_the_rest and turn.role is not Role.GM:
        raise Refusal(Code.FORBIDDEN, "Only the GM may have the service roll the rest.", "rollTheRest")
    if not request.rolls and not request.roll_the_rest:
        raise Refusal(Code.INVALID_CHOICE, "Give at least one roll, or `rollTheRest`.", "rolls")
    given, missing = turn.given, list(pending.needed)
    # A roll that names its member has first claim.
    for index, roll in sorted(enumerate(request.rolls), key=lambda each: each[1].member is None):
        if roll.purpose in turn.system.members_own_rolls or roll.purpose not in turn.system.purposes:
            needed = next((each for each in missing if given.serves(roll, each.purpose, each.member)), None)
            if needed is None:
                raise _not_waited_for(turn, pending, roll, f"rolls.{index}")
            missing.remove(needed)
            given.keep(index, needed.member)
    given.put_first(pending.rolls)
    if request.roll_the_rest:
        given.put_last([KeptRoll(purpose=each.purpose, member=each.member) for each in missing])


def _not_waited_for(turn: AnyTurn, pending: PendingAction, roll: GivenRoll, field: str) -> Refusal:
    for kept in pending.rolls:
        if kept.purpose in turn.system.members_own_rolls and turn.given.serves(
            roll, kept.purpose, kept.member
        ):
            return Refusal(Code.ALREADY_DONE, f"{_whose(turn, kept)} has been given, and it stands.", field)
    wanted = listed(dict.fromkeys(f"{each.purpose} from '{each.member}'" for each in pending.needed))
    return Refusal(
        Code.INVALID_ROLL, f"`{pending.action}` does not wait for this roll, but for {wanted}.", field
    )


def _whose(turn: AnyTurn, roll: GivenRoll) -> str:
    name = next((member.name for member in turn.party.members if member.id == roll.member), roll.member)
    return f"{name}'s {spoken(roll.purpose)} roll"


def ask_for_rolls(turn: AnyTurn, action: Action, announced: Sequence[NeededRoll] = ()) -> None:
    """Takes the turn back to before its first missing roll, and records what it waits for.

    The table is not asked again for a roll that was `announced`, unless play has moved on since.
    """
    needed = tuple(_with_difficulties(turn))
    turn.take_back()
    action.sum_up(turn)
    rest, given, own = action.remainder(turn), turn.given, turn.system.members_own_rolls
    path = turn.path or _path_of(action)
    # The GM's spare dice for the world wait too, as the missing rolls may yet call for them.
    spare = [key for key, roll in given.unused.items() if roll.purpose not in own][:_MOST_SPARE_ROLLS]
    for key in given.unused.keys() & {*given.taken, *spare} - given.kept.keys():
        given.keep(key, given.taken.get(key, given.unused[key].member))
    kept = {key: given.kept[key] for key in given.unused if key in given.kept}
    turn.party.pending_action = PendingAction(
        action=name_of(type(action)),
        step=path[0] if path else None,
        held=turn.reveals_a_secret,
        by=turn.role,
        input=_input_of(rest),
        path=path,
        needed=needed,
        rolls=tuple(kept.values()),
    )
    asked = Counter(() if turn.rulings else [(each.purpose, each.member) for each in announced])
    for key, roll in kept.items():
        if key not in given.earlier and roll.purpose in own and roll.by:
            _tell_of(turn, roll)
    for each in needed:
        asked[each.purpose, each.member] -= 1
        if asked[each.purpose, each.member] < 0:
            member = turn.party.member(each.member, "rolls")
            text = f"{member.name} must make a {spoken(each.purpose)} roll, on {dice_in_words(each.dice)}."
            turn.rule(RulingKind.ROLL_NEEDED, turn.rules.table.real_dice, text, member=member)


def _tell_of(turn: AnyTurn, roll: KeptRoll) -> None:
    shown = listed(map(str, roll.faces)) if roll.total is None else f"a total of {roll.total}"
    text = f"{_whose(turn, roll)} is given by {roll.by}: {shown}{with_bonus(roll)}."
    member = turn.party.member(roll.member, "rolls")
    turn.rule(RulingKind.ROLL_GIVEN, turn.rules.table.real_dice, text, member=member)


def _with_difficulties(turn: AnyTurn) -> Iterator[AskedRoll]:
    """Each missing roll was played with a stand-in, whose ruling shows what it is up against."""
    rulings = {id(roll): ruling for ruling in turn.rulings for roll in ruling.rolls}
    for needed, (stand_in, in_plain_view) in zip(turn.needed_rolls, turn.stand_ins, strict=True):
        ruling = rulings.get(id(stand_in))
        sum_ = ruling and (ruling.check or ruling.outcome)
        yield AskedRoll(
            **needed.as_dict(),
            dc=ruling.check.dc if ruling and ruling.check else None,
            modifier=total_of(sum_.modifiers) if sum_ else None,
            secret=not in_plain_view or bool(ruling and ruling.secret),
        )
