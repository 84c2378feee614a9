"""What Pathfinder 2e keeps for a party and for each of its members."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine import party as shared
from hexmarch.engine.campaign import Game
from hexmarch.engine.effects import EffectKind, Reported
from hexmarch.engine.lost import StrayingParty
from hexmarch.engine.members import LARGEST_PARTY, Bonus, Internal, Member, OnSheet, Tally
from hexmarch.engine.presentation import SUMMARY, Ask, Show
from hexmarch.engine.turn import Turn
from hexmarch.models import Choices, FrozenModel, Id, Key, Name
from hexmarch.systems.pf2e.hex_set import HexSet
from hexmarch.systems.pf2e.ruleset import Pf2eRules

MOST_GROUPS = 200
HOURS_A_DAY = 24
ACTIVITY = 24
"""Time is counted in this many parts of an activity: a slow party's day, or a ship's step, is less than one."""

Speed = Annotated[int, Field(ge=0, le=1_000)]
Points = Annotated[int, Field(ge=-1_000, le=1_000)]
Weariness = Literal["march", "want", "toil"]
"""A cause of fatigue. A whole day's rest ends `march`, a meal ends `want`, and a night's rest ends `toil`."""


class Pf2eMember(Member):
    unused_fields = ("ability_damage",)

    speed: Annotated[OnSheet[Speed], Ask("Speed (feet)"), Show(SUMMARY, "Speed {}", detail=True)] = 25
    """Their Speed, in feet."""
    survival: Annotated[OnSheet[Bonus], Show(SUMMARY, "Survival {+}", detail=True)] = 0
    """The Survival skill's total bonus."""
    perception: OnSheet[Bonus] = 0
    """The Perception skill's total bonus."""
    crafting: Annotated[OnSheet[Bonus | None], Ask(blank="By Intelligence", minor=True)] = None
    """The Crafting skill's total bonus. While it is null, the Intelligence modifier is used."""
    society: Annotated[OnSheet[Bonus | None], Ask(blank="By Intelligence", minor=True)] = None
    """The Society skill's total bonus. While it is null, the Intelligence modifier is used."""
    travel_gear: Annotated[
        OnSheet[Annotated[tuple[Annotated[Key, Choices("travel_gear")], ...], Field(max_length=10)] | None],
        Ask(blank="The usual", minor=True),
    ] = None
    """Any of `compass` and `winter_gear`. They have both unless it is given."""
    weariness: Internal[Annotated[tuple[Weariness, ...], Field(max_length=3)]] = ()
    days_marched: Internal[Tally] = 0
    """Days of forced march in a row."""
    marched_today: Internal[bool] = False
    """It outlasts a spell on the bench, so that one day is not counted twice."""
    overmarched: Internal[bool] = False
    """They must rest a day before another forced march. It holds even where the table runs health by hand."""
    days_dry: Internal[Tally] = 0
    starved: Internal[Tally] = 0
    """The damage from hunger and thirst, which does not heal until they are fed."""
    perished: Internal[bool] = False
    subsisted_today: Internal[bool] = False
    spare_meals: Internal[Tally] = 0
    """What their Subsist has found for others today."""
    setback_days: Internal[Tally] = 0
    """How many more dawns their penalty to Subsist lasts for."""

    def has(self, gear: str) -> bool:
        return gear in (self.travel_gear or ())

    def forget_day(self) -> None:
        super().forget_day()
        self.subsisted_today, self.spare_meals = False, 0


class EncounterNature(StrEnum):
    """Whether an Encounter is HARMLESS, a HAZARD or a CREATURE."""

    HARMLESS = "HARMLESS"
    HAZARD = "HAZARD"
    CREATURE = "CREATURE"


class Encounter(shared.Encounter):
    nature: Annotated[EncounterNature | None, Show(SUMMARY)] = None
    """For the GM only: what the die made it."""


class Reputation(FrozenModel):
    """How one group regards the party."""

    group: Name
    """The group's name."""
    points: Points
    """The party's score with it."""
    standing: Key
    """The band that the score falls in, such as `liked`."""


class PartStep(FrozenModel):
    """A step that is part-paid, between the hexes that the party takes them for."""

    origin: shared.StoredCell
    target: shared.StoredCell
    paid: Tally


class Pf2eParty(StrayingParty[Pf2eMember]):
    period: Annotated[int, Field(ge=1, le=1)] = 1
    pending_event: Encounter | None = None
    encounters_due: Annotated[int, Field(ge=0, le=10)] = 0
    """Those that the day's check has brought, and that have yet to be met."""
    spent: Tally = 0
    """Of today's activities, in parts of one, as is all time here."""
    outdoors: Tally = 0
    """The part of that which did not go on hours in a dungeon or town."""
    travelled: Tally = 0
    """The part of that which went on Travel."""
    pushing: bool = False
    part_step: PartStep | None = None
    reconnoiter_paid: Tally = 0
    errand_paid: Tally = 0
    """Towards an activity for members to spend singly."""
    busy: Annotated[tuple[Id, ...], Field(max_length=LARGEST_PARTY)] = ()
    """Who has had their share of the latest activity, if it was one to spend singly."""
    fortified: bool = False
    reconnoitered: HexSet = ()
    mapped: HexSet = ()
    reputation: Annotated[
        tuple[Reputation, ...],
        Field(max_length=MOST_GROUPS),
        Reported(EffectKind.FAME, tally=("group", "points")),
    ] = ()

    def forget_day(self) -> None:
        self.spent = self.outdoors = self.travelled = self.encounters_due = 0
        self.pushing = self.course_set = self.navigation_rolled = False
        self.busy = ()
        for member in self.members:
            member.forget_day()
            member.marched_today = False

    def leave_hex(self) -> None:
        self.part_step, self.reconnoiter_paid, self.errand_paid = None, 0, 0
        self.busy, self.fortified = (), False


Pf2eGame = Game[Pf2eRules, Pf2eParty]
Pf2eTurn = Turn[Pf2eRules, Pf2eParty]
