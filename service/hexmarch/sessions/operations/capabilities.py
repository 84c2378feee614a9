"""The reads that front ends build their forms from."""

from hexmarch.capabilities.game import Capabilities, capabilities
from hexmarch.capabilities.schemas import NamedChoices
from hexmarch.capabilities.systems import SystemList, system_list
from hexmarch.engine.actions import Change
from hexmarch.engine.visibility import known_game, sees_secrets
from hexmarch.models import Request
from hexmarch.sessions.access import Access
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations import parties, seats, weather
from hexmarch.sessions.record import session_id_of

_GMS_OPERATIONS = tuple(
    operation.input
    for operation in (*parties.OPERATIONS, *seats.OPERATIONS, *weather.OPERATIONS)
    if issubclass(operation.input, Change)
)


class ReadCapabilities(Request):
    """This game's actions, sheet and status, with labels and choices: all that a front end needs to build its forms."""

    operation_name = "capabilities"


class Systems(Request):
    """The rule systems that a game can be played by, each with its sheet and a sample party."""


async def _capabilities(call: Call, _: ReadCapabilities) -> Capabilities:
    access = await call.open()
    if sees_secrets(access.role):
        return capabilities(access.game, is_gm=True, operations=_GMS_OPERATIONS, choices=_gms_choices(access))
    return capabilities(known_game(access.game, access.role), is_gm=False, is_spectator=access.is_spectator)


def _gms_choices(access: Access) -> NamedChoices:
    record, campaign = access.record, access.record.campaign
    others = (number for number in campaign.parties if number != access.party_number)
    return {
        "party": {session_id_of(record.id, number): campaign.name_of(number) for number in others},
        "roster": {member.id: member.name for member, _ in campaign.roster()},
        "bench": {member.id: member.name for member in campaign.bench.values()},
        "seat": {each.seat.id: each.seat.name for each in record.seating.seats},
    }


async def _systems(_: Call, __: Systems) -> SystemList:
    return system_list()


OPERATIONS = (
    Operation(Kind.READ, ReadCapabilities, Capabilities, _capabilities),
    Operation(Kind.LOOK_UP, Systems, SystemList, _systems),
)
