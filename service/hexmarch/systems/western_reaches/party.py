"""What the Western Reaches keeps for a party and for each of its members."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine.campaign import Game
from hexmarch.engine.effects import EffectKind, Reported
from hexmarch.engine.members import MOST_FAME, Internal, Member, OnSheet, Tally
from hexmarch.engine.party import Party
from hexmarch.engine.presentation import SUMMARY, Ask, Show
from hexmarch.engine.turn import Turn
from hexmarch.models import Key, fields_of
from hexmarch.systems.skill_sheet import SkilledMember
from hexmarch.systems.western_reaches.ruleset import NIGHT, ReachesRules

Renown = Annotated[int, Field(ge=-MOST_FAME, le=MOST_FAME)]
Halt = Literal["camp", "wait"]
"""The action by which the party ends its day."""


class ReachesMember(SkilledMember):
    unused_fields = frozenset(fields_of(SkilledMember).keys() - fields_of(Member).keys())

    renown: Annotated[
        OnSheet[Renown | None],
        Ask(blank="By Charisma"),
        Show(SUMMARY, "Renown {}"),
        Reported(EffectKind.FAME),
    ] = None
    """Their renown. It starts as the Charisma modifier unless it is given."""
    renown_bonus: int | None = None
    """What their renown adds to carousing, and to reactions where they are known."""
    standing: Annotated[str | None, Show(SUMMARY, detail=True)] = None
    """The key of their band of renown."""
    foraged_today: Internal[bool] = False
    carousals_today: Internal[Tally] = 0
    reactions_today: Internal[Tally] = 0
    """Those that the players have rolled with no Encounter pending."""

    def forget_day(self) -> None:
        super().forget_day()
        self.foraged_today, self.carousals_today, self.reactions_today = False, 0, 0


class ReachesParty(Party[ReachesMember]):
    period: Annotated[int, Field(ge=1, le=NIGHT)] = 1
    yesterday: Key | None = None
    """Yesterday's weather."""
    method: Key | None = None
    """None until the day's travel begins."""
    pushing: bool = False
    spent: Tally = 0
    """Points of today's movement."""
    landed: bool = False
    """Whether a boat has come ashore today."""
    travelling_checks: Tally = 0
    """How many have been made today."""
    halt: Halt | None = None
    """None until the day's travel is over."""
    eaten: bool = False
    """Whether the day's meal is past, so that only the night's checks are left."""
    resting_checks: Tally = 0
    reacted: bool = False
    """Whether the latest Encounter's reaction has been rolled."""

    @property
    def night(self) -> bool:
        return self.period == NIGHT

    @property
    def travel_is_over(self) -> bool:
        return self.landed or self.halt is not None

    def forget_day(self) -> None:
        self.method, self.pushing, self.spent, self.travelling_checks = None, False, 0, 0
        self.landed = False
        for member in self.members:
            member.forget_day()
        self.forget_night()

    def forget_night(self) -> None:
        self.halt, self.eaten, self.resting_checks = None, False, 0
        for member in self.members:
            member.fed_today = False


ReachesGame = Game[ReachesRules, ReachesParty]
ReachesTurn = Turn[ReachesRules, ReachesParty]
