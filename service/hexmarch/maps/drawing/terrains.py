"""The colour and glyph of each terrain."""

from colorsys import hls_to_rgb
from hashlib import sha256
from typing import NamedTuple

from hexmarch.maps.drawing.svg import moved, path, stroke

WATER = "#9fc6d8"
SHORE = "#4a7f9e"


class Look(NamedTuple):
    key: str
    colour: str
    glyph: str


def _line(data: str, colour: str, width: float = 1.1) -> str:
    return path(data, stroke(colour, width, 'stroke-linecap="round"'))


def _solid(data: str, fill: str, edge: str = "none") -> str:
    return path(data, f'fill="{fill}" stroke="{edge}"')


def _scatter(art: str, *points: complex, scale: float = 1) -> str:
    return "".join(moved(art, point, scale) for point in points)


_TUFT = "M0 0v-5M-2 0l-2-4M2 0l2-4"
_FIR = _line("M0 6v4", "#33482c", 1.5) + _solid("M0-11l5 8h-2.5l5 9h-15l5-9h-2.5z", "#4d7a4c", "#2f4f31")
_OAK = _line("M0 3v7", "#5a4a2c", 1.6) + _solid(
    "M-4 4a4 4 0 0 1-1-8a5 5 0 0 1 10 0a4 4 0 0 1-1 8z", "#86ab5e", "#4c6e38"
)
_FRONDS = "M0-4q-6-5-11 2q5-3 11-2q-2-8-8-7q5 2 8 7q3-8 9-6q-5 1-9 6q7-3 11 4q-5-4-11-4z"
PALM = _line("M-1 10q3-7 1-14", "#4a3d24", 1.6) + _solid(_FRONDS, "#2f7d55", "#1d5539")
_REEDS = _line("M0 0v-9M-3 0l-2-7M3 0l2-7", "#46593f") + _line("M-8 2h16M-4 5h9", "#4f7d82")
_HILL = _solid("M-13 5q7-14 13-13t13 13", "#d6c48c", "#7d6a3c") + _line(
    "M3-4l-2 4M6-1l-2 4M9 2l-1 2", "#7d6a3c", 0.8
)
_PEAK = (
    _solid("M-18 14l10-16l3 1l5-14l8 13l3 1l7 15z", "#d3c9bb")
    + _solid("M0-15l8 13l3 1l7 15h-15l2-9l-4-7z", "#7d7168")
    + _solid("M0-15l-3.5 10l3-2l2 3l-.5-6z", "#fff")
    + _line("M-18 14l10-16l3 1l5-14l8 13l3 1l7 15", "#463d37", 1.2)
)
_FIELD = _solid("M-10 6l4-12h16l-4 12z", "#dcc877") + _line(
    "M-7 5l3-10M-3 5l3-10M1 5l3-10M5 5l3-10", "#a38c3f", 0.9
)
_DUNE = _line("M-13 3q7-1 13-8q4 6 13 8M0-5q1 5-3 9", "#bd9248")
_ROCK = _solid("M-6 3l2-5l5-2l4 3l1 4z", "#b9a58a", "#7d6b55")
_SNAG = _line("M0 9v-11l-3-7M0 2l-6-4l-1-4M0 0l5-4v-5M5-4l3-1M-4 9h8", "#43334a", 1.4)
_FROST = _line("M0-4v8M-3.5-2l7 4M-3.5 2l7-4", "#8aa5b1", 0.9)

_KNOWN = {
    "grassland": ("#cfdc9f", _scatter(_line(_TUFT, "#8aa35a"), -15 - 3j, 11 - 8j, 16 + 12j, -5 + 18j)),
    "farmland": ("#e9e0a4", _scatter(_FIELD, -10 - 5j, 13 + 1j, -4 + 14j)),
    "barren": (
        "#d5c3a8",
        _scatter(_ROCK, -13 - 4j, 9 + 16j) + _line("M4-9l6 3l4-2l6 4M10-6v5M-20 12l6 2l5-2", "#9a866c"),
    ),
    "tundra": (
        "#e4ebe8",
        _scatter(_FROST, -14 - 5j, 12 - 7j, 3 + 15j) + _line("M-21 11h11M-4 3h12M14 10h8", "#a9bcc1"),
    ),
    "forest": ("#8fb07a", _scatter(_FIR, -9 - 9j, 9 - 8j, -19 + 5j, 19 + 6j, 4j, -9 + 17j, 10 + 18j)),
    "woods": ("#b3cc8c", _scatter(_OAK, -13 - 3j, 12 - 5j, 1 + 14j)),
    "jungle": ("#74b08a", _scatter(PALM, -13 - 3j, 13 - 5j, 1 + 14j)),
    "swamp": ("#a8bba0", _scatter(_REEDS, -13 + 0j, 13 - 3j, 2 + 18j)),
    "hills": ("#cfc793", _scatter(_HILL, -9 - 5j, 12 + 4j, -6 + 16j)),
    "desert": ("#f1d89c", _scatter(_DUNE, -9 - 5j, 12 + 6j, -7 + 17j)),
    "blight": ("#a797ad", _scatter(_SNAG, -13 - 2j, 13 - 4j, 1 + 15j)),
    "mountain": ("#b0a497", moved(_PEAK, 13 - 3j, 0.8) + moved(_PEAK, -6 + 5j, 1.2)),
    "water": (WATER, _scatter(_line("M-9 0q3 3 6 0q3 3 6 0q3 3 6 0", "#6c9fba"), -9 - 4j, 9 + 12j)),
}
_MOTIFS = (
    "M0-5l5 5l-5 5l-5-5z",
    "M-4-4l8 8M4-4l-8 8",
    "M-5 4l5-9l5 9z",
    "M-4-4h8v8h-8z",
    "M-6 3l4-6l4 6l4-6",
)


def look_of(terrain: str) -> Look:
    """A terrain from a house rule gets a look that depends on its name alone."""
    if terrain in _KNOWN:
        return Look(terrain, *_KNOWN[terrain])
    digest = sha256(ascii(terrain).encode()).digest()
    hue = digest[0] / 256
    motif = _line(_MOTIFS[digest[1] % len(_MOTIFS)], _colour(hue, 0.36))
    glyph = _scatter(motif, -13 - 3j, 13 - 3j, 15j)
    return Look(digest[:8].hex(), _colour(hue, 0.7 + digest[2] / 2000), glyph)


def _colour(hue: float, lightness: float) -> str:
    return "#" + bytes(round(part * 255) for part in hls_to_rgb(hue, lightness, 0.38)).hex()
