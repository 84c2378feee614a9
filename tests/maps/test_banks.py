from itertools import product

import pytest
from hypothesis import given

from hexmarch.maps.banks import ANY_BANK, bank_after, touches
from hexmarch.maps.grid import GRIDS, SIDES, opposite
from maps.plane import cells, corner, layouts, quick, same, sides


def bits(*numbers):
    return sum(1 << number for number in set(numbers))


def bank_of(start, river_sides):
    """Walks round the hex both ways from a corner, as far as the first river."""
    corners = {start}
    for turn in (1, -1):
        here = start
        for _ in SIDES:
            if not river_sides >> (here if turn == 1 else (here - 1) % 6) & 1:
                here = (here + turn) % 6
                corners.add(here)
    return bits(*corners)


@quick
@given(layouts, cells, sides)
def test_a_party_reaches_the_bank_that_holds_the_corner_that_it_left_by(layout, cell, side):
    following = GRIDS[layout].neighbour(cell, side)
    for here in (side, (side + 1) % 6):
        [there] = [n for n in SIDES if same(corner(layout, following, n), corner(layout, cell, here))]
        for rivers in range(64):
            assert bank_after(bits(here), side, rivers) == bank_of(there, rivers)


@pytest.mark.parametrize(("rivers", "banks"), [((), 1), ((0,), 1), ((0, 3), 2), ((0, 1), 2), ((0, 2, 4), 3)])
def test_a_hex_has_one_bank_for_each_river_edge(rivers, banks):
    assert len({bank_after(bits(side), side, bits(*rivers)) for side in SIDES}) == banks


def test_following_a_river_from_either_bank_keeps_both_open():
    for side in SIDES:
        assert bank_after(ANY_BANK, side, bits(side, opposite(side))) == ANY_BANK


def test_a_corner_touches_the_two_sides_that_meet_at_it():
    for number, side in product(SIDES, SIDES):
        assert touches(bits(number), side) == (side in (number, (number - 1) % 6))
