"""What a SPAGS session shows of the party, and what it may do now."""

from typing import Annotated

from hexmarch.engine import system as shared
from hexmarch.engine.party import Supplies
from hexmarch.engine.presentation import MOVEMENT, Show
from hexmarch.engine.transport.followers import daily_rations
from hexmarch.systems.spags import (
    supplies,
)
from hexmarch.systems.spags.movement import PERIOD, in_units
from hexmarch.systems.spags.party import SpagsGame, SpagsParty, is_night


class Status(shared.Status):
    movement_left: Annotated[float, Show(MOVEMENT, "{} unit(s) left")]
    """The units left of the period's 6."""
    full_supply_days: int
    """The days of supplies that the party leaves a settlement with."""
    glory: Annotated[int, Show("Fame", "Glory {}", icon="fame")]
    """The party's fame for great deeds."""
    notoriety: Annotated[int, Show("Fame", "Notoriety {}")]
    """The party's fame for crimes."""


def status_of(game: SpagsGame) -> Status:
    party, living = game.party, game.party.living
    return Status(
        night=is_night(game),
        movement_left=in_units(PERIOD - party.movement.spent),
        allowed_actions=_allowed(party),
        camped=party.camp is not None,
        supplies=Supplies.of(party.person_days, len(living) + daily_rations(game)),
        full_supply_days=supplies.full_supply_days(game.rules, [member.survival for member in living]),
        glory=party.glory,
        notoriety=party.notoriety,
    )


def _allowed(party: SpagsParty) -> tuple[str, ...]:
    if party.pending_event:
        return ()
    if not party.anyone_able:
        return ("camp", "wait")
    always = ("travel", "forage", "camp", "wait", "search")
    return always if party.navigation_rolled else (*always, "navigate")
