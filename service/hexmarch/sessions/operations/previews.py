"""Drawing a map that no game has yet, in another process."""

from hexmarch.maps.bundled import bundled_map
from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.excerpt import excerpt
from hexmarch.maps.faults import map_faults
from hexmarch.maps.models import Map
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel
from hexmarch.refusals import Code, Refusal, refuse_any
from hexmarch.sessions.large_input import LargeInput, checked
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.maps import Region

MOST_PREVIEWED = 10_000


class PreviewMap(Region):
    """Draw a map, or a region of it, before a game begins on it: at most 10,000 hexes. Nothing is stored."""

    example = {"map": {"hexes": [{"col": 1, "row": 1, "terrain": "forest"}]}}

    map: Map | None = None
    """The map. Without it, the bundled one."""


class MapPreview(FrozenModel):
    """A picture of a map."""

    svg: str
    """The same as a GM's `picture`, with no party and no legend."""


async def _preview_map(_: Call, given: PreviewMap | LargeInput[PreviewMap]) -> MapPreview:
    return MapPreview(svg=await offload(_drawn, given))


def _drawn(given: PreviewMap | LargeInput[PreviewMap]) -> str:
    request: PreviewMap = checked(given)
    source = request.map or bundled_map()
    # Its terrains are checked against the rules when a game begins.
    refuse_any(map_faults(source, {hex_.terrain for hex_ in source.hexes}))
    world = excerpt(World.of(source), box) if (box := request.box) else World.of(source)
    if len(world.places) > MOST_PREVIEWED:
        message = f"That is {len(world.places):,} hexes, and a preview shows at most {MOST_PREVIEWED:,}."
        raise Refusal(Code.INVALID_CHOICE, f"{message} Ask for a smaller region.", "minCol")
    return draw(world.to_map(), Overlay(legend=False))


OPERATIONS = (
    Operation(Kind.MAKE, PreviewMap, MapPreview, _preview_map, path="/v1/maps/preview", large=True),
)
