"""Names on the map, kept clear of symbols and of each other. Those written first get the best places."""

from cmath import phase
from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, degrees
from typing import NamedTuple

from hexmarch.maps.drawing.svg import INK, PAPER, at, folded, group, moved, plain

_SQUARE = 6
_OVERHANG = 24
Squares = set[tuple[int, int]]


class Style(NamedTuple):
    size: float
    attributes: str = ""
    advance: float = 0.5
    """The width of a typical letter, as a share of the size. The viewer's font is not known."""


class Emblem(NamedTuple):
    """Art that goes below some lines. Its origin is its top left corner."""

    art: str = ""
    size: complex = 0


_NO_EMBLEM = Emblem()
Lines = Sequence[tuple[str, Style]]


class Lettering:
    def __init__(self, size: complex) -> None:
        self._size = size
        self._taken: Squares = set()
        self._written: list[str] = []

    def keep_clear(self, centre: complex, size: complex) -> None:
        self._taken |= _squares(centre, size)

    def write(
        self,
        lines: Lines,
        spots: Iterable[complex],
        *,
        or_else: complex | None = None,
        emblem: Emblem = _NO_EMBLEM,
    ) -> bool:
        """Centres the lines on the first spot with room. With none, they go to `or_else` or are left out."""
        words = extent(lines)
        size = complex(max(words.real, emblem.size.real), words.imag + emblem.size.imag)
        free = (
            spot for spot in spots if self._fits(spot, size) and self._taken.isdisjoint(_squares(spot, size))
        )
        spot = next(free, or_else)
        if spot is None:
            return False
        self.keep_clear(spot, size)
        middle = spot - emblem.size.imag / 2 * 1j
        self._written.append(_block(lines, middle))
        if emblem.size:
            self._written.append(moved(emblem.art, middle + complex(-emblem.size.real, words.imag) / 2))
        return True

    def write_along(self, words: str, style: Style, spots: Iterable[tuple[complex, complex]]) -> None:
        """Writes one line at the first spot with room. A spot is a point and a heading of length 1."""
        lines = [(line, style) for line in folded(words, 24, 1)]
        size = extent(lines)
        reach = ceil(size.real / 2 / _SQUARE)
        for spot, heading in spots:
            points = [spot + heading * step * _SQUARE for step in range(-reach, reach + 1)]
            squares = {square for point in points for square in _squares(point, 8 + 8j)}
            if self._fits(spot, size) and self._taken.isdisjoint(squares):
                self._taken |= squares
                upright = heading if heading.real >= 0 else -heading
                self._written.append(moved(_block(lines, 0), spot, degrees=degrees(phase(upright))))
                return

    def art(self) -> str:
        halo = f'stroke="{PAPER}" stroke-width="2.8" stroke-opacity=".85" paint-order="stroke"'
        return group(f'fill="{INK}" {halo}', self._written)

    def _fits(self, centre: complex, size: complex) -> bool:
        return size.real / 2 - _OVERHANG <= centre.real <= self._size.real - size.real / 2 + _OVERHANG


def extent(lines: Lines) -> complex:
    width = max((_letters(words) * style.size * style.advance for words, style in lines), default=0)
    return complex(width, sum(style.size for _, style in lines))


def _letters(words: str) -> float:
    """A length in typical letters. Capitals are wider."""
    return len(words) + 0.3 * sum(map(str.isupper, words))


def _block(lines: Lines, centre: complex) -> str:
    top, written = centre - extent(lines).imag / 2 * 1j, []
    for words, style in lines:
        baseline = top + style.size * 0.8j
        written.append(
            f'<text {at(baseline)} font-size="{style.size}" {style.attributes}>{plain(words)}</text>'
        )
        top += style.size * 1j
    return "".join(written)


def _squares(centre: complex, size: complex) -> Squares:
    """The squares whose middles lie in a box."""
    start, end = (centre - size / 2) / _SQUARE, (centre + size / 2) / _SQUARE
    return set(product(range(round(start.real), round(end.real)), range(round(start.imag), round(end.imag))))
