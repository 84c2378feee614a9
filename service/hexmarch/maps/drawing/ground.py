"""The hexes themselves: terrain, fog, coasts, numbers and the GM's veil."""

from collections.abc import Collection, Iterator
from functools import cache

from hexmarch.maps.drawing.surface import Surface, whim
from hexmarch.maps.drawing.svg import INK, Symbol, at, group, path, plain, stroke
from hexmarch.maps.drawing.terrains import SHORE, look_of
from hexmarch.maps.grid import Cell, label

_GRID_LINE = f'stroke="{INK}" stroke-opacity=".2" stroke-width=".8"'
_MIST = path("M-16-2q5-4 10 0t10 0t10 0M-12 7q5-4 10 0t10 0t10 0", stroke("#cfc6b2", 1.2))


def tiles(surface: Surface) -> Iterator[str]:
    """One element a hex, which a page can pick by its `data-hex`."""

    @cache
    def tile(terrain: str, *, bare: bool, mirrored: bool) -> Symbol:
        key, colour, glyph = look_of(terrain)
        paint = f'fill="{colour}" {_GRID_LINE}'
        if bare:
            return _hex(surface, f"{key}-bare", terrain, paint)
        if mirrored:
            return _hex(surface, f"{key}-mirrored", terrain, paint, group('transform="scale(-1 1)"', [glyph]))
        return _hex(surface, key, terrain, paint, glyph)

    fog = _hex(surface, "fog", "unexplored", 'fill="#e7dfcc" stroke="#cfc6b2" stroke-width=".8"', _MIST)
    for cell in surface.fog:
        yield surface.use(fog, surface.centres[cell], f'data-hex="{label(cell)}" data-fog=""')
    for cell, place in surface.places.items():
        bare = bool(place.settlement or place.oasis or place.sites or place.crossing)
        symbol = tile(place.terrain, bare=bare, mirrored=whim(*cell) > 0)
        # Names are shortened or left out where the picture is crowded, so the tooltip has them all.
        names = ", ".join(filter(None, (place.name, *(site.name for site in place.sites))))
        yield surface.use(symbol, surface.centres[cell], f'data-hex="{label(cell)}"', plain(names))


def outlines(surface: Surface) -> str:
    coast, rim = [], []
    for cell, place in surface.places.items():
        for side, beyond in surface.sides(cell):
            if beyond not in surface.places:
                rim.append(surface.edge(cell, side))
            elif place.terrain == "water" and surface.places[beyond].terrain != "water":
                coast.append(surface.edge(cell, side))
    lines = path("".join(coast), stroke(SHORE, 1.8)), path("".join(rim), stroke("#75664f", 1.4))
    return group('stroke-linecap="round"', lines)


def numbers(surface: Surface) -> str:
    lift = -26j if surface.grid.flat_topped else -24j
    return group(
        f'font-family="Helvetica,Arial,sans-serif" font-size="8" fill="{INK}" fill-opacity=".7"',
        (f"<text {at(centre + lift)}>{label(cell)}</text>" for cell, centre in surface.centres.items()),
    )


def veils(surface: Surface, unseen: Collection[Cell]) -> str:
    veil = _hex(surface, "veil", "not seen by the party", 'fill="#3b4055" fill-opacity=".3"')
    veiled = set(unseen)
    return "".join(surface.use(veil, surface.centres[cell]) for cell in surface.places if cell in veiled)


def _hex(surface: Surface, key: str, meaning: str, paint: str, glyph: str = "") -> Symbol:
    top = "flat" if surface.grid.flat_topped else "pointy"
    return Symbol(f"{top}-{key}", meaning, path(surface.outline, paint) + glyph, hex_sized=True)
