"""What fifth edition keeps for a party and for each of its members."""

from typing import Annotated

from pydantic import Field

from hexmarch.composition import NullElsewhere
from hexmarch.engine import party as shared
from hexmarch.engine.campaign import Game
from hexmarch.engine.effects import Reported
from hexmarch.engine.lost import StrayingParty
from hexmarch.engine.members import Bonus, Editable, Internal, Member, OnSheet, Tally
from hexmarch.engine.presentation import AILMENTS, SUMMARY, Ask, Show
from hexmarch.engine.turn import Turn
from hexmarch.models import FrozenModel
from hexmarch.systems.skill_sheet import Gear
from hexmarch.systems.srd5.ruleset import NIGHT, Srd5Rules
from hexmarch.systems.srd5.vocabulary import CreatureSize, Pace, Srd5EffectKind

LONGEST_STEP = 100_000_000
"""In seconds."""
MOST_LEVELS = 20
MOST_GALLONS = 1_000_000

Feet = Annotated[int, Field(ge=0, le=1_000)]
Level = Annotated[int, Field(ge=0, le=MOST_LEVELS)]
Trait = Annotated[OnSheet[NullElsewhere[bool]], Ask(minor=True)]


class Srd5Member(Member):
    speed: OnSheet[NullElsewhere[Feet]] = 30
    """Their usual Speed, in feet."""
    speed_lost: Annotated[Editable[NullElsewhere[Feet]], Show(AILMENTS, "Speed down {} ft")] = 0
    """Feet taken off their Speed by anything but exhaustion, such as a wound or a load."""
    creature_size: Annotated[OnSheet[NullElsewhere[CreatureSize]], Ask("Size", minor=True)] = (
        CreatureSize.MEDIUM
    )
    """Their size."""
    survival: Annotated[OnSheet[Bonus], Show(SUMMARY, "Survival {+}", detail=True)] = 0
    """The Survival skill's total bonus."""
    perception: OnSheet[Bonus] = 0
    """The Perception skill's total bonus."""
    constitution_save: Annotated[OnSheet[Bonus | None], Ask(blank="By Constitution")] = None
    """The Constitution save's total bonus. If null, their Constitution modifier."""
    exhaustion: Annotated[
        OnSheet[NullElsewhere[Level]],
        Ask(minor=True),
        Show(AILMENTS, "exhaustion {}"),
        Reported(Srd5EffectKind.EXHAUSTION),
    ] = 0
    """Their level of exhaustion."""
    water_carried: Annotated[
        OnSheet[Annotated[float, Field(ge=0, le=MOST_GALLONS)] | None],
        Ask("Gallons of water", blank="Full skins", minor=True),
    ] = None
    """The gallons of water that they carry, which the party shares. They join with full skins unless it is given."""
    equipment: OnSheet[Annotated[tuple[Gear, ...], Field(max_length=50), Ask("Gear", minor=True)]] = (
        "blanket",
        "campfire",
    )
    """Gear that the rules read: `bedroll`, `blanket`, `campfire`, `tent`, `winter_clothes`, `skis`, `map`."""
    resists_cold: Trait = False
    """Whether they have resistance or immunity to cold."""
    resists_fire: Trait = False
    """Whether they have resistance or immunity to fire."""
    armoured: Trait = False
    """Whether they wear medium or heavy armour."""
    acclimatised: Trait = False
    """Whether they are used to high altitude."""
    hunger_levels: Internal[Level] = 0
    """The levels of exhaustion that stay until they eat a full day's food."""
    thirst_levels: Internal[Level] = 0
    days_fasting: Internal[Tally] = 0
    """Days in a row with no food at all."""
    foraged_today: Internal[bool] = False

    def forget_day(self) -> None:
        super().forget_day()
        self.foraged_today = False


class Encounter(shared.Encounter):
    feet_away: Annotated[int | None, Show(SUMMARY, "{} ft away")] = None
    """For the GM only: how far off they are when the Encounter begins."""


class Headway(FrozenModel):
    """A step that the day's end has cut short."""

    side: Annotated[int, Field(ge=0, le=5)]
    paid: Tally
    """Seconds spent on it."""
    cost: Annotated[int, Field(ge=1, le=LONGEST_STEP)]
    """Seconds that it took in all, at that day's pace."""

    def worth(self, cost: int) -> int:
        """The seconds that it saves, if the whole step now takes this many."""
        return min(cost - 1, self.paid * cost // self.cost)


class Srd5Party(StrayingParty[Srd5Member]):
    pending_event: Encounter | None = None
    period: Annotated[int, Field(ge=1, le=NIGHT)] = 1
    pace: Pace | None = None
    """As last asked for today."""
    fastest_pace: Pace | None = None
    """The fastest that it has truly gone today."""
    spent: Annotated[int, Field(ge=0, le=86_400)] = 0
    """Seconds of today's travel."""
    sailed: Tally = 0
    """The part of that in which a crew did the work."""
    gallops: Tally = 0
    headway: Headway | None = None
    hot_hours: Tally = 0
    """Hours of today's heat without water."""
    checks_made: Tally = 0
    """Today's checks for an Encounter on the move."""
    opened_ounces: Annotated[int, Field(ge=0, lt=16)] = 0
    """What is left of a pound of food that has been taken from the stores."""
    camped: bool = False
    eaten: bool = False
    night_checked: bool = False

    @property
    def night(self) -> bool:
        return self.period == NIGHT

    def forget_day(self) -> None:
        self.pace = self.fastest_pace = None
        self.spent = self.sailed = self.gallops = self.hot_hours = self.checks_made = 0
        self.course_set = self.navigation_rolled = False
        for member in self.members:
            member.forget_day()
        self.forget_night()

    def forget_night(self) -> None:
        self.camped = self.eaten = self.night_checked = False
        for member in self.members:
            member.fed_today = False


Srd5Game = Game[Srd5Rules, Srd5Party]
Srd5Turn = Turn[Srd5Rules, Srd5Party]
