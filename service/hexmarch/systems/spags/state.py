"""What a SPAGS game remembers."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hexmarch.engine.actions import Duty, Fame
from hexmarch.engine.game import Game
from hexmarch.engine.members import Member, Tally
from hexmarch.engine.state import State, StoredCell
from hexmarch.engine.turn import Turn
from hexmarch.shapes import Name, Value
from hexmarch.systems.spags.movement import Footing
from hexmarch.systems.spags.ruleset import SpagsRules


class Adventurer(Member):
    hours_unfed: Tally = 0
    hours_unfed_at_last_drink: Tally = 0
    thirst_checks: Tally = 0
    hunger_checks: Tally = 0
    deprivation: Tally = 0
    """The part of their nonlethal damage that came from thirst or hunger."""
    rest_streak: Tally = 0
    study_streak: Tally = 0
    healed_on_camp_day: Tally = 0
    """The last day of this encampment, counted from 1, on which their wounds healed."""
    rested_today: bool = False
    sleepless: bool = False


class Lost(Value):
    veer: Literal[-1, 1]
    """Sides clockwise from the one asked for."""
    noticed: bool = False
    finds: tuple[tuple[StoredCell, Name], ...] = ()
    """Sites that go on the map once the party knows where it has been."""


class CampPlan(Value):
    periods: int | None = None
    duties: tuple[Duty, ...] = ()
    alarm: bool = False
    light: bool = False


class Encampment(Value):
    """A `camp` action that has periods left."""

    plan: CampPlan
    length: Annotated[int, Field(ge=1, le=100)]
    spent: Tally = 0


class Vigil(Value):
    """A wait that has stopped for real dice."""

    asked: int | None
    left: Annotated[int, Field(ge=0, le=100)]


class OasisUse(Value):
    """What has been drawn from an oasis since its offer was last whole."""

    hex: StoredCell
    first_day: Tally
    person_days: Tally


class SpagsState(State[Adventurer]):
    footing: Footing = Footing()
    riskiest_hex_left: StoredCell | None = None
    """The most dangerous hex that the party has left in the open period."""
    dusk: bool = False
    """Night fell on the march, and travel has yet to stop for it."""
    course_set: bool = False
    """Today's navigation roll has been made, or is not needed."""
    navigation_rolled: bool = False
    lost: Lost | None = None
    camp: Encampment | None = None
    periods_encamped: Tally = 0
    """Periods in a row spent in camp, over any number of actions."""
    camp_save_due: bool = False
    """The encampment has yet to have a save against disease."""
    oases: tuple[OasisUse, ...] = ()
    vigil: Vigil | None = None
    glory: Fame = 0
    notoriety: Fame = 0

    @model_validator(mode="after")
    def _reckons_only_while_lost(self) -> Self:
        if (self.lost is None) != (self.reckoned is None):
            raise ValueError("`lost` and `reckoned` go together")
        return self


SpagsGame = Game[SpagsRules, SpagsState]
SpagsTurn = Turn[SpagsRules, SpagsState]


def is_night(game: SpagsGame) -> bool:
    return game.state.period > game.rules.clock.daylight.periods[game.state.season]
