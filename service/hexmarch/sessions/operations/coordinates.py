"""Converting hexes to and from a VTT's grid."""

from collections.abc import Callable
from typing import Any

from hexmarch.maps import vtt
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.shapes import Shape


def _conversion(
    shape: type[Shape], output: type[Shape], convert: Callable[[Any], Shape], example: dict[str, Any]
) -> Operation:
    async def run(_: Call, request: Shape) -> Shape:
        return convert(request)

    anchored = {"layout": "EVEN_Q", "anchor": {"col": 1, "row": 1}, **example}
    return Operation(Kind.LOOK_UP, shape, output, run, anchored, method="POST")


_FOUNDRY = {"gridType": "HEXODDQ", "anchorOffset": {"i": 3, "j": 4}}
_OWLBEAR = {"gridType": "HEX_HORIZONTAL", "dpi": 150, "anchorPosition": {"x": 0, "y": 0}}
_HEXES = {"hexes": [{"col": 2, "row": 7}]}

OPERATIONS = (
    _conversion(vtt.ToFoundry, vtt.FoundryOffsets, vtt.to_foundry, _FOUNDRY | _HEXES),
    _conversion(
        vtt.FromFoundry, vtt.ConvertedHexes, vtt.from_foundry, {**_FOUNDRY, "offsets": [{"i": 9, "j": 5}]}
    ),
    _conversion(vtt.ToOwlbear, vtt.OwlbearPositions, vtt.to_owlbear, _OWLBEAR | _HEXES),
    _conversion(
        vtt.FromOwlbear,
        vtt.ConvertedHexes,
        vtt.from_owlbear,
        {**_OWLBEAR, "positions": [{"x": 130, "y": 975}]},
    ),
)
