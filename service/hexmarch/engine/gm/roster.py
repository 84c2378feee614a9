"""Members join, change and leave."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from hexmarch.annotations import with_fields
from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import MOST_CHARACTERS
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.members import (
    LARGEST_PARTY,
    MOST_HIT_POINTS,
    Member,
    MemberChanges,
    MemberId,
    NewMember,
    ability_modifier,
)
from hexmarch.engine.parties.bench import character, send_to_bench
from hexmarch.engine.presentation import Offer, Placement
from hexmarch.engine.rulings import Audience
from hexmarch.engine.system import AnySystem, AnyTurn
from hexmarch.engine.wording import listed, spoken
from hexmarch.refusals import Code, Refusal


def enlist(turn: AnyTurn, new: NewMember, field: str, *, on_bench: bool = False) -> Member:
    members, taken = turn.party.members, [each.id for each, _ in turn.campaign.roster()]
    member = turn.system.member_model(**new.as_dict())
    if member.id in taken:
        raise Refusal(
            Code.INVALID_PARTY, f"The id '{member.id}' is taken: each member needs their own.", f"{field}.id"
        )
    if len(taken) >= MOST_CHARACTERS:
        raise Refusal(Code.INVALID_PARTY, f"A campaign has at most {MOST_CHARACTERS:,} characters.", field)
    if len(members) >= LARGEST_PARTY and not on_bench:
        raise Refusal(Code.INVALID_PARTY, f"A party has at most {LARGEST_PARTY} members.", field)
    member.name = new.name or member.id
    member.max_hit_points = new.max_hit_points or max(_fitting_hit_points(turn, member), new.hit_points or 0)
    member.hit_points = member.max_hit_points if new.hit_points is None else new.hit_points
    if on_bench:
        send_to_bench(turn, [member])
    else:
        members.append(member)
    _admit(turn, member, field)
    return member


def _fitting_hit_points(turn: AnyTurn, member: Member) -> int:
    rule, bonus = turn.rules.table.hit_points, ability_modifier(member.constitution)
    points: int = max(1, rule.first_level + bonus) + (member.level - 1) * max(1, rule.later_levels + bonus)
    return min(points, MOST_HIT_POINTS)


def _admit(turn: AnyTurn, member: Member, field: str) -> None:
    if member.hit_points > member.max_hit_points:
        message = (
            f"{member.name} can have at most {member.max_hit_points} hit points: raise `maxHitPoints` too."
        )
        raise Refusal(Code.INVALID_PARTY, message, f"{field}.hitPoints")
    turn.system.admit(turn, member, field)


def keep_from_players(turn: AnyTurn, first: int = 0) -> None:
    """The bench is no business of the party whose session the GM happens to use."""
    turn.rulings[first:] = [each.replace(secret=True, audience=Audience.GM) for each in turn.rulings[first:]]


class AddMember(Action):
    """Add a character to the party, or to the bench."""

    offer = Offer("Add a member", "plus")
    example = {"member": {"id": "cy", "name": "Cy", "level": 2}}

    member: NewMember
    """Who joins."""
    bench: bool = False
    """True to put them on the bench, and not in the party."""

    def play(self, turn: AnyTurn) -> None:
        name = enlist(turn, self.member, "member", on_bench=self.bench).name
        record(turn, f"adds {name} to the {'bench' if self.bench else 'party'}")
        if self.bench:
            keep_from_players(turn)


class ChangeMember(Action):
    """Change the sheet or health of someone in the party or on the bench."""

    offer = Offer("Change a member", confirm="Save", placement=Placement.CONTEXT)
    example = {"member": "ana", "changes": {"level": 2}}

    member: MemberId
    """Who."""
    changes: MemberChanges
    """What changes."""

    def play(self, turn: AnyTurn) -> None:
        member = character(turn, self.member, "member")
        given = {name: value for name, value in self.changes.as_dict().items() if value is not None}
        if not given:
            raise nothing_given("changes")
        change_member(turn, member, given, "changes")


def change_member(turn: AnyTurn, member: Member, given: Mapping[str, Any], field: str) -> None:
    changes = {name: value for name, value in given.items() if differs(value, getattr(member, name))}
    if not changes:
        return
    told = [
        f"{spoken(name)} (now {value})" if type(value) in (int, str) else spoken(name)
        for name, value in changes.items()
    ]
    text = f"changes {member.name}'s {listed(told)}"
    for name, value in changes.items():
        setattr(member, name, value)
    if "hit_points" not in given:
        member.change_hit_points(0)
    first = len(turn.rulings)
    record(turn, text)
    _admit(turn, member, field)
    put_back_on_bench(turn, member, first)


def put_back_on_bench(turn: AnyTurn, member: Member, first_ruling: int) -> None:
    """`character` gives a copy of someone on the bench. This stores it, and makes the rulings on it secret."""
    if member.id in turn.bench:
        turn.bench = {**turn.bench, member.id: member}
        keep_from_players(turn, first_ruling)


def differs(new: object, old: Any) -> bool:
    """The order of a list on a sheet means nothing."""
    return Counter(new) != Counter(old) if isinstance(new, tuple) else bool(new != old)


class RemoveMember(Action):
    """Take someone off the roster, from the party or the bench. `setParty` keeps their sheet, and this does not."""

    offer = Offer("Remove from the party", placement=Placement.CONTEXT)
    example = {"member": "bo"}

    member: MemberId
    """Who leaves."""

    def play(self, turn: AnyTurn) -> None:
        party = turn.party
        member = character(turn, self.member, "member")
        if member.id in turn.bench:
            turn.bench = {key: each for key, each in turn.bench.items() if key != member.id}
            record(turn, f"takes {member.name} off the roster", secret=True)
            return
        if len(party.members) == 1:
            raise Refusal(
                Code.INVALID_PARTY, f"{member.name} is the last member: add another first.", "member"
            )
        party.members.remove(member)
        if party.navigator == member.id:
            party.navigator = None
        record(turn, f"takes {member.name} out of the party")


def actions_for(system: AnySystem) -> tuple[type[Action], ...]:
    """These actions, with the system's own sheet in them."""
    return (
        with_fields(member=system.new_member_model)(AddMember),
        with_fields(changes=system.member_changes_model)(ChangeMember),
        RemoveMember,
    )
