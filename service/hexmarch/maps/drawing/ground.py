"""The hexes themselves: terrain, fog, coasts, numbers and the GM's veil."""

from collections.abc import Collection, Iterator
from functools import cache

from hexmarch.maps.drawing.sheet import Sheet, whim
from hexmarch.maps.drawing.svg import INK, Symbol, at, group, path, plain, stroke
from hexmarch.maps.drawing.terrains import SHORE, look_of
from hexmarch.maps.grid import Cell, label

_GRID_LINE = f'stroke="{INK}" stroke-opacity=".2" stroke-width=".8"'
_MIST = path("M-16-2q5-4 10 0t10 0t10 0M-12 7q5-4 10 0t10 0t10 0", stroke("#cfc6b2", 1.2))


def tiles(sheet: Sheet) -> Iterator[str]:
    """One element a hex, which a page can pick by its `data-hex`."""

    @cache
    def tile(terrain: str, *, bare: bool, mirrored: bool) -> Symbol:
        key, colour, glyph = look_of(terrain)
        paint = f'fill="{colour}" {_GRID_LINE}'
        if bare:
            return _hex(sheet, f"{key}-bare", terrain, paint)
        if mirrored:
            return _hex(sheet, f"{key}-mirrored", terrain, paint, group('transform="scale(-1 1)"', [glyph]))
        return _hex(sheet, key, terrain, paint, glyph)

    fog = _hex(sheet, "fog", "unexplored", 'fill="#e7dfcc" stroke="#cfc6b2" stroke-width=".8"', _MIST)
    for cell in sheet.fog:
        yield sheet.use(fog, sheet.centres[cell], f'data-hex="{label(cell)}" data-fog=""')
    for cell, place in sheet.places.items():
        bare = bool(place.settlement or place.oasis or place.sites or place.crossing)
        symbol = tile(place.terrain, bare=bare, mirrored=whim(*cell) > 0)
        # Names are shortened or left out where the picture is crowded, so the tooltip has them all.
        names = ", ".join(filter(None, (place.name, *(site.name for site in place.sites))))
        yield sheet.use(symbol, sheet.centres[cell], f'data-hex="{label(cell)}"', plain(names))


def outlines(sheet: Sheet) -> str:
    coast, rim = [], []
    for cell, place in sheet.places.items():
        for side, beyond in sheet.sides(cell):
            if beyond not in sheet.places:
                rim.append(sheet.edge(cell, side))
            elif place.terrain == "water" and sheet.places[beyond].terrain != "water":
                coast.append(sheet.edge(cell, side))
    lines = path("".join(coast), stroke(SHORE, 1.8)), path("".join(rim), stroke("#75664f", 1.4))
    return group('stroke-linecap="round"', lines)


def numbers(sheet: Sheet) -> str:
    lift = -26j if sheet.grid.flat_topped else -24j
    return group(
        f'font-family="Helvetica,Arial,sans-serif" font-size="8" fill="{INK}" fill-opacity=".7"',
        (f"<text {at(centre + lift)}>{label(cell)}</text>" for cell, centre in sheet.centres.items()),
    )


def veils(sheet: Sheet, unseen: Collection[Cell]) -> str:
    veil = _hex(sheet, "veil", "not seen by the party", 'fill="#3b4055" fill-opacity=".3"')
    veiled = set(unseen)
    return "".join(sheet.use(veil, sheet.centres[cell]) for cell in sheet.places if cell in veiled)


def _hex(sheet: Sheet, key: str, meaning: str, paint: str, glyph: str = "") -> Symbol:
    top = "flat" if sheet.grid.flat_topped else "pointy"
    return Symbol(f"{top}-{key}", meaning, path(sheet.outline, paint) + glyph, hex_sized=True)
