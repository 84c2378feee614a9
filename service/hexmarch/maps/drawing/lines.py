"""Rivers, ways and their crossings."""

from cmath import phase
from collections.abc import Iterator
from itertools import product
from math import degrees

from hexmarch.maps.drawing.courses import Arms, Courses
from hexmarch.maps.drawing.lettering import Lettering, Style
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import INK, PAPER, Pen, Symbol, moved, path, stroke
from hexmarch.maps.drawing.terrains import SHORE, WATER
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Crossing, WayKind

_BROWN = "#6b4423"
_RIVER = Pen("river", (stroke(SHORE, 6.5), stroke(WATER, 4)))
_VERGE = stroke(PAPER, 4.5, 'stroke-opacity=".55"')
_WAYS = {
    WayKind.PATH: Pen(
        "path", (_VERGE, stroke(_BROWN, 1.8, 'stroke-dasharray="1.8 3.2" stroke-dashoffset="3.4"'))
    ),
    WayKind.TRAIL: Pen(
        "trail", (_VERGE, stroke(_BROWN, 2.2, 'stroke-dasharray="7 4" stroke-dashoffset="9"'))
    ),
    WayKind.ROAD: Pen("road", (stroke(_BROWN, 5.5), stroke("#f3dfae", 3))),
}
_CROSSINGS = {
    Crossing.BRIDGE: Symbol(
        "bridge",
        "bridge",
        path("M-9-4h18v8h-18z", f'fill="{PAPER}"')
        + path("M-12-7l3 3h18l3-3M-12 7l3-3h18l3 3", stroke(INK, 1.8)),
    ),
    Crossing.FORD: Symbol(
        "ford",
        "ford",
        "".join(
            f'<circle cx="{x}" r="2.6" fill="{PAPER}" stroke="{INK}" stroke-width="1.1"/>' for x in (-7, 0, 7)
        ),
    ),
}
_RIVER_NAME = Style(9.5, 'font-style="italic" fill="#27597a"')
_WAY_NAME = Style(9, f'font-style="italic" fill="{_BROWN}"')


def lines(surface: Surface, courses: Courses) -> Iterator[str]:
    yield surface.trace(
        _RIVER, "".join(arm.data for arms in courses.rivers.values() for arm in arms.values())
    )
    arms = [
        (surface.world.ways_from(cell)[side], arm)
        for cell, arms in courses.ways.items()
        for side, arm in arms.items()
    ]
    for kind, pen in _WAYS.items():
        yield surface.trace(pen, "".join(arm.data for its_kind, arm in arms if its_kind is kind))
    for cell, place in surface.places.items():
        if place.crossing:
            point, heading = _crossing(surface, courses, cell)
            yield moved(surface.use(_CROSSINGS[place.crossing]), point, degrees=degrees(phase(heading)))


def name_lines(surface: Surface, courses: Courses, lettering: Lettering) -> None:
    """Each name goes once beside its line, as near the middle as there is room."""
    for arms in (*courses.rivers.values(), *courses.ways.values()):
        for arm, t in product(arms.values(), (0.1, 0.4, 0.7, 1)):
            lettering.keep_clear(arm.point(t), 4 + 4j)
    for chains, drawn, style in (
        (surface.world.rivers, courses.rivers, _RIVER_NAME),
        (surface.world.ways, courses.ways, _WAY_NAME),
    ):
        for chain in chains:
            cells = [hex_.cell for hex_ in chain.hexes if len(drawn.get(hex_.cell, ())) == 2]
            if chain.name and len(cells) > 1:
                order = sorted(range(len(cells)), key=lambda index: abs(index - len(cells) / 2))
                spots = (spot for index in order for spot in _beside(drawn[cells[index]]))
                lettering.write_along(chain.name, style, spots)


def _beside(arms: Arms) -> Iterator[tuple[complex, complex]]:
    one, other = arms.values()
    chord = other.edge - one.edge
    if abs(chord) > 50:
        heading = chord / abs(chord)
        # On the outside of a bend, the line curves away from the name.
        outside = 1j if ((one.hub - one.edge) / heading).imag > 0 else -1j
        yield one.hub + heading * outside * 13, heading


def _crossing(surface: Surface, courses: Courses, cell: Cell) -> tuple[complex, complex]:
    """Where a bridge or ford lies and which way it points: along the way if one meets the river."""
    rivers = list(courses.rivers.get(cell, {}).values())
    if not rivers:
        return surface.centres[cell], 1
    steps = [step / 10 for step in range(3, 11)]
    wet = [arm.point(t) for arm in rivers for t in steps]
    dry = [(arm.point(t), arm.heading(t)) for arm in courses.ways.get(cell, {}).values() for t in steps]
    if dry:
        (point, heading), water = min(product(dry, wet), key=lambda pair: abs(pair[0][0] - pair[1]))
        if abs(point - water) < 5:
            return point, heading
    return rivers[0].hub, rivers[0].heading(1) * 1j
