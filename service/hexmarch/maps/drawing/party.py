"""The party, where it has been and where it means to go."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from hexmarch.maps.drawing.lettering import Lettering, Style
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import INK, RED, Pen, Symbol, folded, path, plain, stroke, xy
from hexmarch.maps.grid import Cell


@dataclass(frozen=True)
class Overlay:
    """What is drawn over a map. Whatever lies outside the picture is left out."""

    party: Cell | None = None
    true_party: Cell | None = None
    """Where a lost party really is, for the GM."""
    track: Sequence[Cell] = ()
    """The hexes travelled, in order. The line breaks where two do not touch."""
    route: Sequence[Cell] = ()
    unseen: Collection[Cell] = ()
    """Hexes to veil, which shows the GM what the party has not seen."""
    visited: Collection[Cell] = ()
    other_parties: Sequence[tuple[Cell, str]] = ()
    """For the GM: where each stands, and what it is called."""
    fog: bool = False
    """Draws a fringe of blank hexes around the map."""
    fog_around: Cell | None = None
    """With `fog`: a hex to draw, with its neighbours, even if it lies beyond the fringe."""
    legend: bool = True
    """Draws the title and the legend."""


_ROUND = 'stroke-linecap="round"'
_BLUE = "#3d2bff"
_DOTS = f'{_ROUND} stroke-dasharray="0 8.75" stroke-dashoffset="4.4"'
_TRACK = Pen("track so far", (stroke("#fff", 6.4, _DOTS), stroke(RED, 4.2, _DOTS)))
_ROUTE = Pen("route", (stroke(_BLUE, 14, 'stroke-opacity=".42"'), stroke(_BLUE, 1.6)))
_GOAL = Symbol("goal", "end of the route", f'<circle r="20" {stroke(_BLUE, 2.4)}/>')
_PIN = "M0 9c-3-6-9-10-9-16a9 9 0 0 1 18 0c0 6-6 10-9 16z"
_PARTY = Symbol(
    "party",
    "the party",
    path(_PIN, stroke("#fff", 4))
    + path(_PIN, f'fill="{RED}" stroke="{INK}"')
    + '<circle cy="-7" r="3.5" fill="#fff"/>',
)
_TRUE_PARTY = Symbol(
    "true-party",
    "where the party really is",
    path(_PIN, f'fill="#fff" stroke="{RED}" stroke-width="2" stroke-dasharray="3 2"')
    + path("M-3-10l6 6M3-10l-6 6", stroke(RED, 2)),
)
_OTHER_PARTY = Symbol(
    "other-party",
    "another party",
    path(_PIN, stroke("#fff", 4))
    + path(_PIN, f'fill="{_BLUE}" stroke="{INK}"')
    + '<circle cy="-7" r="3.5" fill="#fff"/>',
)
_VISITED = Symbol("visited", "visited", f'<circle r="3.6" fill="#fff" stroke="{RED}" stroke-width="1.8"/>')


def visits(surface: Surface, overlay: Overlay) -> Iterator[str]:
    return (
        surface.use(_VISITED, surface.centres[cell] - 27)
        for cell in overlay.visited
        if cell in surface.centres
    )


def other_parties(surface: Surface, overlay: Overlay, lettering: Lettering) -> Iterator[str]:
    """One pin for all who share a hex. Its title names every one."""
    by_cell: dict[Cell, list[str]] = {}
    for cell, name in overlay.other_parties:
        if cell in surface.centres:
            by_cell.setdefault(cell, []).append(name)
    for cell, names in by_cell.items():
        point = surface.centres[cell] + 21 - 8j
        lettering.keep_clear(point - 3j, 18 + 24j)
        words = folded(", ".join(names) if len(names) < 3 else f"{len(names)} parties", 16, 2)
        lines, below = (
            [(line, Style(11, f'fill="{_BLUE}" font-weight="bold"')) for line in words],
            point - 10 + 26j,
        )
        lettering.write(lines, [below, point - 10 - 30j], or_else=below)
        yield surface.use(_OTHER_PARTY, point, title=plain(", ".join(names)))


def route(surface: Surface, overlay: Overlay) -> str:
    return surface.trace(_ROUTE, _line(surface, overlay.route))


def track(surface: Surface, overlay: Overlay) -> str:
    return surface.trace(_TRACK, _line(surface, overlay.track))


def markers(surface: Surface, overlay: Overlay, lettering: Lettering) -> Iterator[str]:
    goal = overlay.route[-1] if overlay.route else None
    for symbol, cell in ((_GOAL, goal), (_TRUE_PARTY, overlay.true_party), (_PARTY, overlay.party)):
        if cell is None or cell not in surface.centres:
            continue
        point, place = surface.centres[cell], surface.places.get(cell)
        if symbol is not _GOAL:
            yield path(
                f"M{xy(*(point + corner * 0.96 for corner in surface.corners))}Z",
                stroke(RED, 2.2, "" if symbol is _PARTY else 'stroke-dasharray="5 4"'),
            )
            if place and (place.settlement or place.oasis or place.sites or place.crossing):
                point += -21 - 8j
        lettering.keep_clear(point - 3j, 18 + 24j)
        yield surface.use(symbol, point)


def _line(surface: Surface, cells: Sequence[Cell]) -> str:
    """One curve for each hex passed through, drawn once however often the party came that way."""
    steps = [cell for cell, _ in groupby(cells)]
    curves: dict[tuple[Cell, frozenset[complex]], str] = {}
    for index, cell in enumerate(steps):
        if cell not in surface.centres:
            continue
        centre = surface.centres[cell]
        sides = (surface.grid.side_towards(cell, other) for other in steps[max(index - 1, 0) : index + 2])
        ends = [centre + surface.middles[side] for side in sides if side is not None]
        if ends:
            last = centre if ends[0] == ends[-1] else ends[-1]
            curves.setdefault((cell, frozenset(ends)), f"M{xy(ends[0])}Q{xy(centre, last)}")
    return "".join(curves.values())
