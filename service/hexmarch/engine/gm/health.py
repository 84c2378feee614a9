"""The GM records what befell a member outside these rules: a death, a cure or any condition."""

from collections.abc import Sequence
from typing import Annotated, Any

from hexmarch.engine.actions import Action
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.gm.roster import put_back_on_bench
from hexmarch.engine.members import MOST_CONDITIONS, Condition, Conditions, MemberId, OtherConditions
from hexmarch.engine.parties.bench import character
from hexmarch.engine.presentation import Ask
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed, spoken
from hexmarch.models import given_values
from hexmarch.refusals import Code, Refusal


class RecordHealth(Action):
    """Record a death, a cure or any condition. What is recorded lasts until the GM removes it."""

    example = {"member": "ana", "add": ["UNCONSCIOUS"], "addOther": ["poisoned"]}

    member: MemberId
    """Who, in the party or on the bench."""
    add: Annotated[Conditions, Ask("Is now")] = ()
    """Conditions that they now have, whatever their hit points."""
    remove: Annotated[Conditions, Ask("Is no longer")] = ()
    """Conditions that end. If hurts had caused one, just enough of them heals."""
    add_other: Annotated[OtherConditions, Ask("Other conditions that begin", minor=True)] = ()
    """Conditions in your own words, such as `poisoned`. No rule reads them."""
    remove_other: Annotated[OtherConditions, Ask("Other conditions that end", minor=True)] = ()
    """Those in your own words that end."""

    def play(self, turn: AnyTurn) -> None:
        member = character(turn, self.member, "member")
        if given_values(self).keys() <= {"member", "rolls", "expectedVersion"}:
            raise nothing_given("add", "remove", "addOther", "removeOther")
        before = member.replace()
        member.recorded_conditions = _edited(member.recorded_conditions, self.add, self.remove, "add")
        member.other_conditions = _edited(
            member.other_conditions, self.add_other, self.remove_other, "addOther"
        )
        for condition in self.remove:
            if condition in before.conditions:
                self.relieve(member, condition)
        cured = self.treat(turn, member)
        if member == before:
            return
        had = (*before.conditions, *before.recorded_conditions, *before.other_conditions)
        states = [
            *map(spoken, self.add),
            *self.add_other,
            *(f"no longer {spoken(each)}" for each in (*self.remove, *self.remove_other) if each in had),
            *(f"cured of {spoken(each)}" for each in cured),
        ]
        first = len(turn.rulings)
        record(turn, f"records that {member.name} is {listed(dict.fromkeys(states))}")
        turn.system.admit(turn, member, "member")
        for index, condition in enumerate(self.remove):
            if condition in member.conditions:
                message = (
                    f"{member.name} would still be {spoken(condition)}: use `changeMember` on its cause."
                )
                raise Refusal(Code.INVALID_CHOICE, message, f"remove.{index}")
        put_back_on_bench(turn, member, first)

    def relieve(self, member: Any, condition: str) -> None:
        """Takes away the least that ends a condition. A system's subclass adds its own causes."""
        if condition in (Condition.DEAD, Condition.UNCONSCIOUS):
            member.hit_points = max(member.hit_points, 1)
            for damage in member.ability_damage:
                member.change_damage(damage.ability, min(0, member.score(damage.ability) - 1 - damage.points))

    def treat(self, turn: Any, member: Any) -> Sequence[str]:
        """Applies the cures that a system's subclass adds, and names what they ended."""
        return ()


def _edited(held: Sequence[str], added: Sequence[str], removed: Sequence[str], field: str) -> tuple[str, ...]:
    if both := [each for each in added if each in removed]:
        raise Refusal(Code.INVALID_CHOICE, f"'{both[0]}' is both added and removed.", field)
    edited = tuple(each for each in dict.fromkeys((*held, *added)) if each not in removed)
    if len(edited) > MOST_CONDITIONS:
        raise Refusal(Code.INVALID_CHOICE, f"A member can have {MOST_CONDITIONS} of these.", field)
    return edited
