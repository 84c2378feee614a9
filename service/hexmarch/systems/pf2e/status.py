"""What Pathfinder 2e shows of a party, beside what every session does."""

from typing import Annotated

from hexmarch.engine.party import Supplies
from hexmarch.engine.presentation import MOVEMENT, WEATHER, Show
from hexmarch.engine.system import Status
from hexmarch.engine.transport.followers import daily_rations
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel
from hexmarch.systems.pf2e import activities, temperature
from hexmarch.systems.pf2e.exploring import is_here
from hexmarch.systems.pf2e.party import ACTIVITY, Pf2eGame, Reputation


class PartPaidStep(FrozenModel):
    """A step that is begun. To turn towards another hex forfeits it."""

    to: Hex
    """Where it leads."""
    paid: float
    """The activities spent on it so far."""


class Pf2eStatus(Status):
    movement_left: Annotated[float, Show(MOVEMENT, "{} left")]
    """The activities left of the day's."""
    daily_activities: Annotated[float, Show(MOVEMENT, "activities: {} a day", detail=True)]
    """The activities that the party's Speed gives it, with no forced march."""
    pushing: Annotated[bool, Show(MOVEMENT, "forced march", detail=True)]
    """Whether the party is making a forced march today."""
    step_begun: Annotated[
        PartPaidStep | None, Show(MOVEMENT, "{paid} paid towards the next hex", detail=True)
    ]
    """The step that is part-paid."""
    temperature_band: Annotated[str, Show(WEATHER, detail=True)]
    """The band of temperature here today, such as `mild_cold`."""
    reconnoitered: Annotated[bool, Show("This hex", "reconnoitered")]
    """Whether the party has reconnoitered the hex that it is in."""
    area_mapped: Annotated[bool, Show("This hex", "mapped")]
    """Whether it has mapped that hex."""
    fortified: Annotated[bool, Show("This hex", "camp fortified")]
    """Whether it has fortified a camp there."""
    reputation: Annotated[
        tuple[Reputation, ...], Show("Reputation", "{group}: {points}, {standing}", icon="fame")
    ]
    """Its score with each group for which that is not 0."""


def status_of(game: Pf2eGame) -> Pf2eStatus:
    party, left, step = game.party, activities.time_left(game), game.party.part_step
    reconnoitered, mapped = is_here(game, party.reconnoitered), is_here(game, party.mapped)
    begun = step and step.origin == party.believed_position
    return Pf2eStatus(
        night=False,
        movement_left=round(left / ACTIVITY, 2),
        allowed_actions=_allowed(game, has_time=left > 0, can_map=reconnoitered and not mapped),
        supplies=Supplies.of(party.person_days, len(party.living) + daily_rations(game)),
        daily_activities=activities.allowance(game, pushing=False) / ACTIVITY,
        pushing=party.pushing,
        step_begun=PartPaidStep(to=Hex.at(step.target), paid=round(step.paid / ACTIVITY, 2))
        if step and begun
        else None,
        temperature_band=temperature.band_here(game).key,
        reconnoitered=reconnoitered,
        area_mapped=mapped,
        fortified=party.fortified,
        reputation=party.reputation,
    )


def _allowed(game: Pf2eGame, *, has_time: bool, can_map: bool) -> tuple[str, ...]:
    party = game.party
    if party.pending_event:
        return ()
    able = [member for member in party.members if member.able]
    free = [
        each for each in able if not party.pushing and (has_time or activities.shares_latest(game, [each]))
    ]
    allowed = {
        "travel": able and has_time,
        "search": free and has_time and not party.lost,
        "forage": any(not member.subsisted_today for member in free),
        "mapArea": free and can_map,
        "fortifyCamp": free and not party.fortified,
        "navigate": able and not party.course_set,
        "camp": True,
        "wait": True,
    }
    return tuple(action for action, is_allowed in allowed.items() if is_allowed)
