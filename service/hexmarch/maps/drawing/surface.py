"""Where each hex lies in the picture, and what has been drawn there."""

from collections.abc import Iterator
from zlib import crc32

from hexmarch.maps.drawing.svg import Pen, Symbol, at, xy
from hexmarch.maps.grid import SIDES, Cell
from hexmarch.maps.world import World

# A hex is 80 by 70, within 1% of regular, so that every centre and corner is a whole number.
_FLAT = (-20 - 35j, 20 - 35j, 40 + 0j, 20 + 35j, -20 + 35j, -40 + 0j)
_POINTY = (-35 - 20j, -40j, 35 - 20j, 35 + 20j, 40j, -35 + 20j)


class Surface:
    def __init__(self, world: World, *, fog: bool, fog_around: Cell | None = None) -> None:
        self.world, self.grid, self.places = world, world.grid, world.places
        self.corners = _FLAT if self.grid.flat_topped else _POINTY
        self.middles = [(self.corners[side] + self.corners[side - 5]) / 2 for side in SIDES]
        self.outline = f"M{xy(*self.corners)}Z"

        inner = (*self.places, fog_around) if fog_around else self.places
        around = (cell for each in inner for cell in (each, *self.grid.neighbours(each))) if fog else ()
        self.fog = sorted({cell for cell in around if cell not in self.places})
        points = {cell: self._point(cell) for cell in (*self.places, *self.fog)}
        across = [point.real for point in points.values()] or [0]
        down = [point.imag for point in points.values()] or [0]
        # Browsers lose precision far from the origin, so the picture starts there whatever its numbers.
        origin = complex(min(across) - 40, min(down) - 40)
        self.centres = {cell: point - origin for cell, point in points.items()}
        self.size = complex(max(across) + 40, max(down) + 40) - origin

        self.symbols: dict[str, Symbol] = {}
        self.pens: list[Pen] = []

    def use(self, symbol: Symbol, point: complex = 0, attributes: str = "", title: str = "") -> str:
        self.symbols[symbol.key] = symbol
        start = f'<use href="#hx-{symbol.key}" {at(point)} {attributes}'.rstrip()
        return f"{start}><title>{title}</title></use>" if title else f"{start}/>"

    def trace(self, pen: Pen, data: str) -> str:
        if data:
            self.pens.append(pen)
        return pen.trace(data)

    def edge(self, cell: Cell, side: int, reach: float = 1) -> str:
        """Path data for one side of a hex, drawn in towards the centre by a `reach` under 1."""
        centre = self.centres[cell]
        return f"M{xy(centre + self.corners[side] * reach, centre + self.corners[side - 5] * reach)}"

    def sides(self, cell: Cell) -> Iterator[tuple[int, Cell]]:
        return enumerate(self.grid.neighbours(cell))

    def _point(self, cell: Cell) -> complex:
        q, r = self.grid.axial(cell)
        return 2 * (q * self.middles[2] + r * self.middles[3])


def whim(*seeds: int) -> float:
    """A number from -1 to 1 that looks random, and is the same in every picture of the same place."""
    return crc32(repr(seeds).encode()) * 2654435761 % 2**32 / 2**31 - 1
