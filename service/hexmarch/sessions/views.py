"""A session, and the replies that hold one."""

from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from hexmarch.engine.dice import GivenRoll, NeededRoll
from hexmarch.engine.members import Member
from hexmarch.engine.questions import Supplies
from hexmarch.engine.rulings import Ruling, Stop
from hexmarch.engine.situation import Situation
from hexmarch.engine.state import Encounter, Role, Subsystem
from hexmarch.maps.shapes import Hex, Season
from hexmarch.sessions.record import Access
from hexmarch.sessions.visibility import gm_fields, known_encounter
from hexmarch.shapes import Answer, Id


class _SessionCore(Answer):
    id: Id
    """The session's id."""
    version: int
    """Rises by one with each accepted action."""
    ruleset: str
    """The rule system."""
    role: Role
    """Whose view this is."""
    day: int
    """The day, from 1."""
    period: int
    """The period, from 1 at dawn. The Western Reaches have two: the day and the night."""
    season: Season
    """The season."""
    weather: str
    """The weather, as a key of the ruleset."""
    position: Hex
    """Where the party is, or where it reckons that it is while lost."""
    terrain: str
    """The terrain underfoot."""
    lost: bool
    """Whether the party is lost."""
    true_position: Hex | None = None
    """For the GM only: where the party really is."""
    supplies: Supplies
    """The party's stores."""
    members: list[Member]
    """The party."""
    pending_event: Encounter | None
    """The Encounter that the GM must resolve before the party can spend more time."""
    skip: tuple[Subsystem, ...]
    """What the table runs by hand."""
    fog: bool
    """Whether players know only what the party has seen."""
    real_dice: bool
    """Whether play stops for the table to roll members' checks."""
    navigator: Id | None
    """Who navigates, if not whoever is best."""
    undoable: int | None = None
    """For the GM only: how many actions can be undone."""
    redoable: int | None = None
    """For the GM only: how many can be redone."""


class Session(Situation, _SessionCore):
    """A game, as the caller's role knows it."""

    access: Annotated[SkipJsonSchema[Any], Field(exclude=True)] = None
    """Lets a GraphQL query go on to the map or the journal of this very version."""


def session_view(access: Access) -> Session:
    record, game, role = access.record, access.game, access.role
    state, situation = game.state, game.system.status(game)
    situation.setdefault("supplies", Supplies.of(state.person_days, len(state.living)))
    return Session(
        id=record.id,
        version=record.head.version,
        ruleset=record.head.ruleset,
        role=role,
        day=state.day,
        period=state.period,
        season=state.season,
        weather=state.weather,
        position=Hex.at(state.believed_position),
        terrain=game.place.terrain,
        lost=state.reckoned is not None,
        members=state.members,
        pending_event=known_encounter(state.pending_event, role),
        skip=state.skip,
        fog=state.fog,
        real_dice=state.real_dice,
        navigator=state.navigator,
        access=access,
        **gm_fields(access),
        **situation,
    )


class Result(Answer):
    """What a change did."""

    session: Session
    """The session afterwards."""
    rulings: tuple[Ruling, ...]
    """What happened, in order."""


class ActionResult(Result):
    """What an action did."""

    stopped_because: Stop | None
    """Why travel stopped, or why another action stopped short."""
    needed_rolls: tuple[NeededRoll, ...]
    """With real dice on: roll these, and send the action again with them and `unusedRolls`."""
    unused_rolls: tuple[GivenRoll, ...]
    """The real dice that were given and not needed."""


class TravelResult(ActionResult):
    """How far the party got."""

    remaining_path: tuple[Hex, ...]
    """What is left of the path: send it to go on. Empty on arrival."""
