"""A party, as SPAGS keeps one."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from hexmarch.engine import party as shared
from hexmarch.engine.campaign import Game
from hexmarch.engine.effects import EffectKind, Reported
from hexmarch.engine.lost import StrayingParty
from hexmarch.engine.members import MOST_FAME, Tally
from hexmarch.engine.party import StoredCell
from hexmarch.engine.presentation import SUMMARY, Show
from hexmarch.engine.turn import Turn
from hexmarch.models import FrozenModel
from hexmarch.systems.spags.duties import Duty
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.movement import MovementState
from hexmarch.systems.spags.ruleset import SpagsRules

Fame = Annotated[int, Field(ge=0, le=MOST_FAME)]


class Disposition(StrEnum):
    """How those who are met mean to treat the party."""

    HOSTILE = "HOSTILE"
    WARY = "WARY"
    NEUTRAL = "NEUTRAL"
    FRIENDLY = "FRIENDLY"


class Encounter(shared.Encounter):
    disposition: Annotated[Disposition | None, Show(SUMMARY)] = None
    """For the GM only: what they mean to do, where the rules roll for it."""
    recognised: Annotated[bool | None, Show(SUMMARY, "they know the party")] = None
    """For the GM only: whether they know the party."""
    alert: Annotated[bool | None, Show(SUMMARY, "alert")] = None
    """For the GM only: whether enemies were on the lookout and saw the party first."""


class CampPlan(FrozenModel):
    """The input of a `camp` action, kept so that the same one sent again takes the camp up."""

    periods: int | None = None
    duties: tuple[Duty, ...] = ()
    alarm: bool = False
    light: bool = False


class Encampment(FrozenModel):
    """A `camp` action that has periods left."""

    plan: CampPlan
    length: Annotated[int, Field(ge=1, le=100)]
    spent: Tally = 0


class PausedWait(FrozenModel):
    """A wait that has stopped for real dice."""

    asked: int | None
    """The action's `periods`. The same `wait` sent again takes this one up."""
    left: Annotated[int, Field(ge=0, le=100)]
    """In periods."""


class OasisUse(FrozenModel):
    """What has been drawn from an oasis since its offer was last whole."""

    hex: StoredCell
    first_day: Tally
    person_days: Tally


class SpagsParty(StrayingParty[SpagsMember]):
    pending_event: Encounter | None = None
    movement: MovementState = MovementState()
    riskiest_hex_left: StoredCell | None = None
    """The most dangerous hex that the party has left in the open period."""
    dusk: bool = False
    """Night fell on the march, and travel has yet to stop for it."""
    camp: Encampment | None = None
    periods_encamped: Tally = 0
    """Periods in a row spent in camp, over any number of actions."""
    camp_save_due: bool = False
    """The encampment has yet to have a save against disease."""
    oases: tuple[OasisUse, ...] = ()
    paused_wait: PausedWait | None = None
    glory: Annotated[Fame, Reported(EffectKind.FAME)] = 0
    notoriety: Annotated[Fame, Reported(EffectKind.FAME)] = 0


SpagsGame = Game[SpagsRules, SpagsParty]
SpagsTurn = Turn[SpagsRules, SpagsParty]


def is_night(game: SpagsGame) -> bool:
    return game.party.period > game.rules.clock.daylight.periods[game.season]


def set_hour(turn: SpagsTurn, *, night: bool) -> None:
    """Puts a look-up's scratch game in the first period of the night, or of the day."""
    turn.party.period = turn.rules.clock.daylight.periods[turn.season] + 1 if night else 1
