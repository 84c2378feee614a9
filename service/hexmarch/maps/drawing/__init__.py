"""A map as an SVG picture, with presentation attributes only, so that a strict page can inline it."""

from hexmarch.maps.drawing import ground, party
from hexmarch.maps.drawing.courses import Courses
from hexmarch.maps.drawing.lettering import Lettering
from hexmarch.maps.drawing.lines import lines, name_lines
from hexmarch.maps.drawing.page import page
from hexmarch.maps.drawing.party import Overlay
from hexmarch.maps.drawing.places import name_places, places
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import group
from hexmarch.maps.drawing.territories import borders, name_territories
from hexmarch.maps.models import Map
from hexmarch.maps.world import World

__all__ = ["Overlay", "draw"]


def draw(source: Map, overlay: Overlay) -> str:
    """Draws all but notes and encounters: the caller first removes what the viewer may not know."""
    surface = Surface(World.of(source), fog=overlay.fog, fog_around=overlay.fog_around)
    courses, lettering = Courses(surface), Lettering(surface.size)
    tiles = "".join(ground.tiles(surface))
    layers = [
        ground.outlines(surface),
        *borders(surface),
        party.route(surface, overlay),
        *lines(surface, courses),
        ground.veils(surface, overlay.unseen),
        party.track(surface, overlay),
        *party.visits(surface, overlay),
        ground.numbers(surface),
        *places(surface, lettering),
        *party.markers(surface, overlay, lettering),
        *party.other_parties(surface, overlay, lettering),
    ]
    name_places(surface, lettering)
    name_territories(surface, lettering)
    name_lines(surface, courses, lettering)
    # The pointer passes through the upper layers, so that a click always lands on a hex.
    return page(
        surface, tiles + group('pointer-events="none"', [*layers, lettering.art()]), legend=overlay.legend
    )
