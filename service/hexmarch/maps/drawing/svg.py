"""The little SVG that the picture needs. A point is the complex number x + yj, with y downwards."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from textwrap import wrap

INK = "#33291f"
PAPER = "#f6eedb"
RED = "#a8231a"

_NOT_PRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Symbol:
    """Art around the origin. One key always means the same art, so that pictures can share a page."""

    key: str
    meaning: str
    art: str
    hex_sized: bool = False


@dataclass(frozen=True)
class Pen:
    """A kind of line, as the attributes of each stroke from the lowest up."""

    meaning: str
    strokes: tuple[str, ...]

    def trace(self, data: str) -> str:
        return "".join(path(data, stroke) for stroke in self.strokes)


def plain(words: str) -> str:
    """Users' words, safe between tags. XML cannot hold most control characters, even escaped."""
    return escape(_NOT_PRINTABLE.sub(" ", words))


def folded(words: str, width: int, most_lines: int) -> list[str]:
    return wrap(words, width, max_lines=most_lines, placeholder="…")


def xy(*points: complex) -> str:
    return " ".join(f"{_number(point.real)} {_number(point.imag)}" for point in points)


def at(point: complex) -> str:
    return f'x="{_number(point.real)}" y="{_number(point.imag)}"'


def path(data: str, attributes: str) -> str:
    return f'<path d="{data}" {attributes}/>' if data else ""


def stroke(colour: str, width: float, more: str = "") -> str:
    return f'fill="none" stroke="{colour}" stroke-width="{width}" {more}'.rstrip()


def group(attributes: str, parts: Iterable[str]) -> str:
    inside = "".join(parts)
    return f"<g {attributes}>{inside}</g>" if inside else ""


def moved(art: str, to: complex, scale: float = 1, degrees: float = 0) -> str:
    turned = f" rotate({degrees:.0f})" if degrees else ""
    scaled = f" scale({scale})" if scale != 1 else ""
    return group(f'transform="translate({xy(to)}){turned}{scaled}"', [art])


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
