"""Each list gives the period in which each step is made."""

import pytest

from hexmarch.engine.gm.cartography import EditMap
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.foraging import Forage
from support.table import ANA, BO, Table, east, of_kind, sketch, way

rule = pytest.mark.rule
STRIDER = {**ANA, "wildernessStride": True}


def periods(drawing, *ways, members=(ANA,), rivers=(), **setup):
    """Walks a one-row map from west to east."""
    table = Table(sketch(drawing, ways=ways, rivers=rivers), members=members, **setup)
    return table.walk(*east(2, len(drawing.split())))


def road(first, last):
    return way("ROAD", *east(first, last))


def across(col):
    """A river from north to south through row 1."""
    return [(col, 0), (col, 1), (col, 2)]


@rule("spags:movement.rates", "spags:movement.road", "spags:movement.grassland")
def test_a_period_covers_three_easy_hexes_two_regular_or_one_difficult():
    assert periods(". . . . .", road(1, 5)) == [1, 1, 1, 2]
    assert periods(". . . .") == [1, 1, 2]
    assert periods(". f f") == [1, 2]


@rule("spags:movement.terrain")
@pytest.mark.parametrize(
    ("terrains", "expected"),
    [("farmland barren tundra", [1, 1]), ("forest woods jungle swamp hills desert blight", [1, 2])],
)
def test_each_terrain_has_its_class(terrains, expected):
    for terrain in terrains.split():
        drawn = sketch(". . .")
        drawn["hexes"] = [hex_ | {"terrain": terrain} for hex_ in drawn["hexes"]]
        assert Table(drawn).walk(*east(2, 3)) == expected


@rule("spags:movement.stride")
def test_wilderness_stride_speeds_up_all_but_roads():
    assert periods(". f f f", members=[STRIDER]) == [1, 1, 2]
    assert periods(". . . . .", members=[STRIDER]) == [1, 1, 1, 2]
    assert periods(". . . . .", road(1, 5), members=[STRIDER]) == [1, 1, 1, 2]


@rule("spags:movement.pace")
def test_the_member_without_stride_sets_the_pace():
    table = Table(". f f", members=[STRIDER, BO])
    assert table.walk(*east(2, 3)) == [1, 2]
    assert table.rulings[-1].member == "bo"
    assert "Bo, who lacks Wilderness Stride, sets the pace." in table.rulings[-1].text


@rule("spags:movement.trail", "spags:movement.path")
@pytest.mark.parametrize("kind", ["TRAIL", "PATH"])
def test_a_trail_or_path_is_regular_and_the_better_of_two_ways_counts(kind):
    assert periods(". f f f", way(kind, *east(1, 4))) == [1, 1, 2]
    assert periods(". f f f", way(kind, *east(1, 4)), road(1, 4)) == [1, 1, 1]


def test_a_step_between_two_roads_is_not_along_either():
    assert periods("f f f f", road(1, 2), road(3, 4)) == [1, 1, 2]


@rule("spags:movement.mixed", "spags:movement.harder")
def test_mixed_terrain():
    assert periods(". . . .", road(1, 2)) == [1, 1, 2]
    assert periods(". . . f .", road(1, 3)) == [1, 1, 1, 2]
    assert periods(". . . .", road(2, 4)) == [1, 1, 2]
    assert periods(". . f .") == [1, 1, 2]
    assert periods(". f . .") == [1, 2, 2]


def test_harder_ground_halts_even_where_stride_makes_the_costs_equal():
    assert periods(". . . .", road(1, 2), members=[STRIDER]) == [1, 1, 2]


def test_a_period_stays_open_between_requests_until_no_step_fits():
    table = Table(sketch(". . . .", ways=[road(1, 4)]))
    seen = []
    for cell in east(2, 4):
        table.travel(cell)
        seen.append((table.party.period, table.status.movement_left))
    assert seen == [(1, 4), (1, 2), (2, 6)]


def test_another_action_closes_the_open_period_first():
    table = Table(". . .")
    table.travel((2, 1))
    assert of_kind(table.do(Forage, foragers=["ana"]).rulings, "FORAGE")[0].period == 2
    assert table.time == (1, 3)


@rule("spags:movement.water")
def test_water_is_entered_only_along_a_way():
    assert periods(". ~ .", road(1, 3)) == [1, 1]
    with pytest.raises(Refusal, match="2,1 is water with no way over it from 1,1"):
        periods(". ~ .")


@rule("spags:movement.portage")
def test_changing_bank_takes_a_whole_period():
    assert periods(". . . .", rivers=[across(2)]) == [1, 3, 3]
    assert periods(". . . .", road(1, 4), rivers=[across(2)]) == [1, 3, 3]


def test_a_party_that_begins_a_period_at_the_river_portages_at_once():
    assert periods(". f . .", rivers=[across(2)]) == [1, 3, 3]


@rule("spags:movement.crossing", "spags:movement.settledCrossing")
def test_only_a_ford_or_bridge_makes_the_crossing_free():
    assert periods(". = . .", rivers=[across(2)]) == [1, 1, 2]
    assert periods(". v . .", rivers=[across(2)]) == [1, 3, 3]
    assert periods(". ^ . .", road(1, 4), rivers=[across(2)]) == [1, 4, 4]


def test_a_switch_frees_the_crossing_at_settlements_and_passes():
    setup = {"rivers": [across(2)], "house_rules": {"movement": {"settledCrossing": {"on": True}}}}
    assert periods(". v . .", **setup) == [1, 1, 2]
    assert periods(". ^ . .", road(1, 4), **setup) == [1, 3, 3]


@rule("spags:movement.banks")
def test_walking_beside_a_river_or_turning_back_crosses_nothing():
    column = sketch("_ .\n. .\n_ .\n_ .", rivers=[[(2, row) for row in range(6)]])
    assert Table(column, start=(1, 2)).walk((2, 2), (2, 3), (2, 4)) == [1, 1, 2]
    assert Table(column, start=(1, 2)).walk((2, 2), (1, 2)) == [1, 1]


def test_the_bank_is_remembered_along_the_river():
    both_sides = sketch("_ . _\n. . _\n_ . .", rivers=[[(2, row) for row in range(6)]])
    assert Table(both_sides, start=(1, 2)).walk((2, 2), (2, 3), (3, 3)) == [1, 1, 3]


@pytest.mark.parametrize("exit_", [(1, 2), (3, 2)])
def test_a_party_that_follows_the_river_out_of_a_ford_is_on_whichever_bank_suits(exit_):
    drawn = sketch("_ = _\n. . .", rivers=[[(2, row) for row in range(4)]])
    assert Table(drawn, start=(2, 1)).walk((2, 2), exit_) == [1, 1]


def test_a_river_source_can_be_walked_around():
    assert periods(". . .", rivers=[[(2, 1), (2, 2)]]) == [1, 1]


def test_one_portage_reaches_any_of_three_banks():
    meeting = [[(2, 1), (2, 2), (1, 3)], [(2, 2), (3, 3)]]
    for goal in [(3, 2), (2, 3)]:
        assert Table(sketch("_ _ _\n. . .\n_ . _", rivers=meeting), start=(1, 2)).walk((2, 2), goal) == [1, 3]


def test_a_portage_is_kept_when_travel_stops_before_the_next_step():
    table = Table(sketch(". . .", rivers=[across(2)]), season="WINTER")
    assert table.travel((2, 1), (3, 1)).stopped == "NIGHTFALL"
    table.do(Wait)
    assert table.walk((3, 1)) == [7]


def test_a_bridge_built_in_play_ends_the_need_to_portage():
    table = Table(sketch(". . .", rivers=[across(2)]))
    table.travel((2, 1))
    table.do(EditMap, hexes=[{"col": 2, "row": 1, "terrain": "grassland", "crossing": "BRIDGE"}])
    assert table.walk((3, 1)) == [1]


@rule("spags:movement.mountain")
def test_a_mountain_is_entered_and_left_only_along_a_way():
    with pytest.raises(Refusal, match="2,1 is a mountain with no pass from 1,1"):
        periods(". ^ .", road(2, 3))
    with pytest.raises(Refusal, match="2,1 is a mountain with no pass to 3,1"):
        periods(". ^ .", road(1, 2))
    assert periods(". ^ .", way("PATH", *east(1, 2)), road(2, 3)) == [1, 3]


@rule("spags:movement.climb")
def test_a_one_hex_pass_costs_a_period_of_climbing():
    assert periods(". . ^ . .", road(1, 5)) == [1, 1, 3, 3]


@rule("spags:movement.descent", "spags:movement.descentEnd")
def test_a_long_pass_ends_in_a_descent():
    assert periods(". . ^ ^ ^ . .", road(1, 7)) == [1, 1, 3, 4, 5, 6]
    assert periods(". . ^ ^ ^ . .", road(1, 7), members=[STRIDER]) == [1, 1, 3, 3, 4, 5]
    assert periods(". ^ ^ . .", road(1, 5), members=[STRIDER]) == [1, 3, 4, 5]


@rule("spags:movement.passStride")
def test_stride_within_a_pass_is_our_reading():
    table = Table(sketch(". ^ ^ ^", ways=[road(1, 4)]), members=[STRIDER])
    table.walk(*east(2, 4))
    cited = {each.rule: each.origin for each in table.rulings[-1].also}
    assert (cited["movement.passStride"], "movement.stride" in cited) == ("READING", False)


@rule("spags:movement.turningBack")
def test_turning_back_at_the_foot_needs_no_climb_but_from_the_ridge_is_a_descent():
    drawn = sketch(". . ^ ^ .", ways=[road(1, 5)])
    assert Table(drawn).walk((2, 1), (3, 1), (2, 1), (1, 1)) == [1, 1, 2, 2]
    assert Table(drawn).walk((2, 1), (3, 1), (4, 1), (3, 1), (2, 1), (1, 1)) == [1, 1, 3, 4, 5, 6]


@pytest.mark.parametrize("layout", ["EVEN_Q", "ODD_Q", "EVEN_R", "ODD_R"])
def test_every_layout_works_with_negative_coordinates(layout):
    cells = east(-3, 1, row=-5)
    drawn = {
        "layout": layout,
        "hexes": [{"col": col, "row": row, "terrain": "grassland"} for col, row in cells],
    }
    assert Table(drawn, start=cells[0]).walk(*cells[1:]) == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("path", "code", "field"),
    [
        ([(3, 1)], "NOT_ADJACENT", "path.0"),
        ([(1, 1)], "NOT_ADJACENT", "path.0"),
        ([(2, 1), (2, 2)], "OFF_MAP", "path.1"),
    ],
)
def test_a_broken_path_is_refused_at_its_fault(path, code, field):
    with pytest.raises(Refusal) as refused:
        Table(". . .").travel(*path)
    assert (refused.value.code, refused.value.errors[0].field) == (code, field)


@rule("spags:movement.sight", "spags:table.fog")
def test_under_fog_the_party_charts_the_hexes_beside_it():
    table = Table(". . . .", fog=True)
    assert [cell in table.game.seen for cell in east(1, 4)] == [True, True, False, False]
    table.travel((2, 1))
    assert [cell in table.game.seen for cell in east(1, 4)] == [True, True, True, False]
