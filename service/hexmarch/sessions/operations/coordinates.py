"""Converting hexes to and from a VTT's grid."""

from collections.abc import Callable
from typing import TypeVar

from hexmarch.maps import vtt
from hexmarch.models import Model, Request
from hexmarch.sessions.operation import Call, Kind, Operation

R = TypeVar("R", bound=Request)


def _conversion(request: type[R], output: type[Model], convert: Callable[[R], Model]) -> Operation:
    async def run(_: Call, asked: R) -> Model:
        return convert(asked)

    return Operation(Kind.LOOK_UP, request, output, run, method="POST")


OPERATIONS = (
    _conversion(vtt.ToFoundry, vtt.FoundryOffsets, vtt.to_foundry),
    _conversion(vtt.FromFoundry, vtt.ConvertedHexes, vtt.from_foundry),
    _conversion(vtt.ToOwlbear, vtt.OwlbearPositions, vtt.to_owlbear),
    _conversion(vtt.FromOwlbear, vtt.ConvertedHexes, vtt.from_owlbear),
)
