"""What a Western Reaches game remembers."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.engine.game import Game
from hexmarch.engine.members import Member, Tally
from hexmarch.engine.state import State
from hexmarch.engine.turn import Turn
from hexmarch.shapes import Key
from hexmarch.systems.western_reaches.ruleset import NIGHT, ReachesRules

Halt = Literal["camp", "wait"]
"""The action by which the party ends its day."""


class Crawler(Member):
    foraged_today: bool = False
    carousals_today: Tally = 0
    reactions_today: Tally = 0
    """Those that the players have rolled with no Encounter pending."""


class ReachesState(State[Crawler]):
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
            member.foraged_today, member.carousals_today, member.reactions_today = False, 0, 0
        self.forget_night()

    def forget_night(self) -> None:
        self.halt, self.eaten, self.resting_checks = None, False, 0
        for member in self.members:
            member.fed_today = False


ReachesGame = Game[ReachesRules, ReachesState]
ReachesTurn = Turn[ReachesRules, ReachesState]
