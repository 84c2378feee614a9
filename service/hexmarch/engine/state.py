"""What changes as a game is played, in any system. Each system's state adds its own fields."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field

from hexmarch.engine.members import LARGEST_PARTY, Member, Tally
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Coordinate, EncounterKind, Season
from hexmarch.refusals import Code, unknown
from hexmarch.shapes import Id, Key, Value, Working

MOST_SUPPLIES = 1_000_000
Stores = Annotated[int, Field(ge=0, le=MOST_SUPPLIES)]
StoredCell = tuple[Coordinate, Coordinate]

M = TypeVar("M", bound=Member)


class Role(StrEnum):
    """Whose token a request carries."""

    GM = "GM"
    PLAYER = "PLAYER"


class Subsystem(StrEnum):
    """A part of the rules that a table can run by hand."""

    WEATHER = "WEATHER"
    NAVIGATION = "NAVIGATION"
    EVENTS = "EVENTS"
    SUPPLIES = "SUPPLIES"
    DISEASE = "DISEASE"


class Disposition(StrEnum):
    """How those who are met mean to treat the party."""

    HOSTILE = "HOSTILE"
    WARY = "WARY"
    NEUTRAL = "NEUTRAL"
    FRIENDLY = "FRIENDLY"


class Encounter(Value):
    """A meeting that the table must play out before the party can spend more time."""

    kind: EncounterKind
    """Who is met."""
    name: str
    """The row of the table."""
    number: int
    """How many there are."""
    surprised: bool = False
    """Whether the party is surprised."""
    disposition: Disposition | None = None
    """For the GM only: what they mean to do, where the rules roll for it."""
    recognised: bool | None = None
    """For the GM only: whether they know the party."""
    alert: bool | None = None
    """For the GM only: whether enemies were on the lookout and saw the party first."""


class Owed(Value):
    """An action that stopped for real dice which a secret roll had called for."""

    action: Key
    step: StoredCell | None = None


class State(Working, Generic[M]):
    """Apart from the members and the roll counts, every field holds an immutable value."""

    day: Tally = 1
    period: Annotated[int, Field(ge=1, le=24)] = 1
    season: Season
    weather: Key
    position: StoredCell
    """Where the party truly is."""
    reckoned: StoredCell | None = None
    """Where it believes that it is, while it is lost."""
    person_days: Stores = 0
    members: Annotated[list[M], Field(max_length=LARGEST_PARTY)]
    skip: tuple[Subsystem, ...] = ()
    fog: bool = False
    real_dice: bool = False
    navigator: Id | None = None
    pending_event: Encounter | None = None
    owed: Owed | None = None
    era: Tally = 0
    """Rises when the GM turns the clock back, so that hours lived twice do not get dice already seen."""
    occurrences: dict[str, Tally] = Field(default_factory=dict)
    """How often each purpose and subject has been rolled in this period."""
    before_placing: Self | None = None
    """The state before the GM last began to set the clock or position, until anything else is done."""

    def working_copy(self) -> Self:
        twin = self.__copy__()
        twin.members = [member.__copy__() for member in self.members]
        twin.occurrences = dict(self.occurrences)
        return twin

    @property
    def believed_position(self) -> Cell:
        return self.reckoned or self.position

    @property
    def living(self) -> list[M]:
        return [member for member in self.members if not member.conditions or member.alive]

    @property
    def anyone_able(self) -> bool:
        return any(member.able for member in self.members)

    def still_able(self, ids: Iterable[str]) -> list[M]:
        """Those of these members, in this order, who can act now."""
        able = {member.id: member for member in self.members if member.able}
        return [able[member_id] for member_id in ids if member_id in able]

    def runs(self, subsystem: Subsystem) -> bool:
        return subsystem not in self.skip

    def set_time(self, day: int, period: int) -> None:
        self.day, self.period, self.occurrences = day, period, {}

    def change_supplies(self, person_days: int) -> int:
        """Returns the change that the stores could take."""
        before = self.person_days
        self.person_days = max(0, min(MOST_SUPPLIES, before + person_days))
        return self.person_days - before

    def member(self, member_id: str, field: str) -> M:
        for member in self.members:
            if member.id == member_id:
                return member
        raise unknown(member_id, [member.id for member in self.members], "member", field, Code.UNKNOWN_MEMBER)
