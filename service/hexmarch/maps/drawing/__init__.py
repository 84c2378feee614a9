"""A map as an SVG picture, with presentation attributes only, so that a strict page can inline it."""

from hexmarch.maps.drawing import ground, journey
from hexmarch.maps.drawing.courses import Courses
from hexmarch.maps.drawing.journey import Overlay
from hexmarch.maps.drawing.lettering import Lettering
from hexmarch.maps.drawing.lines import lines, name_lines
from hexmarch.maps.drawing.page import page
from hexmarch.maps.drawing.places import name_places, places
from hexmarch.maps.drawing.sheet import Sheet
from hexmarch.maps.drawing.svg import group
from hexmarch.maps.drawing.territories import borders, name_territories
from hexmarch.maps.shapes import Map
from hexmarch.maps.world import World

__all__ = ["Overlay", "draw"]


def draw(source: Map, overlay: Overlay) -> str:
    """Draws all but notes and encounters: the caller first removes what the viewer may not know."""
    sheet = Sheet(World.of(source), fog=overlay.fog)
    courses, lettering = Courses(sheet), Lettering(sheet.size)
    tiles = "".join(ground.tiles(sheet))
    layers = [
        ground.outlines(sheet),
        *borders(sheet),
        journey.route(sheet, overlay),
        *lines(sheet, courses),
        ground.veils(sheet, overlay.unseen),
        journey.track(sheet, overlay),
        ground.numbers(sheet),
        *places(sheet, lettering),
        *journey.markers(sheet, overlay, lettering),
    ]
    name_places(sheet, lettering)
    name_territories(sheet, lettering)
    name_lines(sheet, courses, lettering)
    # The pointer passes through the upper layers, so that a click always lands on a hex.
    return page(
        sheet, tiles + group('pointer-events="none"', [*layers, lettering.art()]), legend=overlay.legend
    )
