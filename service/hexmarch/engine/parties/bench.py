"""Who is in the party, and who waits on the campaign's bench."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import structs
from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.members import LARGEST_PARTY
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed
from hexmarch.models import Choices, Id, Name
from hexmarch.refusals import Code, Refusal, refuse_repeats, unknown

CharacterId = Annotated[Id, Choices("character")]
"""Someone in the party or on the bench."""
CharacterIds = Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=LARGEST_PARTY)]


def tell(turn: AnyTurn, text: str, *, secret: bool = False) -> None:
    turn.rule(RulingKind.PARTY, turn.rules.table.parties, text, secret=secret)


def character(turn: AnyTurn, member_id: str, field: str) -> Any:
    """A member of the party, or a copy of someone on the bench."""
    for member in turn.party.members:
        if member.id == member_id:
            return member
    if member_id in turn.bench:
        return structs.replace(turn.bench[member_id])
    campaign = turn.campaign
    for member, number in campaign.roster():
        if member.id == member_id and number:
            message = f"{member.name} is with {campaign.name_of(number)}: use that party's session."
            raise Refusal(Code.UNKNOWN_MEMBER, message, field)
    choices = turn.system.choices(turn)["character"]
    raise unknown(member_id, choices, "member", field, Code.UNKNOWN_MEMBER)


def characters(turn: AnyTurn, ids: Sequence[str]) -> list[Any]:
    refuse_repeats(ids, "members")
    return [character(turn, member_id, f"members.{index}") for index, member_id in enumerate(ids)]


def set_members(turn: AnyTurn, members: list[Any]) -> None:
    """Any who come from the bench are taken off it. Those who leave are the caller's to look after."""
    party, ids = turn.party, {member.id for member in members}
    turn.system.regroup(turn)
    party.members, party.pending_action = members, None
    if party.navigator not in ids:
        party.navigator = None
    if not ids.isdisjoint(turn.bench):
        turn.bench = {key: member for key, member in turn.bench.items() if key not in ids}
        turn.system.reconcile(turn)  # The rules may have changed while they sat out.


def send_to_bench(turn: AnyTurn, members: Sequence[Any]) -> None:
    for member in members:
        member.forget_day()
    turn.bench = {**turn.bench, **{member.id: member for member in members}}


class SetParty(Action):
    """Say who is in the party. The others go to the bench, where time does not touch them."""

    offer = Offer(
        "Choose who plays",
        confirm="Save",
        hint="Anyone not ticked goes to the bench, where time does not touch them.",
        placement=Placement.CONTEXT,
    )
    example = {"members": ["ana"]}

    members: Annotated[CharacterIds, Ask("In the party")]
    """Everyone who is to be in it, from the party or the bench."""

    def play(self, turn: AnyTurn) -> None:
        present, chosen = turn.party.members, characters(turn, self.members)
        joining = [member for member in chosen if member.id in turn.bench]
        leaving = [member for member in present if member.id not in self.members]
        if not joining and not leaving:
            return
        set_members(turn, chosen)
        send_to_bench(turn, leaving)
        staying = f" On the bench: {listed(member.name for member in leaving)}." if leaving else ""
        tell(turn, f"The party is now {listed(member.name for member in chosen)}.{staying}")


class NameParty(Action):
    """Give the party a name."""

    offer = Offer("Rename", title="Name the party", placement=Placement.CONTEXT)
    example = {"name": "The Lantern Company"}

    name: Name
    """The new name."""

    def play(self, turn: AnyTurn) -> None:
        if self.name != turn.campaign.name_of(turn.party_number):
            turn.party.name = self.name
            tell(turn, f"The party is now called {self.name}.")
