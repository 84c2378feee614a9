"""Settlements, oases and sites, and the names of hexes."""

from collections.abc import Iterator

from hexmarch.maps.drawing.lettering import Lettering, Lines, Style, extent
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import INK, PAPER, Symbol, folded, moved, path
from hexmarch.maps.drawing.terrains import PALM, SHORE, WATER
from hexmarch.maps.models import Place, SettlementKind

_SECRET = "#7a1f8f"
_WALL = f'fill="#fffaf0" stroke="{INK}" stroke-width="1.1"'
_ROOF = f'fill="#b5482f" stroke="{INK}" stroke-width="1.1"'
_DARK = f'fill="{INK}"'
_HOUSE = path("M-5 6v-7h10v7z", _WALL) + path("M-7-1l7-7l7 7z", _ROOF) + path("M-1 6v-4h2v4z", _DARK)
_TOWER = path("M-4 8v-16h8v16z", _WALL) + path("M-5.5-8l5.5-9l5.5 9z", _ROOF) + path("M-1-1v-4h2v4z", _DARK)
_RAMPART = path("M-14 11v-12h4v2h3v-2h4v2h6v-2h4v2h3v-2h4v12z", _WALL) + path(
    "M-3 11v-4a3 3 0 0 1 6 0v4z", _DARK
)
_STAR = "M0-7l2 5l5 2l-5 2l-2 5l-2-5l-5-2l5-2z"

_SETTLEMENTS = {
    SettlementKind.VILLAGE: Symbol(
        "village", "village", moved(_HOUSE, 5 - 2j, 0.85) + moved(_HOUSE, -4 + 2j)
    ),
    SettlementKind.TOWN: Symbol(
        "town", "town", moved(_TOWER, -1j) + moved(_HOUSE, -9 + 4j) + moved(_HOUSE, 9 + 4j)
    ),
    SettlementKind.CITY: Symbol(
        "city", "city", moved(_TOWER, -2j, 1.15) + _RAMPART + moved(_TOWER, -16 + 3j) + moved(_TOWER, 16 + 3j)
    ),
}
_OASIS = Symbol(
    "oasis",
    "oasis",
    f'<ellipse cy="6" rx="13" ry="5.5" fill="{WATER}" stroke="{SHORE}"/>' + moved(PALM, 4 - 5j),
)
_SITE = Symbol("site", "site", f'<circle r="9" {_WALL}/>' + path(_STAR, _DARK))
_HIDDEN_SITE = Symbol(
    "hidden-site",
    "hidden site",
    f'<circle r="9" fill="{PAPER}" stroke="{_SECRET}" stroke-width="1.4" stroke-dasharray="3 2"/>'
    + path(_STAR, f'fill="{_SECRET}"'),
)

_SETTLEMENT_NAMES = {
    SettlementKind.VILLAGE: Style(11, 'font-weight="bold"', 0.58),
    SettlementKind.TOWN: Style(13, 'font-weight="bold"', 0.58),
    SettlementKind.CITY: Style(15, 'font-weight="bold"', 0.58),
}
_HEX_NAME = Style(10, 'font-style="italic"')
_SITE_NAMES = {False: Style(9.5), True: Style(9.5, f'font-style="italic" fill="{_SECRET}"')}
_MOST_SITES_NAMED = 2


def places(surface: Surface, lettering: Lettering) -> Iterator[str]:
    for cell, place in surface.places.items():
        centre = surface.centres[cell]
        # The first symbol has the middle of the hex, unless a crossing does, and the rest stand around it.
        spots = (0j, 23 - 8j, -23 - 8j, 22 + 9j, -22 + 9j)[bool(place.crossing and not place.settlement) :]
        for symbol, spot in zip(_symbols(place), spots, strict=False):
            lettering.keep_clear(centre + spot, 22 + 18j if not spot else 12 + 12j)
            yield moved(surface.use(symbol), centre + spot, 0.7) if spot else surface.use(symbol, centre)
        if place.crossing:
            lettering.keep_clear(centre, 18 + 18j)


def name_places(surface: Surface, lettering: Lettering) -> None:
    """Settlements come first, and are named even where there is no room."""
    named = [(cell, place) for cell, place in surface.places.items() if place.name or place.sites]
    for cell, place in sorted(named, key=lambda entry: entry[1].settlement is None):
        names = list(_names(place))
        centre = surface.centres[cell]
        for kept in range(len(names), 0, -1):
            lines = [line for name in names[:kept] for line in name]
            size = extent(lines)
            down, across = (13 + size.imag / 2) * 1j, 16 + size.real / 2
            spots = [centre + shift for shift in (down, down + 12, down - 12, -down, across, -across)]
            if lettering.write(lines, spots, or_else=spots[0] if place.settlement and kept == 1 else None):
                break


def _symbols(place: Place) -> Iterator[Symbol]:
    if place.settlement:
        yield _SETTLEMENTS[place.settlement.kind]
    if place.oasis:
        yield _OASIS
    for hidden in sorted({site.hidden for site in place.sites}):
        yield _HIDDEN_SITE if hidden else _SITE


def _names(place: Place) -> Iterator[Lines]:
    if place.name:
        style = _SETTLEMENT_NAMES[place.settlement.kind] if place.settlement else _HEX_NAME
        yield [(line, style) for line in folded(place.name, 15, 3)]
    for site in place.sites[:_MOST_SITES_NAMED]:
        if site.name != place.name:
            yield [(line, _SITE_NAMES[site.hidden]) for line in folded(site.name, 15, 2)]
