from hypothesis import given
from hypothesis import strategies as st

from hexmarch.maps.grid import GRIDS, SIDES, opposite
from maps.plane import cells, centre, layouts, quick, same, sides, towards


@quick
@given(layouts, cells)
def test_neighbours_lie_clockwise_one_hex_away(layout, cell):
    grid = GRIDS[layout]
    for side, neighbour in zip(SIDES, grid.neighbours(cell), strict=True):
        assert same(centre(layout, neighbour) - centre(layout, cell), towards(layout, side))
        assert grid.neighbour(cell, side) == neighbour


@quick
@given(layouts, cells, sides)
def test_the_opposite_side_leads_back(layout, cell, side):
    grid = GRIDS[layout]
    assert grid.neighbour(grid.neighbour(cell, side), opposite(side)) == cell


@quick
@given(layouts, cells)
def test_axial_coordinates_convert_back(layout, cell):
    grid = GRIDS[layout]
    assert grid.cell(grid.axial(cell)) == cell


@quick
@given(layouts, cells)
def test_only_a_touching_hex_has_a_side(layout, cell):
    grid = GRIDS[layout]
    by_neighbour = dict(zip(grid.neighbours(cell), SIDES, strict=True))
    for other in grid.within(cell, 3):
        assert grid.side_towards(cell, other) == by_neighbour.get(other)


@quick
@given(layouts, cells, st.integers(0, 5))
def test_distance_and_radius_count_the_fewest_steps(layout, cell, radius):
    grid, steps = GRIDS[layout], {cell: 0}
    for step in range(1, radius + 1):
        steps = {other: step for near in steps for other in grid.neighbours(near)} | steps
    assert sorted(grid.within(cell, radius)) == sorted(steps)
    assert all(grid.distance(cell, other) == grid.distance(other, cell) == steps[other] for other in steps)
