"""Dice: a keyed function of the game's seed, or the faces that the table rolled."""

from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated

from pydantic import Field

from hexmarch.models import FrozenModel, Id, Name, OpenEnum

DICE_PATTERN = r"^([1-9]|1[0-9]|20)d([1-9][0-9]{0,2}|1000)$"
Dice = Annotated[str, Field(pattern=DICE_PATTERN)]
"""Such as `2d6`."""
D20 = "1d20"
D100 = "1d100"
KEEP_HIGHEST, KEEP_LOWEST = "kh1", "kl1"
"""Endings for dice of which one counts: advantage is `2d20kh1`."""


class Purpose(StrEnum):
    """What a roll is for.

    FORAGE, NAVIGATION and SEARCH are a member's own checks, which players may give. The rest are the world's dice,
    which only the GM may give: WEATHER, VEER, EVENT, EVENT_ENTRY, NUMBER, TABLE, QUEST_COLUMN and QUEST_ROW.
    """

    FORAGE = "FORAGE"
    NAVIGATION = "NAVIGATION"
    WEATHER = "WEATHER"
    VEER = "VEER"
    EVENT = "EVENT"
    EVENT_ENTRY = "EVENT_ENTRY"
    NUMBER = "NUMBER"
    SEARCH = "SEARCH"
    TABLE = "TABLE"
    QUEST_COLUMN = "QUEST_COLUMN"
    QUEST_ROW = "QUEST_ROW"


PURPOSES = OpenEnum(Purpose)
AnyPurpose = Annotated[str, PURPOSES]


class GivenRoll(FrozenModel):
    """Real dice, in place of the service's. They are used in order for each purpose and member."""

    purpose: AnyPurpose
    """What the roll is for."""
    member: Id | None = None
    """Whose roll it is. Without one it serves the next roll of that purpose."""
    faces: Annotated[tuple[Annotated[int, Field(ge=-(2**31), lt=2**31)], ...], Field(max_length=20)] = ()
    """What each die shows, with no modifier added. For `2d20kh1` or `2d20kl1`, both dice or just the one kept."""
    total: Annotated[int, Field(ge=-1_000, le=1_000)] | None = None
    """For a member's own roll: the result with every modifier in it, so the service adds none.

    Alone it is never a natural 1 or 20. Give `faces` with it for those to count.
    """
    bonus: Annotated[int, Field(ge=-100, le=100)] = 0
    """For a member's own roll: added this once to `faces`, beside the service's modifiers."""
    bonus_name: Name | None = None
    """What the bonus is for, such as `guidance`."""


class KeptRoll(GivenRoll):
    """A roll that has been given for an action that waits for more."""

    by: Name | None = None
    """Who gave it. Null, with no faces or total, where the GM has left the roll to the service."""


GivenRollList = Annotated[tuple[GivenRoll, ...], Field(max_length=500)]
Seed = Annotated[str, Field(max_length=1_000)]


class NeededRoll(FrozenModel):
    """A roll that the table must make before play goes on."""

    purpose: AnyPurpose
    """What the roll is for."""
    member: Id | None = None
    """Whose roll it is."""
    dice: str
    """What to roll, such as `1d20`. `2d20kh1` keeps the higher die, and `2d20kl1` the lower."""


class PendingRoll(NeededRoll):
    """A roll that the game waits for, and what it is up against."""

    dc: int | None = None
    """The total to meet. Null if it has none, or if that would tell a player what the party has yet to learn."""
    modifier: int | None = None
    """What the service would add to the dice. Null where it would tell a player as much."""


class AskedRoll(PendingRoll):
    secret: bool = False
    """Whether its DC and modifier are for the GM only."""


class Roll(NeededRoll):
    """A roll that was made."""

    faces: tuple[int, ...]
    """What each die showed. Empty if only a total was given."""
    given: bool
    """True for real dice, false for the service's."""
    given_by: str | None = None
    """Who gave real dice: `the GM`, `a player` or a seat's name."""
    given_total: int | None = None
    """The total that was given, with every modifier in it."""
    bonus: int = 0
    """The one-off bonus that was given."""
    bonus_name: str | None = None
    """What that was for."""

    @property
    def total(self) -> int:
        """Of the dice that count, with no modifier. It is 0 for a bare total, which is thus no natural 1 or 20."""
        if "k" in self.dice:
            return (max if self.dice.endswith(KEEP_HIGHEST) else min)(self.faces, default=0)
        return sum(self.faces)


@lru_cache(maxsize=1024)
def parse(dice: str) -> tuple[int, int]:
    count, sides = dice.partition("k")[0].split("d")
    return int(count), int(sides)


def dice_in_words(dice: str) -> str:
    return dice.replace(KEEP_HIGHEST, " (keep the higher)").replace(KEEP_LOWEST, " (keep the lower)")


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
