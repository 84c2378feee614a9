"""The people in a party."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.shapes import Id, Key, Name, Shape, Value, Working

LARGEST_PARTY = 50
MOST_HIT_POINTS = 100_000
MOST_FAME = 1_000_000

Bonus = Annotated[int, Field(ge=-20, le=100)]
Score = Annotated[int, Field(ge=1, le=100)]
Harm = Annotated[int, Field(ge=0, le=MOST_HIT_POINTS)]
MaxHitPoints = Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)]
HitPoints = Annotated[int, Field(ge=-MOST_HIT_POINTS, le=MOST_HIT_POINTS)]
Renown = Annotated[int, Field(ge=-MOST_FAME, le=MOST_FAME)]
Tally = Annotated[int, Field(ge=0, le=100_000_000)]


class Ability(StrEnum):
    """One of the six abilities."""

    STRENGTH = "STRENGTH"
    DEXTERITY = "DEXTERITY"
    CONSTITUTION = "CONSTITUTION"
    INTELLIGENCE = "INTELLIGENCE"
    WISDOM = "WISDOM"
    CHARISMA = "CHARISMA"


class NightVision(StrEnum):
    """How well a member sees at night: not at all, somewhat (DARKVISION), or as well as by day."""

    NONE = "NONE"
    DARKVISION = "DARKVISION"
    AS_BY_DAY = "AS_BY_DAY"


class Condition(StrEnum):
    """A state of health. A member who is UNCONSCIOUS or DEAD cannot act."""

    FATIGUED = "FATIGUED"
    STAGGERED = "STAGGERED"
    UNCONSCIOUS = "UNCONSCIOUS"
    DEAD = "DEAD"


class AbilityDamage(Value):
    """Points lost from an ability until they heal."""

    ability: Ability
    """The ability."""
    points: Harm
    """How many are lost."""


class Illness(Value):
    """A disease that a member has caught."""

    disease: Key
    """A disease of the ruleset, such as `filth_fever`."""
    onset_day: Tally = 0
    """The day on which it starts to do harm."""
    saves_in_a_row: Tally = 0
    """Successful saves since the last failure."""


class Sheet(Shape):
    """What a member's character sheet says."""

    id: Id
    """Your own id for the member, unique in the party."""
    level: Score = 1
    """Character level."""
    survival: Bonus = 0
    """The Survival skill's total bonus."""
    perception: Bonus = 0
    """The Perception skill's total bonus."""
    fortitude: Bonus = 0
    """The Fortitude save's total bonus."""
    reflex: Bonus = 0
    """The Reflex save's total bonus."""
    strength: Score = 10
    """The Strength score."""
    dexterity: Score = 10
    """The Dexterity score."""
    constitution: Score = 10
    """The Constitution score."""
    intelligence: Score = 10
    """The Intelligence score."""
    wisdom: Score = 10
    """The Wisdom score."""
    charisma: Score = 10
    """The Charisma score."""
    wilderness_stride: bool = False
    """Whether they have Wilderness Stride or the like."""
    night_vision: NightVision = NightVision.NONE
    """How well they see at night."""
    equipment: Annotated[tuple[Key, ...], Field(max_length=50)] = ("blanket", "campfire")
    """Camping gear: `blanket`, `campfire`, `tent`, `mosquito_netting`."""

    def score(self, ability: Ability) -> int:
        return int(getattr(self, ability.lower()))


class NewMember(Sheet):
    """Someone who joins the party."""

    name: Name | None = None
    """What they are called. Their id if left out."""
    max_hit_points: MaxHitPoints | None = None
    """Hit points when unhurt. Worked out from level and Constitution if left out."""
    hit_points: HitPoints | None = None
    """Hit points now. The maximum if left out."""
    renown: Renown | None = None
    """Western Reaches: renown earned so far. The Charisma modifier if left out."""


class Member(Sheet, Working):
    """Someone in the party."""

    name: Name
    """What they are called."""
    max_hit_points: MaxHitPoints
    """Hit points when unhurt."""
    hit_points: HitPoints
    """Hit points now."""
    nonlethal: Harm = 0
    """Nonlethal damage taken."""
    ability_damage: Annotated[tuple[AbilityDamage, ...], Field(max_length=len(Ability))] = ()
    """Points lost from abilities."""
    diseases: Annotated[tuple[Illness, ...], Field(max_length=200)] = ()
    """Diseases caught and not yet cured."""
    conditions: tuple[Condition, ...] = ()
    """What their hurts and wants add up to."""
    spells_ready: bool = True
    """False once the GM marks their spells as spent, until they regain them."""
    fed_today: bool = False
    """Whether they have already had today's food and water."""
    days_unfed: Tally = 0
    """Days in a row that ended without their food and water."""
    renown: Renown | None = None
    """Western Reaches: their renown."""
    renown_bonus: int | None = None
    """Western Reaches: what their renown adds to carousing, and to reactions where they are known."""
    standing: str | None = None
    """Western Reaches: the key of their band of renown."""

    @property
    def alive(self) -> bool:
        return not self.conditions or Condition.DEAD not in self.conditions

    @property
    def able(self) -> bool:
        return not self.conditions or (self.alive and Condition.UNCONSCIOUS not in self.conditions)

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
