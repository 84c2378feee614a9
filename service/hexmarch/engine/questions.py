"""What can be asked of the rules without changing anything, and the answers."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import LONGEST_PATH, Fame
from hexmarch.engine.members import LARGEST_PARTY, Bonus, NightVision, Renown, Score
from hexmarch.engine.ruleset import Origin
from hexmarch.engine.rulings import Modifier, Ruling
from hexmarch.maps.shapes import Hex, Season, SettlementKind
from hexmarch.shapes import JsonObject, Key, Shape, Value

Seed = Annotated[str, Field(max_length=1_000)]
Faces = Annotated[tuple[Annotated[int, Field(ge=1, le=1_000_000)], ...], Field(max_length=2)]


class Question(Shape):
    """A look-up that needs no session."""

    ruleset: Key = "spags"
    """Whose rules to ask."""
    house_rules: JsonObject | None = None
    """A JSON merge patch on those rules."""


class WesternReachesQuestion(Question):
    ruleset: Key = "western_reaches"
    """Whose rules to ask."""


class Diced(Shape):
    seed: Seed | None = None
    """Any text, to get the same dice again. Random if left out."""
    faces: Faces = ()
    """Real dice, in place of the service's."""


class Circumstances(Question):
    weather: Key | None = None
    """The weather. Calm if left out."""
    night: bool = False
    """Whether it is night."""


class ForageDc(Circumstances):
    """The DC of foraging, and what a given total would yield."""

    terrain: Key = "grassland"
    """The terrain."""
    season: Season = Season.SUMMER
    """The season."""
    light: bool = False
    """SPAGS: whether there is light at night."""
    night_vision: NightVision = NightVision.NONE
    """SPAGS: how well the forager sees at night."""
    harsh: bool = False
    """Western Reaches: whether the climate is harsh."""
    total: Annotated[int, Field(ge=-1_000, le=1_000)] | None = None
    """The forager's die plus modifiers."""


class NavigationDc(Circumstances):
    """The DC of the day's navigation roll."""


class Difficulty(Value):
    """A DC, and how it is made up."""

    dc: int
    """The total to meet."""
    modifiers: tuple[Modifier, ...]
    """Its parts, starting with the base."""


class ForageDifficulty(Difficulty):
    """The DC of foraging, and its yield."""

    person_days: int | None
    """What the given total yields."""


class PathPeriods(Question):
    """SPAGS: the periods that a path takes, starting on open ground at the beginning of a period."""

    steps: Annotated[
        tuple[Annotated[str, Field(min_length=1, max_length=100)], ...],
        Field(min_length=1, max_length=LONGEST_PATH),
    ]
    """Each hex entered, as words parted by spaces: a terrain (`grassland` if none), the `road`, `trail` or
    `path` that the step follows, `river` if one must be crossed to go on, and `ford` or `bridge`."""
    wilderness_stride: bool = False
    """Whether the whole party has Wilderness Stride."""


class PathTiming(Value):
    """How long a path takes."""

    periods: int
    """The period in which the last step is made, counted from 1."""
    step_periods: tuple[int, ...]
    """The period in which each step is made."""
    rulings: tuple[Ruling, ...]
    """Why. The steps are laid out down column 1, from row 1."""


class FullSupply(Question):
    """SPAGS: what a party carries when it leaves a settlement."""

    survival: Annotated[tuple[Bonus, ...], Field(min_length=1, max_length=LARGEST_PARTY)]
    """Each member's Survival bonus."""


class Supplies(Value):
    """Food and water. One person-day is one ration."""

    person_days: int
    """The stores in all."""
    party_days: int
    """Whole days that they feed the party for."""
    remainder: int
    """Person-days over and above those."""

    @classmethod
    def of(cls, person_days: int, mouths: int) -> "Supplies":
        party_days, remainder = divmod(person_days, mouths) if mouths else (0, person_days)
        return cls(person_days=person_days, party_days=party_days, remainder=remainder)


class Daylight(Question):
    """SPAGS: how a season's day is split between light and dark."""

    season: Season = Season.SUMMER
    """The season."""


class DayLength(Value):
    """The periods of a day."""

    daylight_periods: int
    """Periods of light, from dawn."""
    night_periods: int
    """Periods of dark, after them."""
    origin: Origin
    """Where the rule comes from."""


class WeatherRoll(Diced, Question):
    """Roll a day's weather."""

    season: Season = Season.SUMMER
    """The season."""
    previous: Key | None = None
    """Western Reaches: yesterday's weather, which can improve today's roll."""


class RolledWeather(Value):
    """A day's weather."""

    weather: str
    """Its key."""
    ruling: Ruling
    """The roll."""


class FameEffects(Question):
    """SPAGS: what an amount of Glory and Notoriety does."""

    glory: Fame = 0
    """The party's Glory."""
    notoriety: Fame = 0
    """The party's Notoriety."""


class GloryEffects(Value):
    """What Glory does to the encounters rolled."""

    recognition: int
    """The percentage chance that those met know the party."""
    patrols: int
    """Added to the weight of enemies among the kinds of Event."""
    guards: int
    """Added to the number of enemies met."""
    alertness: int
    """The percentage chance that enemies see the party first."""
    attack_on_sight: int
    """The percentage chance that enemies attack at once."""
    honour: str
    """How the party is regarded at home."""
    missions: str
    """What it is trusted with."""
    origin: Origin
    """Where these figures come from."""


class NotorietyEffects(Value):
    """What Notoriety does to the nature of Events. It never changes their chance."""

    reputation: str
    """What the law thinks of the party."""
    authorities: int
    """Added to the weight of authorities among the kinds of Event."""
    arrest: int
    """The percentage chance that authorities are hostile, and travellers wary."""
    suspicion: int
    """The percentage chance that authorities are wary or worse."""
    origin: Origin
    """Where these figures come from."""


class Effects(Value):
    """What a party's fame does."""

    glory: GloryEffects
    """The effects of its Glory."""
    notoriety: NotorietyEffects
    """The effects of its Notoriety."""


class RenownStanding(WesternReachesQuestion):
    """Western Reaches: the band that a renown falls in."""

    renown: Renown
    """A member's renown."""


class Standing(Value):
    """A band of renown."""

    key: str
    """The band's key."""
    bonus: int
    """What it adds to carousing, and to reactions where the member is known."""
    text: str
    """How the member is treated."""
    origin: Origin
    """Where the band comes from."""


class Reaction(Diced, WesternReachesQuestion):
    """Western Reaches: roll a reaction."""

    charisma: Score = 10
    """The speaker's Charisma score."""
    renown: Renown | None = None
    """The speaker's renown. Their Charisma modifier if left out."""
    recognised: bool = False
    """Whether they are likely to be known here."""


class PresentFame(Shape):
    """SPAGS: what the party's Glory and Notoriety do now."""


class SettlementAt(Shape):
    """SPAGS: what a settlement offers."""

    hex: Hex | None = None
    """Its hex. The party's if left out."""


class SettlementOffer(Value):
    """What a settlement offers."""

    name: str | None
    """What it is called."""
    kind: SettlementKind
    """Its size."""
    supplies: bool
    """Whether a party leaves it with full supplies."""
    safe: bool
    """Whether no Event is rolled there."""
    sells_under_gp: int | None
    """Any ordinary item that costs less than this can be bought. Null where the rules promise nothing."""
    text: str
    """The same, as a sentence."""
