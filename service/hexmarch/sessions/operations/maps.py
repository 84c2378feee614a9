"""Reading and drawing a session's map."""

from typing import Annotated

from anyio import to_thread
from pydantic import Field

from hexmarch.engine.actions import LONGEST_PATH
from hexmarch.engine.party import Role
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.visibility import (
    known_campaign,
    known_true_position,
    known_visits,
    known_world,
    knows_hex,
    sees_secrets,
)
from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.excerpt import Box, excerpt
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import FARTHEST, Coordinate, Hex, Map
from hexmarch.maps.world import World
from hexmarch.models import Request
from hexmarch.refusals import Code, Refusal
from hexmarch.sessions.access import Access
from hexmarch.sessions.map_view import MapView
from hexmarch.sessions.offload import offload
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.planning import path_to
from hexmarch.sessions.operations.reads import known_actions
from hexmarch.sessions.packing import pack_world, unpack_world

MOST_DRAWN = 50_000
_DRAWN_IN_PLACE = 500
_WINDOW_RADIUS = 25
_TRACKED_ACTIONS = 100
_TRACKED_RULINGS = 20_000
_ON_THE_TRACK = {RulingKind.START, RulingKind.MOVE, RulingKind.FOUND, RulingKind.OVERRIDE}


class Region(Request):
    min_col: Coordinate | None = None
    """The least column wanted."""
    max_col: Coordinate | None = None
    """The greatest column wanted."""
    min_row: Coordinate | None = None
    """The least row wanted."""
    max_row: Coordinate | None = None
    """The greatest row wanted."""

    @property
    def box(self) -> Box | None:
        if (self.min_col, self.max_col, self.min_row, self.max_row) == (None,) * 4:
            return None
        return Box(_span(self.min_col, self.max_col), _span(self.min_row, self.max_row))


def _span(least: int | None, greatest: int | None) -> range:
    return range(-FARTHEST if least is None else least, (FARTHEST if greatest is None else greatest) + 1)


class ReadMap(Region):
    """The map as the token's role knows it, or a region of it."""

    operation_name = "map"
    example = {"minCol": 1, "maxCol": 4}


async def _map(call: Call, region: ReadMap) -> MapView:
    access = await call.open()
    return await MapView(known_world(access.game, access.role), region.box).ready()


class Picture(Region):
    """An SVG picture of the map as the token's role knows it, with the party, its track and the hexes it has visited.

    The GM's has every party.
    It shows at most 50,000 hexes. Of a bigger map, it shows the party's surroundings unless given a region.
    """

    example = {"legend": True}

    to: Hex | None = None
    """Draw the fastest route to this hex."""
    route: Annotated[tuple[Hex, ...], Field(max_length=LONGEST_PATH)] = ()
    """Draw this path from the party."""
    legend: bool = True
    """Whether to draw the title and legend."""


async def _picture(call: Call, request: Picture) -> str:
    access = await call.open()
    game, party = access.game, access.game.party.believed_position
    if len(game.world.places) <= _DRAWN_IN_PLACE:
        world, unseen = _drawn_and_unseen(access, request)
    else:
        world, unseen = await to_thread.run_sync(_drawn_and_unseen, access, request)
    route = await path_to(access, request.to, None) if request.to else [hex_.cell for hex_ in request.route]
    overlay = Overlay(
        party=party,
        true_party=known_true_position(game, access.role) if game.party.reckoned else None,
        track=await _track(call),
        route=(party, *route) if route else (),
        unseen=unseen,
        visited=[cell for cell in known_visits(game) if cell in world.places],
        other_parties=[
            (other.position, game.campaign.name_of(number))
            for number, other in known_campaign(game, access.role).parties.items()
            if number != access.party_number
        ],
        fog=game.options.fog and not sees_secrets(access.role),
        # A lost party can reckon that it is far out in the fog.
        fog_around=party if not request.box or party in request.box else None,
        legend=request.legend,
    )
    if len(world.places) <= _DRAWN_IN_PLACE:
        return draw(world.to_map(), overlay)
    return await offload(_draw_packed, (await to_thread.run_sync(pack_world, world)).content, overlay)


def _draw_packed(packed: bytes, overlay: Overlay) -> str:
    return draw(unpack_world(packed).to_map(), overlay)


def _drawn_and_unseen(access: Access, request: Picture) -> tuple[World, set[Cell]]:
    world = _to_draw(access, request)
    return world, {cell for cell in world.places if not knows_hex(access.game, Role.PLAYER, cell)}


def _to_draw(access: Access, request: Picture) -> World:
    whole = known_world(access.game, access.role)
    world = excerpt(whole, box) if (box := request.box) else whole
    if len(world.places) <= MOST_DRAWN:
        return world
    if world is not whole:
        message = f"That region has {len(world.places):,} hexes, and a picture shows at most {MOST_DRAWN:,}."
        raise Refusal(Code.INVALID_CHOICE, message, "maxCol")
    around = (
        _span(centre - _WINDOW_RADIUS, centre + _WINDOW_RADIUS)
        for centre in access.game.party.believed_position
    )
    return excerpt(whole, Box(*around))


async def _track(call: Call) -> list[Cell]:
    """It is read backwards, so that the oldest part is what a very eventful journey loses."""
    latest = (await call.open()).history.version
    track: list[Cell] = []
    read = 0
    async for _, rulings in known_actions(call, range(latest, max(0, latest - _TRACKED_ACTIONS), -1)):
        track += [
            (each.hex.col, each.hex.row)
            for each in reversed(rulings)
            if each.hex and each.kind in _ON_THE_TRACK
        ]
        if (read := read + len(rulings)) > _TRACKED_RULINGS:
            break
    return track[::-1]


OPERATIONS = (
    Operation(Kind.READ, ReadMap, Map, _map),
    Operation(
        Kind.READ,
        Picture,
        str,
        _picture,
        path="/v1/sessions/{id}/map.svg",
        media_type="image/svg+xml",
    ),
)
