"""Dice: a keyed function of the game's seed, or the faces that the table rolled."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated

from pydantic import Field

from hexmarch.models import FrozenModel, Id, OpenEnum
from hexmarch.refusals import Code, Refusal

DICE_PATTERN = r"^([1-9]|1[0-9]|20)d([1-9][0-9]{0,2}|1000)$"
Dice = Annotated[str, Field(pattern=DICE_PATTERN)]
"""Such as `2d6`."""
D20 = "1d20"
D100 = "1d100"


class Purpose(StrEnum):
    """What a roll is for.

    FORAGE and NAVIGATION are a member's own checks, which players may give. The rest of these are the world's dice,
    which only the GM may give: WEATHER, VEER, EVENT, EVENT_ENTRY and NUMBER.
    """

    FORAGE = "FORAGE"
    NAVIGATION = "NAVIGATION"
    WEATHER = "WEATHER"
    VEER = "VEER"
    EVENT = "EVENT"
    EVENT_ENTRY = "EVENT_ENTRY"
    NUMBER = "NUMBER"


PURPOSES = OpenEnum(Purpose)
AnyPurpose = Annotated[str, PURPOSES]


class GivenRoll(FrozenModel):
    """Real dice, in place of the service's. They are used in order for each purpose and member."""

    purpose: AnyPurpose
    """What the roll is for."""
    member: Id | None = None
    """Whose roll it is. Without one it serves the next roll of that purpose."""
    faces: Annotated[
        tuple[Annotated[int, Field(ge=-(2**31), lt=2**31)], ...], Field(min_length=1, max_length=20)
    ]
    """What each die shows, with no modifier added."""


GivenRollList = Annotated[tuple[GivenRoll, ...], Field(max_length=500)]
Seed = Annotated[str, Field(max_length=1_000)]


class NeededRoll(FrozenModel):
    """A roll that the table must make before play goes on."""

    purpose: AnyPurpose
    """What the roll is for."""
    member: Id | None = None
    """Whose roll it is."""
    dice: str
    """What to roll, such as `1d20`."""


class Roll(NeededRoll):
    """A roll that was made."""

    faces: tuple[int, ...]
    """What each die showed."""
    given: bool
    """True for real dice, false for the service's."""

    @property
    def total(self) -> int:
        return sum(self.faces)


@lru_cache(maxsize=1024)
def parse(dice: str) -> tuple[int, int]:
    count, sides = dice.split("d")
    return int(count), int(sides)


def seed_key(seed: str) -> bytes:
    return blake2b(seed.encode(), digest_size=32).digest()


def keyed_faces(key: bytes, occasion: str, dice: str) -> tuple[int, ...]:
    """The same key and occasion always give the same faces, and no faces tell anything of others."""
    count, sides = parse(dice)
    # 512 bits are so many more than the dice use that taking remainders leaves no bias to find.
    entropy = int.from_bytes(blake2b(occasion.encode(), key=key).digest())
    faces = []
    for _ in range(count):
        entropy, face = divmod(entropy, sides)
        faces.append(face + 1)
    return tuple(faces)


class GivenRolls:
    """The real dice that came with an action, and which of them are still unused."""

    def __init__(self, rolls: Sequence[GivenRoll] = ()) -> None:
        self.unused = dict(enumerate(rolls))

    @classmethod
    def of(cls, purpose: str, faces: tuple[int, ...]) -> "GivenRolls":
        return cls([GivenRoll(purpose=purpose, faces=faces)] if faces else [])

    def check(self, dice_by_purpose: Mapping[str, str]) -> None:
        """Refuses a wrong face now, so that a refusal cannot tell whether the roll would have been needed."""
        for index, roll in self.unused.items():
            _check_faces(roll, dice_by_purpose.get(roll.purpose), index)

    def take(self, purpose: str, member: str | None, dice: str) -> tuple[int, ...] | None:
        for owner in (member, None):
            for index, roll in self.unused.items():
                if roll.purpose == purpose and roll.member == owner:
                    _check_faces(roll, dice, index)
                    return self.unused.pop(index).faces
        return None


def _check_faces(roll: GivenRoll, dice: str | None, index: int) -> None:
    field = f"rolls.{index}.faces"
    if dice is None:
        if min(roll.faces) < 1:
            raise Refusal(Code.INVALID_ROLL, f"No die shows {min(roll.faces)}: faces start at 1.", field)
        return
    count, sides = parse(dice)
    if len(roll.faces) != count:
        message = f"{roll.purpose} is rolled on {dice}: `faces` must list {count}, not {len(roll.faces)}."
        raise Refusal(Code.INVALID_ROLL, message, field)
    for face in roll.faces:
        if not 1 <= face <= sides:
            message = f"{roll.purpose} is rolled on {dice}: a face is 1 to {sides}, not {face}."
            raise Refusal(Code.INVALID_ROLL, message, field)
