"""Territories: their borders, tinted by danger, and their names."""

from collections import defaultdict
from collections.abc import Iterator

from hexmarch.maps.drawing.lettering import Lettering, Style
from hexmarch.maps.drawing.sheet import Sheet
from hexmarch.maps.drawing.svg import Pen, folded, group, path, stroke
from hexmarch.maps.grid import Cell
from hexmarch.maps.shapes import Territory

_TINTS = ("#2f6b35", "#556b1c", "#556b1c", "#8f6400", "#8f6400", "#a8480f", "#a8480f", *["#9c1626"] * 4)
_BORDER = Pen("border", (stroke("#5c2e2a", 1.3, 'stroke-dasharray="6 3 1 3" stroke-dashoffset="3"'),))
_MOST_SPOTS_TRIED = 60


def held_cells(sheet: Sheet) -> list[tuple[Territory, list[Cell]]]:
    """The territories in the picture, from the safest, each with its cells."""
    cells = defaultdict(list)
    for cell, place in sheet.places.items():
        cells[place.territory].append(cell)
    shown = [(territory, cells[key]) for key, territory in sheet.world.territories.items() if key in cells]
    return sorted(shown, key=lambda entry: entry[0].danger_level)


def tint(territory: Territory) -> str:
    return _TINTS[territory.danger_level]


def borders(sheet: Sheet) -> Iterator[str]:
    """A border is drawn only between two hexes that are shown, since the land beyond may be anyone's."""
    line: dict[frozenset[Cell], str] = {}
    for territory, cells in held_cells(sheet):
        band = []
        for cell in cells:
            for side, beyond in sheet.sides(cell):
                other = sheet.places.get(beyond)
                if (
                    other
                    and other.territory != territory.key
                    and (other.territory or other.terrain != "water")
                ):
                    band.append(sheet.edge(cell, side, 0.93))
                    line[frozenset((cell, beyond))] = sheet.edge(cell, side)
        yield group(
            'opacity=".3"', [path("".join(band), stroke(tint(territory), 5, 'stroke-linecap="round"'))]
        )
    yield sheet.trace(_BORDER, "".join(line.values()))


def name_territories(sheet: Sheet, lettering: Lettering) -> None:
    for territory, cells in held_cells(sheet):
        paint = f'fill="{tint(territory)}" font-weight="bold"'
        size = 16 if len(cells) > 12 else 11
        name = Style(size, f'{paint} letter-spacing="{size / 8}"', 0.68)
        lines = [(line, name) for line in folded(territory.name.upper(), 13, 3)]
        lines.append((f"danger {territory.danger_level}", Style(size - 3, f'{paint} font-style="italic"')))
        middle = sum(sheet.centres[cell] for cell in cells) / len(cells)
        ranked = sorted(
            cells, key=lambda cell: abs(sheet.centres[cell] - middle) + 60 * _clutter(sheet, cell)
        )
        lettering.write(lines, (sheet.centres[cell] + 5j for cell in ranked[:_MOST_SPOTS_TRIED]))


def _clutter(sheet: Sheet, cell: Cell) -> float:
    """How much a name here would cover lines, or spill out of its territory."""
    key, world = sheet.places[cell].territory, sheet.world
    around = sheet.grid.neighbours(cell)
    foreign = sum(other not in sheet.places or sheet.places[other].territory != key for other in around)
    lined = [world.has_way(other) or bool(world.river_sides(other)) for other in (cell, *around)]
    return foreign + 3 * lined[0] + sum(lined) / 2
