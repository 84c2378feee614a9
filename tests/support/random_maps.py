"""Small random maps with everything on them."""

from hexmarch.maps.grid import GRIDS, Layout
from support.table import FEATURES, TERRAINS, hexes, way


def random_chain(random, grid, cell, length):
    cells = [cell]
    for _ in range(length):
        cells.append(random.choice(grid.neighbours(cells[-1])))
    return cells


def random_map(random, size=6):
    """Returns the map and a hex of grassland in it."""
    grid = GRIDS[random.choice(list(Layout))]
    cells = [(col, row) for col in range(-2, size - 2) for row in range(-3, size - 3)]
    drawn = [
        {
            "col": col,
            "row": row,
            "terrain": TERRAINS[random.choice(".......ffhjsdx^^~") if (col, row) != (0, 0) else "."],
        }
        | (FEATURES[random.choice(list(FEATURES))] if random.random() < 0.15 else {})
        | {"territory": random.choice(["calm", "wild"])}
        for col, row in cells
    ]
    return {
        "layout": grid.layout,
        "hexes": drawn,
        "ways": [
            way(kind, *random_chain(random, grid, random.choice(cells), 5))
            for kind in ("ROAD", "TRAIL", "PATH")
        ],
        "rivers": [{"hexes": hexes(*random_chain(random, grid, random.choice(cells), 7))} for _ in range(2)],
        "territories": [{"key": "calm", "name": "Calm"}, {"key": "wild", "name": "Wild", "dangerLevel": 8}],
    }, (0, 0)


def wander(random, world, cell, steps, obstacle):
    """A path that can be travelled, shorter than asked for if it is walled in."""
    path = []
    for _ in range(steps):
        open_ = [
            each for each in world.grid.neighbours(cell) if each in world.places and not obstacle(cell, each)
        ]
        if open_:
            path.append(cell := random.choice(open_))
    return path
