"""A session, and the replies that hold one."""

from typing import Self

from hexmarch.annotations import with_fields
from hexmarch.composition import composed_fields, widener
from hexmarch.engine.assets import Asset, LeftAsset
from hexmarch.engine.calendar import GameDate
from hexmarch.engine.campaign import AnySubsystem
from hexmarch.engine.dice import GivenRoll, NeededRoll
from hexmarch.engine.party import Encounter, Role
from hexmarch.engine.pending_view import Pending, pending_view
from hexmarch.engine.rulings import Ruling, Stop
from hexmarch.engine.seats import Seat
from hexmarch.engine.visibility import known_encounter, known_hex, known_true_position, sees_secrets
from hexmarch.maps.models import Hex, MapHex, Season
from hexmarch.models import FrozenModel, Id, Model, to_json
from hexmarch.sessions.access import Access
from hexmarch.systems.registry import SYSTEMS, public_model

_PublicMember = public_model(lambda system: system.shown_member_model)
_PublicEncounter = public_model(lambda system: system.encounter_model)


@with_fields(
    composed_fields({system.name: system.status_model for system in SYSTEMS.values()}),
    members=_PublicMember,
    pending_event=_PublicEncounter,
)
class Session(Model, gc=True, dict=True):
    """A game, as the caller's role knows it."""

    id: Id
    """The session's id."""
    version: int
    """Rises by one with each action that changes anything."""
    ruleset: str
    """The rule system."""
    role: Role
    """Whose view this is."""
    seat: Seat | None = None
    """The caller's own seat, if their token is one's."""
    day: int
    """The day, from 1."""
    period: int
    """The period of the day, from 1 at dawn. The rule system says how many there are."""
    date: GameDate | None = None
    """The date, if the campaign has a calendar."""
    season: Season
    """The season."""
    weather: str
    """The weather, as a key of the ruleset."""
    position: Hex
    """Where the party is, or where it reckons that it is while lost."""
    terrain: str
    """The terrain underfoot."""
    hex: MapHex | None = None
    """The hex underfoot, as the caller knows it. While the party is lost, only the GM gets it."""
    lost: bool
    """Whether the party is lost."""
    true_position: Hex | None = None
    """For the GM only: where the party really is."""
    members: list[FrozenModel]
    """The party."""
    assets: tuple[Asset, ...] = ()
    """The hirelings, animals, vehicles and boats that are with it."""
    left_assets: tuple[LeftAsset, ...] = ()
    """Those that it has left or come across, as it last saw them."""
    pending_event: Encounter | None
    """The Encounter that the GM must resolve before the party can spend more time."""
    pending: Pending | None = None
    """The action that waits for real dice."""
    skip: tuple[AnySubsystem, ...]
    """What the table runs by hand."""
    fog: bool
    """Whether players know only what the party has seen."""
    real_dice: bool
    """Whether play stops for the table to roll members' checks."""
    player_dice: bool = True
    """Whether players may give real dice."""
    navigator: Id | None
    """Who navigates, if not whoever is best."""
    undoable: int | None = None
    """For the GM only: how many actions can be undone."""
    redoable: int | None = None
    """For the GM only: how many can be redone."""

    def attach(self, access: Access) -> Self:
        """Lets a GraphQL query go on to the map or the journal of this very version."""
        vars(self)["access"] = access
        return self

    @property
    def access(self) -> Access | None:
        return vars(self).get("access")


def session_view(access: Access) -> Session:
    game, role, history = access.game, access.role, access.history
    system, party, options, is_gm = game.system, game.party, game.options, sees_secrets(role)
    encounter, true_position = known_encounter(party.pending_event, role), known_true_position(game, role)
    return Session(
        id=access.session_id,
        version=history.version,
        ruleset=system.key,
        role=role,
        seat=access.seat,
        day=party.day,
        period=party.period,
        date=game.date,
        season=game.season,
        weather=party.weather,
        position=Hex.at(party.believed_position),
        terrain=game.place.terrain,
        hex=known_hex(game.world, party.position, role, lost=party.reckoned is not None),
        lost=party.reckoned is not None,
        true_position=Hex.at(true_position) if true_position else None,
        members=widener(system.member_model, _PublicMember)(party.members),
        pending_event=_PublicEncounter(**encounter.as_dict()) if encounter else None,
        assets=party.assets,
        left_assets=party.left_assets,
        skip=options.skip,
        fog=options.fog,
        real_dice=options.real_dice,
        player_dice=options.player_dice,
        pending=pending_view(game, role) if party.pending_action else None,
        navigator=party.navigator,
        undoable=history.undoable if is_gm else None,
        redoable=history.redoable if is_gm else None,
        **game.status.as_dict(),
    ).attach(access)


class Result(FrozenModel, gc=True, dict=True):
    """What a change did."""

    session: Session
    """The session afterwards."""
    rulings: tuple[Ruling, ...]
    """What happened, in order."""

    def to_json(self) -> bytes:
        """A receipt and the reply itself both need it."""
        kept: dict[str, bytes] = vars(self)
        return kept.get("json") or kept.setdefault("json", to_json(self))


class ActionResult(Result):
    """What an action did."""

    stopped_because: Stop | None
    """Why travel stopped, or why another action stopped short."""
    needed_rolls: tuple[NeededRoll, ...]
    """With real dice on: give these to `giveRolls`, or send the action again with them and `unusedRolls`."""
    unused_rolls: tuple[GivenRoll, ...]
    """The real dice that were given and not needed."""


class TravelResult(ActionResult):
    """How far the party got."""

    remaining_path: tuple[Hex, ...]
    """What is left of the path: send it to go on. Empty on arrival."""
