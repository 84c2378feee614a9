"""Members join, change and leave."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from pydantic import Field, create_model

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.members import LARGEST_PARTY, MOST_HIT_POINTS, Member, NewMember, ability_modifier
from hexmarch.engine.turn import AnyTurn
from hexmarch.engine.wording import listed, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.shapes import Id, Shape

_FIXED_OR_DERIVED = {"id", "conditions", "renown_bonus", "standing", "fed_today", "days_unfed"}
_optional_fields: dict[str, Any] = {
    name: (field.rebuild_annotation() | None, Field(None, description=field.description))
    for name, field in Member.model_fields.items()
    if name not in _FIXED_OR_DERIVED
}
if TYPE_CHECKING:
    MemberChanges = Shape
else:
    MemberChanges = create_model(
        "MemberChanges",
        __base__=Shape,
        __doc__="New values for a member. What is left out stays as it is.",
        **_optional_fields,
    )


def enlist(turn: AnyTurn, new: NewMember, field: str) -> Member:
    members = turn.state.members
    if any(member.id == new.id for member in members):
        raise Refusal(
            Code.INVALID_PARTY, f"The id '{new.id}' is taken: each member needs their own.", f"{field}.id"
        )
    if len(members) >= LARGEST_PARTY:
        raise Refusal(Code.INVALID_PARTY, f"A party has at most {LARGEST_PARTY} members.", field)
    most = new.max_hit_points or max(_fitting_hit_points(turn, new), new.hit_points or 0)
    now = most if new.hit_points is None else new.hit_points
    sheet = {**vars(new), "name": new.name or new.id, "max_hit_points": most, "hit_points": now}
    member: Member = turn.system.member_shape(**sheet)
    members.append(member)
    _admit(turn, member, field)
    return member


def _fitting_hit_points(turn: AnyTurn, new: NewMember) -> int:
    rule, bonus = turn.rules.table.hit_points, ability_modifier(new.constitution)
    points: int = max(1, rule.first_level + bonus) + (new.level - 1) * max(1, rule.later_levels + bonus)
    return min(points, MOST_HIT_POINTS)


def _admit(turn: AnyTurn, member: Member, field: str) -> None:
    if member.hit_points > member.max_hit_points:
        message = (
            f"{member.name} can have at most {member.max_hit_points} hit points: raise `maxHitPoints` too."
        )
        raise Refusal(Code.INVALID_PARTY, message, f"{field}.hitPoints")
    turn.system.admit(turn, member, field)


class AddMember(Action):
    """Add a member to the party."""

    member: NewMember
    """Who joins."""


def add_member(turn: AnyTurn, action: AddMember) -> None:
    record(turn, f"adds {enlist(turn, action.member, 'member').name} to the party")


class ChangeMember(Action):
    """Change a member's sheet or health."""

    member: Id
    """Who."""
    changes: MemberChanges
    """What changes."""


def change_member(turn: AnyTurn, action: ChangeMember) -> None:
    member = turn.state.member(action.member, "member")
    given = {name: value for name, value in action.changes if value is not None}
    if not given:
        raise nothing_given("changes")
    changes = {name: value for name, value in given.items() if _differs(value, getattr(member, name))}
    if not changes:
        return
    told = [
        f"{spoken(name)} (now {value})" if type(value) in (int, str) else spoken(name)
        for name, value in changes.items()
    ]
    record(turn, f"changes {member.name}'s {listed(told)}")
    for name, value in changes.items():
        setattr(member, name, value)
    if "hit_points" not in given:
        member.change_hit_points(0)
    _admit(turn, member, "changes")


def _differs(new: object, old: Any) -> bool:
    """The order of a list on a sheet means nothing."""
    return Counter(new) != Counter(old) if isinstance(new, tuple) else bool(new != old)


class RemoveMember(Action):
    """Take a member out of the party."""

    member: Id
    """Who leaves."""


def remove_member(turn: AnyTurn, action: RemoveMember) -> None:
    state = turn.state
    member = state.member(action.member, "member")
    if len(state.members) == 1:
        raise Refusal(Code.INVALID_PARTY, f"{member.name} is the last member: add another first.", "member")
    state.members.remove(member)
    if state.navigator == member.id:
        state.navigator = None
    record(turn, f"takes {member.name} out of the party")
