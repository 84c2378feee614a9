"""The people in a party. A system's own member adds its fields, and marks who may set and see each."""

from collections.abc import Collection
from enum import Enum, StrEnum, auto
from typing import Annotated, ClassVar, TypeVar

from pydantic import Field

from hexmarch.annotations import describe
from hexmarch.engine.effects import EffectKind, Reported
from hexmarch.engine.presentation import AILMENTS, SUMMARY, Ask, Show
from hexmarch.metadata import Metadata
from hexmarch.models import (
    Choices,
    FrozenModel,
    Id,
    Key,
    ModelField,
    MutableState,
    Name,
    OpenEnum,
    derive,
    fields_of,
)

T = TypeVar("T")

LARGEST_PARTY = 50
MOST_HIT_POINTS = 100_000
MOST_FAME = 1_000_000

Bonus = Annotated[int, Field(ge=-20, le=100)]
Score = Annotated[int, Field(ge=1, le=100)]
Harm = Annotated[int, Field(ge=0, le=MOST_HIT_POINTS)]
MaxHitPoints = Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)]
HitPoints = Annotated[int, Field(ge=-MOST_HIT_POINTS, le=MOST_HIT_POINTS)]
Tally = Annotated[int, Field(ge=0, le=100_000_000)]
MemberId = Annotated[Id, Choices("member")]
MemberIds = Annotated[tuple[MemberId, ...], Field(min_length=1, max_length=LARGEST_PARTY)]


class _Use(Enum):
    ON_SHEET = auto()
    EDITABLE = auto()
    INTERNAL = auto()


OnSheet = Annotated[T, _Use.ON_SHEET]
"""Given when a member joins, and the GM can change it. A field with no mark is shown, and only the rules set it."""
Editable = Annotated[T, _Use.EDITABLE]
"""The GM can change it."""
Internal = Annotated[T, _Use.INTERNAL]
"""The rules' own bookkeeping, which no reply shows."""


class Ability(StrEnum):
    """One of the six abilities."""

    STRENGTH = "STRENGTH"
    DEXTERITY = "DEXTERITY"
    CONSTITUTION = "CONSTITUTION"
    INTELLIGENCE = "INTELLIGENCE"
    WISDOM = "WISDOM"
    CHARISMA = "CHARISMA"


class Condition(StrEnum):
    """A state of health. A member who is UNCONSCIOUS or DEAD cannot act."""

    UNCONSCIOUS = "UNCONSCIOUS"
    DEAD = "DEAD"


_DISABLING = frozenset({Condition.UNCONSCIOUS, Condition.DEAD})
CONDITIONS = OpenEnum(Condition)
AnyCondition = Annotated[str, CONDITIONS]
MOST_CONDITIONS = 20
Conditions = Annotated[tuple[AnyCondition, ...], Field(max_length=MOST_CONDITIONS)]
OtherConditions = Annotated[tuple[Key, ...], Field(max_length=MOST_CONDITIONS)]


class AbilityDamage(FrozenModel):
    """Points lost from an ability until they heal."""

    ability: Ability
    """The ability."""
    points: Harm
    """How many are lost."""


class Member(MutableState):
    """Someone in the party."""

    unused_fields: ClassVar[Collection[str]] = ()
    """Fields that a system keeps and shows, though none of its rules reads them."""

    id: OnSheet[Id]
    """Your own id for the member, unique in the campaign."""
    name: Editable[Name]
    """What they are called."""
    level: Annotated[OnSheet[Score], Show(SUMMARY, "Level {}", detail=True)] = 1
    """Character level."""
    strength: OnSheet[Score] = 10
    """The Strength score."""
    dexterity: OnSheet[Score] = 10
    """The Dexterity score."""
    constitution: OnSheet[Score] = 10
    """The Constitution score."""
    intelligence: OnSheet[Score] = 10
    """The Intelligence score."""
    wisdom: OnSheet[Score] = 10
    """The Wisdom score."""
    charisma: OnSheet[Score] = 10
    """The Charisma score."""
    max_hit_points: Annotated[Editable[MaxHitPoints], Ask("Most hit points")]
    """Hit points when unhurt."""
    hit_points: Editable[Annotated[HitPoints, Reported(EffectKind.HIT_POINTS)]]
    """Hit points now."""
    ability_damage: Editable[
        Annotated[
            tuple[AbilityDamage, ...],
            Field(max_length=len(Ability)),
            Show(AILMENTS, "{ability} down {points}"),
            Reported(EffectKind.ABILITY_DAMAGE),
        ]
    ] = ()
    """Points lost from abilities."""
    conditions: Annotated[tuple[AnyCondition, ...], Show(AILMENTS), Reported(EffectKind.CONDITION)] = ()
    """What their hurts and wants add up to, with `recordedConditions`."""
    recorded_conditions: Editable[Conditions] = ()
    """Conditions that the GM has recorded. They hold whatever the member's hit points, until the GM removes them."""
    other_conditions: Annotated[Editable[OtherConditions], Show(AILMENTS)] = ()
    """Conditions in the table's own words, such as `poisoned`. No rule reads them."""
    spells_ready: Editable[bool] = True
    """False once the GM marks their spells as spent, until they regain them."""
    fed_today: bool = False
    """Whether they have already had today's food and water."""
    days_unfed: Annotated[Tally, Show(AILMENTS, "unfed {} day(s)")] = 0
    """Days in a row that ended without their food and water."""
    metadata: OnSheet[Metadata | None] = None
    """Your own data, such as an actor's id: up to 2,000 bytes of JSON, replaced whole. Players get it too."""
    highest_level: Internal[Tally] = 0
    """The level that a sync has since lowered them from. Regaining it earns no second award."""
    before_award: Internal[dict[Key, int]] = {}
    """The figures that their synced sheet still gave when an award changed them. Replace it, as copies share it."""

    def score(self, ability: Ability) -> int:
        return int(getattr(self, ability.lower()))

    @property
    def alive(self) -> bool:
        return not self.conditions or Condition.DEAD not in self.conditions

    @property
    def able(self) -> bool:
        return _DISABLING.isdisjoint(self.conditions)

    def with_recorded(self, caused: tuple[str, ...]) -> tuple[str, ...]:
        """Their conditions, given those that the system's rules cause. The dead have no others."""
        if not self.recorded_conditions:
            return caused
        conditions = tuple(dict.fromkeys((*caused, *self.recorded_conditions)))
        return (Condition.DEAD,) if Condition.DEAD in conditions else conditions

    def forget_day(self) -> None:
        """They go to the bench, and may come back on any other day."""
        self.fed_today = False

    def damage_to(self, ability: Ability) -> int:
        return sum([damage.points for damage in self.ability_damage if damage.ability is ability])

    def change_damage(self, ability: Ability, points: int) -> None:
        totals = {each: self.damage_to(each) + (points if each is ability else 0) for each in Ability}
        self.ability_damage = tuple(
            AbilityDamage(ability=each, points=min(total, MOST_HIT_POINTS))
            for each, total in totals.items()
            if total > 0
        )

    def change_hit_points(self, points: int) -> None:
        self.hit_points = max(-MOST_HIT_POINTS, min(self.max_hit_points, self.hit_points + points))


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


class NewMember(FrozenModel):
    """Someone who joins the party."""

    name: Name | None = None
    """What they are called. Their id if left out."""
    max_hit_points: Annotated[MaxHitPoints | None, Ask("Most hit points", blank="By level")] = None
    """Hit points when unhurt. Worked out from level and Constitution if left out."""
    hit_points: Annotated[HitPoints | None, Ask(blank="Unhurt", minor=True)] = None
    """Hit points now. The maximum if left out."""


class MemberChanges(FrozenModel):
    """New values for a member. What is left out stays as it is."""


def new_member_model(member: type[Member]) -> type[NewMember]:
    return derive(NewMember, _fields(member, _Use.ON_SHEET))


def changes_model(member: type[Member]) -> type[MemberChanges]:
    fields = (field for field in _fields(member, _Use.ON_SHEET, _Use.EDITABLE) if field.name != "id")
    return derive(
        MemberChanges, (each._replace(annotation=each.annotation | None, default=None) for each in fields)
    )


def shown_fields(member: type[Member]) -> list[ModelField]:
    return _fields(member, _Use.ON_SHEET, _Use.EDITABLE, None)


def shown_model(member: type[Member]) -> type[FrozenModel]:
    return derive(FrozenModel, shown_fields(member), name=Member.__name__, description=str(Member.__doc__))


def _fields(member: type[Member], *uses: _Use | None) -> list[ModelField]:
    return [field for field in fields_of(member).values() if describe(field.annotation).mark(_Use) in uses]
