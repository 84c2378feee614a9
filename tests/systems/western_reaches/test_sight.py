"""What the party sees."""

import pytest

from hexmarch.engine.gm.overrides import SetClock
from hexmarch.maps.grid import GRIDS, Layout
from support.reaches import reaches
from support.table import sketch


def in_sight(table):
    return set(table.game.system.sight(table.game))


@pytest.mark.rule("western_reaches:sight.radius")
@pytest.mark.parametrize(
    ("ground", "weather", "period", "radius"),
    [
        (".", "fair", 1, 1),
        (".", "fair", 2, 0),
        (".", "stormy", 1, 0),
        (".", "stormy", 2, 0),
        (".", "excellent", 1, 2),
        ("h", "fair", 1, 2),
        ("^", "fair", 1, 4),
        ("^", "stormy", 2, 2),
        ("^", "excellent", 1, 5),
    ],
)
def test_sight_adds_up_its_modifiers_and_reaches_off_the_map(ground, weather, period, radius):
    table = reaches(ground, weather=weather)
    table.do(SetClock, period=period)
    assert in_sight(table) == set(table.game.world.grid.within((1, 1), radius))


@pytest.mark.rule("western_reaches:sight.blocking")
@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("side", range(6))
def test_a_mountain_hides_what_is_behind_it_and_two_hide_the_hex_between(layout, side):
    grid, centre = GRIDS[layout], (3, 3)

    def hidden(*mountains):
        on = sketch(". . . . .\n" * 5, layout=layout)
        for hex_ in on["hexes"]:
            hex_["terrain"] = "mountain" if (hex_["col"], hex_["row"]) in mountains else "hills"
        return set(grid.within(centre, 2)) - in_sight(reaches(on, start=centre))

    beside = (side + 1) % 6
    first, second = grid.neighbour(centre, side), grid.neighbour(centre, beside)
    assert hidden(first) == {grid.neighbour(first, side)}
    behind = {grid.neighbour(first, side), grid.neighbour(first, beside), grid.neighbour(second, beside)}
    assert hidden(first, second) == behind


@pytest.mark.rule("western_reaches:sight.update")
def test_fog_is_on_and_every_step_of_a_path_adds_to_what_is_seen():
    table = reaches(". h . . . . .")
    assert table.game.options.fog
    table.travel((2, 1), (3, 1))
    grid = table.game.world.grid
    assert set(table.game.seen) == set(grid.within((2, 1), 2))
    assert [ruling.outcome.total for ruling in table.rulings if ruling.kind == "SIGHT"] == [1, 2, 1]
