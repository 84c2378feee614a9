"""Territories: their borders, tinted by danger, and their names."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest

from hexmarch.maps.drawing.lettering import Emblem, Lettering, Style
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.drawing.svg import Pen, folded, group, moved, path, stroke
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import Territory

_TINTS = ("#2f6b35", "#556b1c", "#556b1c", "#8f6400", "#8f6400", "#a8480f", "#a8480f", *["#9c1626"] * 4)
_BORDER = Pen("border", (stroke("#5c2e2a", 1.3, 'stroke-dasharray="6 3 1 3" stroke-dashoffset="3"'),))
_MOST_SPOTS_TRIED = 60
_SKULL = (
    "M-3 1a3.3 3.3 0 1 1 6 0l-1.2.8v1.7h-3.6v-1.7zM-2.2-.6a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0"
    "M.4-.6a.9.9 0 1 0 1.8 0a.9.9 0 1 0-1.8 0"
)
_SKULL_WIDTH = 7.5


def held_cells(surface: Surface) -> list[tuple[Territory, list[Cell]]]:
    """The territories in the picture, from the safest, each with its cells."""
    cells = defaultdict(list)
    for cell, place in surface.places.items():
        cells[place.territory].append(cell)
    shown = [(territory, cells[key]) for key, territory in surface.world.territories.items() if key in cells]
    return sorted(shown, key=lambda entry: entry[0].danger_level)


def tint(territory: Territory) -> str:
    return _TINTS[territory.danger_level]


def skulls(territory: Territory) -> str:
    """One for each level of danger, in a row that begins at the origin."""
    skull = path(_SKULL, 'fill-rule="evenodd"')
    row = [moved(skull, _SKULL_WIDTH * (index + 0.5)) for index in range(territory.danger_level)]
    return group(f'fill="{tint(territory)}"', row)


def borders(surface: Surface) -> Iterator[str]:
    """A border is drawn only between two hexes that are shown, since the land beyond may be anyone's."""
    line: dict[frozenset[Cell], str] = {}
    for territory, cells in held_cells(surface):
        band = []
        for cell in cells:
            for side, beyond in surface.sides(cell):
                other = surface.places.get(beyond)
                if (
                    other
                    and other.territory != territory.key
                    and (other.territory or other.terrain != "water")
                ):
                    band.append(surface.edge(cell, side, 0.93))
                    line[frozenset((cell, beyond))] = surface.edge(cell, side)
        yield group(
            'opacity=".3"', [path("".join(band), stroke(tint(territory), 5, 'stroke-linecap="round"'))]
        )
    yield surface.trace(_BORDER, "".join(line.values()))


def name_territories(surface: Surface, lettering: Lettering) -> None:
    for territory, cells in held_cells(surface):
        paint = f'fill="{tint(territory)}" font-weight="bold"'
        size = 16 if len(cells) > 12 else 11
        name = Style(size, f'{paint} letter-spacing="{size / 8}"', 0.68)
        lines = [(line, name) for line in folded(territory.name.upper(), 13, 3)]
        spots = (surface.centres[cell] + 5j for cell in _best_spots(surface, cells))
        scale = size / 10
        room = complex(territory.danger_level, min(1, territory.danger_level)) * _SKULL_WIDTH * scale
        lettering.write(
            lines, spots, emblem=Emblem(moved(skulls(territory), (room.imag * 1j) / 2, scale), room)
        )


def _best_spots(surface: Surface, cells: list[Cell]) -> list[Cell]:
    """Those near the middle, and clear of clutter."""
    middle = sum(surface.centres[cell] for cell in cells) / len(cells)
    distances = {cell: abs(surface.centres[cell] - middle) for cell in cells}

    @cache
    def badness(cell: Cell) -> float:
        return distances[cell] + 60 * _clutter(surface, cell)

    # Clutter is slow to judge, and a cell further off than this is worse than enough others without any.
    furthest = max(map(badness, nsmallest(_MOST_SPOTS_TRIED, cells, distances.__getitem__)))
    return nsmallest(_MOST_SPOTS_TRIED, [cell for cell in cells if distances[cell] <= furthest], badness)


def _clutter(surface: Surface, cell: Cell) -> float:
    """How much a name here would cover lines, or spill out of its territory."""
    key, world = surface.places[cell].territory, surface.world
    around = surface.grid.neighbours(cell)
    foreign = sum(other not in surface.places or surface.places[other].territory != key for other in around)
    lined = [world.has_way(other) or bool(world.river_sides(other)) for other in (cell, *around)]
    return foreign + 3 * lined[0] + sum(lined) / 2
