"""The reads that front ends build their forms from."""

from hexmarch.capabilities.game import Capabilities, capabilities
from hexmarch.capabilities.systems import SystemList, system_list
from hexmarch.engine.visibility import known_game, sees_secrets
from hexmarch.models import Request
from hexmarch.sessions.operation import Call, Kind, Operation


class ReadCapabilities(Request):
    """This game's actions, sheet and status, with labels and choices: all that a front end needs to build its forms."""

    operation_name = "capabilities"


class Systems(Request):
    """The rule systems that a game can be played by, each with its sheet and a sample party."""


async def _capabilities(call: Call, _: ReadCapabilities) -> Capabilities:
    access = await call.open()
    return capabilities(
        known_game(access.game, access.role),
        is_gm=sees_secrets(access.role),
        is_spectator=access.is_spectator,
    )


async def _systems(_: Call, __: Systems) -> SystemList:
    return system_list()


OPERATIONS = (
    Operation(Kind.READ, ReadCapabilities, Capabilities, _capabilities),
    Operation(Kind.LOOK_UP, Systems, SystemList, _systems),
)
