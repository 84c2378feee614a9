"""An Encounter waits for the table to play it, in any system."""

from typing import Any

from hexmarch.engine.actions import RecordDeed, ResolveEvent
from hexmarch.engine.game import Game
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.state import Encounter
from hexmarch.engine.turn import AnyTurn
from hexmarch.engine.wording import counted
from hexmarch.refusals import Code, Refusal


def meet(turn: AnyTurn, encounter: Encounter, rule: Rule, *also: Rule) -> None:
    """Tells the table of an Encounter, and holds play for it. Its dice belong in a secret ruling."""
    turn.state.pending_event = encounter
    surprise = " The party is surprised." if encounter.surprised else ""
    text = f"Encounter: {encounter.name} ({encounter.number}).{surprise}"
    turn.rule(RulingKind.ENCOUNTER, rule, text, also=also, at=turn.state.believed_position)
    turn.stop(Stop.ENCOUNTER)


def refuse_if_pending(game: Game[Any, Any]) -> None:
    if encounter := game.state.pending_event:
        message = (
            f"An Encounter is pending ({encounter.name}): the GM must record it with resolveEvent first."
        )
        raise Refusal(Code.ENCOUNTER_PENDING, message)


def resolve_event(turn: AnyTurn, action: ResolveEvent) -> None:
    state, rule = turn.state, turn.rules.table.encounters
    if state.pending_event is None:
        raise Refusal(Code.NOTHING_TO_DO, "No Encounter is pending.")
    turn.rule(RulingKind.RESOLUTION, rule, f"Encounter over ({state.pending_event.name}): {action.outcome}")
    state.pending_event = None
    for index, injury in enumerate(action.damage):
        member = state.member(injury.member, f"damage.{index}.member")
        amounts = ((injury.lethal, "damage"), (injury.nonlethal, "nonlethal damage"))
        taken = " and ".join(f"{amount} {kind}" for amount, kind in amounts if amount) or "no damage"
        turn.rule(RulingKind.HEALTH, rule, f"{member.name} takes {taken}.", member=member)
        turn.system.hurt(turn, member, injury.lethal, injury.nonlethal)
    if change := state.change_supplies(action.supplies):
        text = f"The party {'gains' if change > 0 else 'loses'} {counted(abs(change), 'person-day')} of supplies."
        turn.rule(RulingKind.SUPPLIES, rule, text)
    if action.deed:
        if RecordDeed not in turn.system.actions:
            raise turn.system.lacks("Glory or Notoriety", "deed")
        turn.system.actions[RecordDeed](turn, action.deed)
    if action.note:
        turn.rule(RulingKind.NOTE, turn.rules.table.notes, action.note, secret=True)
