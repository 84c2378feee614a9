"""Pace, terrain and the hours of a day."""

import pytest

from hexmarch.engine.party import Role
from hexmarch.refusals import Code, Refusal
from support.fifth_edition import ANA, BO, checks, dice, fifth, miles, strip
from support.table import east, hexes, of_kind, sketch, way

rule = pytest.mark.rule


def along(kind, symbol):
    return sketch(strip(symbol), ways=[way(kind, *east(1, 20))])


@rule("srd5:travel.pace", "srd5:travel.hex", "srd5:travel.day", "srd5:travel.usualPace")
@pytest.mark.parametrize(("pace", "distance"), [("fast", 30), ("normal", 24), ("slow", 18), (None, 24)])
def test_a_day_covers_the_tables_miles(pace, distance):
    table = fifth(strip("."))
    turn = table.travel(*east(2, 12), pace=pace)
    assert (miles(turn), turn.stopped, table.status.movement_left) == (distance, "OUT_OF_MOVEMENT", 0)
    with pytest.raises(Refusal) as refused:
        table.travel(*turn.path)
    assert refused.value.code is Code.NOT_ENOUGH_MOVEMENT


@rule("srd5:terrain.table", "srd5:terrain.keys", "srd5:travel.road")
@pytest.mark.parametrize(
    ("on", "pace", "distance"),
    [
        (strip("^"), "slow", 18),
        (along("ROAD", "^"), "normal", 24),
        (along("ROAD", "f"), "fast", 30),
        (along("ROAD", "."), "fast", 30),
        (along("TRAIL", "^"), "slow", 18),
        (strip("j"), "normal", 24),
        (strip("s"), "slow", 18),
    ],
)
def test_the_terrain_caps_the_pace_and_a_road_lifts_the_cap(on, pace, distance):
    turn = fifth(on).travel(*east(2, 12), pace="fast")
    first = of_kind(turn.rulings, "MOVE")[0].text
    assert miles(turn) == distance
    assert f"at a {pace} pace" in first
    assert ("allows no faster" in first) == (pace != "fast")
    assert "disadvantage on Perception, Survival and Stealth" in turn.rulings[0].text


@rule("srd5:travel.slowed", "srd5:travel.burdens", "srd5:health.exhaustion")
@pytest.mark.parametrize(
    ("changes", "distance", "cited"),
    [
        ({"speed_lost": 15}, 18, "travel.slowed"),
        ({"exhaustion": 3}, 18, "travel.slowed"),
        ({"speed": 60, "speed_lost": 30}, 18, "travel.slowed"),
        ({"speed": 15}, 18, "travel.burdens"),
        ({"hit_points": 0}, 18, "travel.burdens"),
        ({"exhaustion": 2}, 30, "travel.day"),
    ],
)
def test_one_member_at_half_speed_holds_everyone_to_slow(changes, distance, cited):
    table = fifth(strip("."), members=[ANA, BO])
    table.do("changeMember", member="bo", changes=changes)
    turn = table.travel(*east(2, 12), pace="fast")
    assert miles(turn) == distance
    assert cited in [each.rule for each in of_kind(turn.rulings, "MOVE")[0].also]


@rule("srd5:terrain.skis")
@pytest.mark.parametrize(("gear", "distance"), [(["skis"], 30), ([], 24)])
def test_the_arctic_is_fast_only_if_all_have_skis(gear, distance):
    snow = {"hexes": [{**each, "terrain": "tundra"} for each in hexes(*east(1, 12))]}
    table = fifth(snow, members=[{**ANA, "equipment": ["skis"]}, {**BO, "equipment": gear}])
    assert miles(table.travel(*east(2, 12), pace="fast")) == distance


@rule("srd5:terrain.altitude")
@pytest.mark.parametrize(("acclimatised", "distance"), [(True, 24), (False, 12)])
def test_an_hour_at_altitude_uses_two(acclimatised, distance):
    high = {"terrain": {"altitude": {"terrains": ["hills"]}}}
    table = fifth(strip("h"), members=[{**ANA, "acclimatised": acclimatised}], house_rules=high)
    assert miles(table.travel(*east(2, 12))) == distance


@rule("srd5:terrain.water")
def test_water_is_crossed_on_foot_only_by_a_way():
    with pytest.raises(Refusal, match="needs a vessel"):
        fifth(". ~").travel((2, 1))
    assert miles(fifth(along("TRAIL", "~")).travel((2, 1))) == 6


@rule("srd5:travel.headway")
def test_hours_short_of_a_hex_count_the_next_day():
    """At 18 miles a day, three hexes of 24 miles take four days."""
    table, path, arrivals = fifth(strip("^"), house_rules={"travel": {"hex": {"miles": 24}}}), east(2, 4), []
    while path:
        turn = table.travel(*path)
        path, arrivals = turn.path, arrivals + [each.day for each in of_kind(turn.rulings, "MOVE")]
        left = table.status.movement_left
        table.do("camp")
    assert (arrivals, left) == ([2, 3, 4], 0)


def test_headway_is_distance_and_is_lost_by_turning():
    def hours_for(cell):
        table = fifth(". . . . s . .")
        table.travel(*east(2, 6))  # 2 h, 2 h, 2 h, and 2 h of the swamp's 2 h 40.
        table.do("camp")
        table.travel(cell)
        return table.status.hours_travelled

    assert (hours_for((5, 1)), hours_for((3, 1))) == (0.67, 2)


def test_a_pace_holds_until_dawn():
    table = fifth(strip("."))
    table.travel((2, 1), pace="fast")
    assert miles(table.travel(*east(3, 12))) == 24
    table.do("camp")
    assert miles(table.travel(*east(7, 14))) == 24


@rule("srd5:travel.extended", "srd5:health.exhaustion", "srd5:travel.longestDay")
def test_eleven_hours_of_travel():
    table = fifth(strip("."))
    first = table.travel(*east(2, 12), extra_hours=3, rolls=dice("EXTENDED_TRAVEL", 9, 9))
    assert (checks(first), first.stopped, table.member().exhaustion) == ([(11, 11), (11, 12)], "EVENT", 1)
    second = table.travel(*first.path, extra_hours=3, rolls=dice("EXTENDED_TRAVEL", 12))
    assert (checks(second), table.member().exhaustion, table.status.hours_travelled) == ([(12, 13)], 2, 11)
    third = table.travel(*second.path, extra_hours=4, rolls=dice("EXTENDED_TRAVEL", 16))
    assert checks(third) == [(16 + 2 - 4, 14)]
    with pytest.raises(Refusal, match="room for 8 extra hours"):
        table.travel(*third.path, extra_hours=9)


def test_real_dice_stop_for_each_save_and_keep_the_hexes_so_far():
    table = fifth(strip("."), real_dice=True)
    turn = table.travel(*east(2, 12), extra_hours=1)
    assert (miles(turn), [roll.purpose for roll in turn.needed_rolls]) == (24, ["EXTENDED_TRAVEL"])
    assert checks(table.do("giveRolls", rolls=dice("EXTENDED_TRAVEL", 8))) == [(10, 11)]


@rule("srd5:travel.sight")
def test_under_fog_the_party_sees_one_hex_and_finds_water_for_itself():
    table = fifth(". . ~ .", fog=True)
    assert [cell in table.game.seen for cell in east(1, 3)] == [True, True, False]
    assert table.travel((2, 1), (3, 1), role=Role.PLAYER).stopped == "BLOCKED"


def test_hours_in_a_dungeon_come_out_of_the_day():
    table = fifth(strip("."))
    table.do("spendHours", hours=4)
    assert miles(table.travel(*east(2, 12))) == 12
    table.do("spendHours", hours=16)
    assert table.time == (2, 1)
