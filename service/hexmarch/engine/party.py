"""What changes about a party as it travels, in any system. Each system's party adds its own fields."""

from collections.abc import Iterable
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, Generic, Self, TypeVar

from msgspec import structs
from pydantic import Field

from hexmarch.engine.assets import Assets, LeftAssets
from hexmarch.engine.dice import AskedRoll, KeptRoll
from hexmarch.engine.effects import EffectKind, Reported
from hexmarch.engine.members import LARGEST_PARTY, Member, Tally
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Coordinate, EncounterKind
from hexmarch.metadata import Metadata
from hexmarch.models import FrozenModel, Id, JsonObject, Key, MutableState, Name
from hexmarch.refusals import Code, unknown

MOST_SUPPLIES = 1_000_000
MOST_NEW_SITES = 100
Stores = Annotated[int, Field(ge=0, le=MOST_SUPPLIES)]
StoredCell = tuple[Coordinate, Coordinate]

M = TypeVar("M", bound=Member)
_is_able = attrgetter("able")


class Role(StrEnum):
    """Whose token a request carries."""

    GM = "GM"
    PLAYER = "PLAYER"


class Supplies(FrozenModel):
    """Food and water. One person-day is one ration."""

    person_days: int
    """The stores in all."""
    party_days: int
    """Whole days that they feed the party for."""
    remainder: int
    """Person-days over and above those."""

    @classmethod
    def of(cls, person_days: int, eaten_daily: int) -> "Supplies":
        party_days, remainder = divmod(person_days, eaten_daily) if eaten_daily else (0, person_days)
        return cls(person_days=person_days, party_days=party_days, remainder=remainder)


class Encounter(FrozenModel):
    """A meeting that the table must play out before the party can spend more time."""

    # Players are told these fields. Any that a system adds are for the GM only.
    id: Id = "0"
    """Tells it from the campaign's other Encounters. It is `0` for one that was stored without an id."""
    kind: EncounterKind
    """Who is met."""
    name: str
    """The row of the table."""
    number: int
    """How many there are."""
    surprised: bool = False
    """Whether the party is surprised."""
    metadata: Metadata | None = None
    """That of the table's row."""


class PendingAction(FrozenModel):
    """An action that stopped for real dice."""

    action: Key
    step: StoredCell | None = None
    """The hex that the party was about to enter."""
    held: bool = True
    """Whether a secret roll called for the dice, so that players may do nothing else."""
    by: Role = Role.PLAYER
    input: JsonObject | None = None
    """Its fields, but for its path and rolls. Format 1 kept none, so such an action has to be sent again."""
    path: tuple[StoredCell, ...] = ()
    needed: tuple[AskedRoll, ...] = ()
    rolls: tuple[KeptRoll, ...] = ()


class Party(MutableState, Generic[M]):
    """Apart from the members and the roll counts, every field must hold an immutable value, as copies share them."""

    name: Name | None = None
    day: Tally = 1
    period: Annotated[int, Field(ge=1, le=24)] = 1
    hours_aside: Annotated[int, Field(ge=0, le=100_000)] = 0
    """The hours since dawn that `spendHours` has taken."""
    weather: Annotated[Key, Reported(EffectKind.WEATHER)]
    """The weather of the party's own day."""
    position: StoredCell
    """Where the party truly is."""
    reckoned: StoredCell | None = None
    """Where it believes that it is, while it is lost."""
    person_days: Annotated[Stores, Reported(EffectKind.SUPPLIES, "supplies.personDays")] = 0
    members: Annotated[list[M], Field(max_length=LARGEST_PARTY)]
    assets: Annotated[Assets, Reported(EffectKind.ASSETS)] = ()
    left_assets: Annotated[LeftAssets, Reported(EffectKind.ASSETS)] = ()
    """As it last saw them. The campaign holds where they truly are."""
    lists_transport: bool = False
    """Whether it has had an animal, a vehicle or a boat, and so can use only those that it has."""
    overworked: bool = False
    """Whether it has forced its followers' march today."""
    navigator: Annotated[Id | None, Reported(EffectKind.OPTIONS)] = None
    pending_event: Encounter | None = None
    encounters_met: Tally = 0
    pending_action: PendingAction | None = None
    new_sites: Annotated[tuple[StoredCell, ...], Field(max_length=MOST_NEW_SITES)] = ()
    """Hexes that it has visited, in which a site has since come to light."""
    searched: tuple[StoredCell, ...] = ()
    """The hexes that it searched on the day `searched_on`, where a search takes no time."""
    searched_on: Tally = 0
    clock_resets: Tally = 0
    """How often the GM has turned the clock back. It keys the dice, so that hours lived twice get new ones."""
    roll_counts: dict[str, Tally] = {}
    """How often each purpose and member has been rolled for in this period."""

    def working_copy(self) -> Self:
        return self.replace(
            members=list(map(structs.replace, self.members)), roll_counts=self.roll_counts.copy()
        )

    @property
    def clock(self) -> str:
        return f"day {self.day}, period {self.period}"

    @property
    def believed_position(self) -> Cell:
        return self.reckoned or self.position

    @property
    def living(self) -> list[M]:
        return [member for member in self.members if not member.conditions or member.alive]

    @property
    def anyone_able(self) -> bool:
        return any(map(_is_able, self.members))

    def still_able(self, ids: Iterable[str]) -> list[M]:
        """Those of these members, in this order, who can act now."""
        able = {member.id: member for member in self.members if member.able}
        return [able[member_id] for member_id in ids if member_id in able]

    def set_time(self, day: int, period: int) -> None:
        self.day, self.period, self.roll_counts = day, period, {}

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
