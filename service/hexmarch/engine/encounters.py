"""An Encounter waits for the table to play it, in any system."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.members import LARGEST_PARTY, Harm, MemberId
from hexmarch.engine.party import Encounter
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import counted
from hexmarch.models import FrozenModel, Name, Prose, digest
from hexmarch.refusals import Code, Refusal


def meet(turn: AnyTurn, encounter: Encounter, rule: Rule, *also: Rule) -> None:
    """Tells the table of an Encounter, and holds play for it. Its dice belong in a secret ruling."""
    party = turn.party
    party.encounters_met += 1
    # What is met in place of an Encounter that was undone gets another id.
    occasion = turn.party_number, party.encounters_met, party.day, party.period
    party.pending_event = encounter.replace(id=digest(occasion, encounter.name, encounter.number))
    surprise = " The party is surprised." if encounter.surprised else ""
    text = f"Encounter: {encounter.name} ({encounter.number}).{surprise}"
    turn.rule(RulingKind.ENCOUNTER, rule, text, also=also, at=turn.party.believed_position)
    turn.stop(Stop.ENCOUNTER)


def refuse_if_pending(game: AnyGame) -> None:
    if encounter := game.party.pending_event:
        message = (
            f"An Encounter is pending ({encounter.name}): the GM must record it with resolveEvent first."
        )
        raise Refusal(Code.ENCOUNTER_PENDING, message)


class Injury(FrozenModel):
    """Damage that a member took."""

    member: MemberId
    """Who."""
    lethal: Annotated[Harm, Ask("Hit points lost")] = 0
    """Hit points lost."""

    @property
    def amounts(self) -> Mapping[str, int]:
        """Each kind of damage, by the words for it."""
        return {"damage": self.lethal}


class ResolveEvent(Action):
    """Record how the pending Encounter went, so that the party can go on."""

    offer = Offer(
        "Resolve",
        title="Resolve the Encounter",
        hint="Play it out at the table, then record how it went.",
        placement=Placement.CONTEXT,
    )
    example = {"outcome": "Driven off.", "damage": [{"member": "ana", "lethal": 2}]}

    outcome: Annotated[Name, Ask("What happened")] = "It is dealt with."
    """What happened, in a few words."""
    damage: Annotated[tuple[Injury, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Who was hurt."""
    supplies: Annotated[int, Field(ge=-10_000, le=10_000), Ask("Supplies won or lost (person-days)")] = 0
    """Person-days of supplies gained, or lost if negative."""
    note: Annotated[Prose | None, Ask("A note for the GM", minor=True)] = None
    """For the GM only."""

    def play(self, turn: AnyTurn) -> None:
        party, rule = turn.party, turn.rules.table.encounters
        if party.pending_event is None:
            raise Refusal(Code.NOTHING_TO_DO, "No Encounter is pending.")
        met, party.pending_event = party.pending_event, None
        turn.rule(RulingKind.RESOLUTION, rule, f"Encounter over ({met.name}): {self.outcome}")
        for index, injury in enumerate(self.damage):
            member = party.member(injury.member, f"damage.{index}.member")
            taken = " and ".join(f"{amount} {kind}" for kind, amount in injury.amounts.items() if amount)
            turn.rule(RulingKind.HEALTH, rule, f"{member.name} takes {taken or 'no damage'}.", member=member)
            turn.system.hurt(turn, member, injury)
            turn.attribute_changes()
        if change := party.change_supplies(self.supplies):
            text = f"The party {'gains' if change > 0 else 'loses'} {counted(abs(change), 'person-day')} of supplies."
            turn.rule(RulingKind.SUPPLIES, rule, text)
        self.reward(turn)
        if self.note:
            turn.rule(RulingKind.NOTE, turn.rules.table.notes, self.note, secret=True)

    def reward(self, turn: Any) -> None:
        """Applies whatever a system's subclass adds, such as fame."""
