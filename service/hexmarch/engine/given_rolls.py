"""The real dice that one action can draw on: those sent with it, and those kept while it waited."""

from collections.abc import Collection, Mapping, Sequence

from hexmarch.engine.dice import GivenRoll, KeptRoll, dice_in_words, parse
from hexmarch.engine.wording import spoken
from hexmarch.refusals import Code, Refusal


class GivenRolls:
    """A roll's key is its index in the request, or negative if it is not in the request."""

    def __init__(
        self, rolls: Sequence[GivenRoll] = (), by: str | None = None, members: Collection[str] | None = None
    ) -> None:
        """`by` sent the rolls, and may roll for `members`, or for anyone if that is None."""
        self.by, self._members = by, members
        self.unused: dict[int, GivenRoll] = dict(enumerate(rolls))
        """In the order in which they are to be used."""
        self.taken: dict[int, str | None] = {}
        """The member whom each used roll served."""
        self.kept: dict[int, KeptRoll] = {}
        self.earlier: Collection[int] = ()
        """Those that earlier requests gave."""

    @classmethod
    def of(cls, purpose: str, faces: tuple[int, ...]) -> "GivenRolls":
        return cls([GivenRoll(purpose=purpose, faces=faces)] if faces else [])

    def check(self, dice_by_purpose: Mapping[str, str]) -> None:
        """Refuses a wrong face now, so that a refusal cannot tell whether the roll would have been needed."""
        for index, roll in self.unused.items():
            _check_parts(roll, f"rolls.{index}")
            _check_faces(roll, dice_by_purpose.get(roll.purpose), index)

    def may_roll_for(self, member: str | None) -> bool:
        return self._members is None or member in self._members

    def serves(self, sent: GivenRoll, purpose: str, member: str | None) -> bool:
        return sent.purpose == purpose and sent.member in (member, None) and self.may_roll_for(member)

    def keep(self, key: int, member: str | None) -> None:
        self.kept[key] = self._as_kept(self.unused[key], member)

    def _as_kept(self, sent: GivenRoll, member: str | None) -> KeptRoll:
        return KeptRoll(**{**sent.as_dict(), "member": member}, by=self.by)

    def put_first(self, earlier: Sequence[KeptRoll]) -> None:
        """A client may send a kept roll again, and it then counts once."""
        sent, first = self.unused.copy(), {}
        for number, kept in enumerate(earlier, start=1):
            repeats = (
                key for key, roll in sent.items() if key not in self.kept and self._repeats(roll, kept)
            )
            key = next(repeats, -number)
            first[key], self.kept[key] = sent.pop(key, kept), kept
        self.unused, self.earlier = first | sent, first.keys()

    def _repeats(self, sent: GivenRoll, kept: KeptRoll) -> bool:
        if sent.purpose != kept.purpose or sent.member not in (kept.member, None):
            return False
        is_theirs = sent.member is not None or kept.by == self.by
        return is_theirs and self._as_kept(sent, kept.member).replace(by=kept.by) == kept

    def put_last(self, rolls: Sequence[KeptRoll]) -> None:
        for number, roll in enumerate(rolls, start=len(self.earlier) + 1):
            self.unused[-number] = self.kept[-number] = roll

    def take(self, purpose: str, member: str | None, dice: str) -> KeptRoll | None:
        for owner in (member, None):
            for key, sent in self.unused.items():
                roll = kept if (kept := self.kept.get(key)) else sent
                if roll.purpose == purpose and roll.member == owner and (kept or self.may_roll_for(member)):
                    _check_faces(roll, dice, key)
                    del self.unused[key]
                    self.taken[key] = member
                    return kept or self._as_kept(sent, member)
        return None


def _check_parts(roll: GivenRoll, field: str) -> None:
    if not roll.faces and roll.total is None:
        raise Refusal(Code.INVALID_ROLL, "Give a roll's `faces`, or its `total`.", f"{field}.faces")
    if roll.bonus and roll.total is not None:
        message = "A `total` holds every modifier: leave `bonus` out, or give it with `faces` alone."
        raise Refusal(Code.INVALID_ROLL, message, f"{field}.bonus")


def _check_faces(roll: GivenRoll, dice: str | None, key: int) -> None:
    field = f"rolls.{key}.faces" if key >= 0 else None
    if not roll.faces:
        return
    if dice is None:
        if min(roll.faces) < 1:
            raise Refusal(Code.INVALID_ROLL, f"No die shows {min(roll.faces)}: faces start at 1.", field)
        return
    count, sides = parse(dice)
    rolled = f"The {spoken(roll.purpose)} roll is on {dice_in_words(dice)}"
    # Of dice from which one is kept, that one may be given alone.
    if len(roll.faces) != count and not (len(roll.faces) == 1 and "k" in dice):
        message = f"{rolled}: `faces` must list {count}, not {len(roll.faces)}."
        raise Refusal(Code.INVALID_ROLL, message, field)
    for face in roll.faces:
        if not 1 <= face <= sides:
            message = f"{rolled}: a face is 1 to {sides}, not {face}."
            raise Refusal(Code.INVALID_ROLL, message, field)
