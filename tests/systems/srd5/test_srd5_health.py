"""Food, water, weather and rest."""

import pytest

from hexmarch.refusals import Refusal
from support.fifth_edition import ANA, BO, checks, dice, dice_of, fifth, strip
from support.table import die, east, of_kind, sketch

rule = pytest.mark.rule


def provisioned(on="d d", **setup):
    return fifth(on, runs=["SUPPLIES"], **setup)


def levels_after(table, nights, **camp):
    return [table.do("camp", **camp).party.members[0].exhaustion for _ in range(nights)]


@rule("srd5:provisions.hunger", "srd5:health.longRest")
def test_a_week_without_food():
    table = provisioned(". .")
    table.do("setSupplies", person_days=0)
    assert levels_after(table, 7) == [0, 0, 0, 0, 1, 2, 3]
    table.do("setSupplies", person_days=9)
    assert levels_after(table, 2, food="HALF") == [3, 3]
    assert levels_after(table, 4) == [2, 1, 0, 0]


@rule("srd5:provisions.thirst", "srd5:provisions.hunger")
@pytest.mark.parametrize(
    ("drink", "food", "saves", "level"),
    [("HALF", "HALF", [], 0), ("QUARTER", "FULL", [], 1), ("FULL", "QUARTER", [(9, 10)], 1)],
)
def test_one_day_on_short_commons(drink, food, saves, level):
    table = provisioned()
    turn = table.do("camp", drink=drink, food=food, rolls=dice("HUNGER", 7))
    assert (checks(turn), table.member().exhaustion) == (saves, level)


@rule("srd5:provisions.water", "srd5:health.exhaustion")
def test_thirst_kills_on_the_sixth_dry_day():
    table = provisioned()
    assert levels_after(table, 9) == [0, 0, 0, 1, 2, 3, 4, 5, 6]
    assert table.member().conditions == ("DEAD",)
    table.do("recordHealth", member="ana", remove=["DEAD"])
    assert (table.member().exhaustion, table.member().conditions) == (5, ("EXHAUSTED",))
    table.do("recordHealth", member="ana", remove=["EXHAUSTED"])
    assert (table.member().exhaustion, table.member().conditions) == (0, ())


@rule("srd5:provisions.needs", "srd5:provisions.food")
@pytest.mark.parametrize(("size", "need"), [("TINY", 0.25), ("SMALL", 1), ("LARGE", 4), ("GARGANTUAN", 64)])
def test_needs_go_by_size(size, need):
    table = provisioned(members=[{**ANA, "creature_size": size}])
    assert (table.status.supplies.party_days >= 10, table.status.water_gallons) == (True, 3 * need)
    table.do("setSupplies", person_days=300)
    table.do("camp")
    assert table.status.water_gallons == 2 * need
    levels_after(table, 3)
    assert table.party.person_days == 300 - 4 * need


@rule("srd5:provisions.sharing")
def test_what_is_short_is_shared_alike():
    table = provisioned(members=[{**ANA, "water_carried": 1}, {**BO, "water_carried": 0}])
    table.do("setSupplies", person_days=1)
    table.do("camp")
    assert [each.exhaustion for each in table.party.members] == [0, 0]
    assert (table.party.person_days, table.status.water_gallons) == (0, 0)


@rule("srd5:provisions.sources")
@pytest.mark.parametrize(
    ("on", "gallons"),
    [
        ("d d d", 0),
        ("d . d", 3),
        ("d do d", 3),
        ("d dv d", 3),
        (sketch("d d d\nd d d", rivers=[[(2, 1), (2, 2)]]), 3),
    ],
)
def test_skins_are_filled_in_passing(on, gallons):
    table = provisioned(on, members=[{**ANA, "water_carried": 0}])
    table.travel((2, 1), (3, 1))
    assert table.status.water_gallons == gallons


def test_a_settlement_feeds_the_party_and_stocks_it():
    table = provisioned("v")
    table.do("setSupplies", person_days=0)
    table.do("camp")
    assert (table.party.person_days, table.member().days_unfed) == (10, 0)


@rule("srd5:health.longRest", "srd5:health.night", "srd5:health.down")
def test_only_a_camp_is_a_long_rest_and_it_needs_a_hit_point():
    table = fifth(members=[{**ANA, "hit_points": 1, "exhaustion": 2}, {**BO, "hit_points": 0}])
    drained = [{"ability": "STRENGTH", "points": 3}]
    table.do("changeMember", member="ana", changes={"ability_damage": drained, "spells_ready": False})

    def after(action):
        table.do(action)
        ana, bo = table.party.members
        return ana.hit_points, ana.exhaustion, bool(ana.ability_damage), ana.spells_ready, bo.hit_points

    assert after("wait") == (1, 2, True, False, 0)
    assert after("camp") == (8, 1, False, True, 1)


@rule("srd5:environment.cold", "srd5:environment.shelter")
@pytest.mark.parametrize(
    ("sheet", "marching", "camping"),
    [
        ({"equipment": []}, ["1d20"] * 2, ["1d20"] * 8),
        ({"equipment": ["blanket"]}, ["1d20"] * 2, ["2d20kh1"] * 8),
        ({"equipment": ["bedroll"]}, ["1d20"] * 2, []),
        ({"equipment": ["campfire"]}, ["1d20"] * 2, []),
        ({"equipment": ["winter_clothes"]}, [], []),
        ({"equipment": [], "resists_cold": True}, [], []),
    ],
)
def test_extreme_cold_calls_for_a_save_each_hour(sheet, marching, camping):
    table = fifth(members=[{**ANA, "constitutionSave": 9, **sheet}])
    table.do("setWeather", weather="extreme_cold")
    turn = table.travel((2, 1))
    assert (dice_of(turn, "SAVE"), dice_of(table.do("camp"), "SAVE")) == (marching, camping)
    assert {dc for _, dc in checks(turn)} <= {10}


@rule("srd5:environment.heat")
@pytest.mark.parametrize(
    ("sheet", "rolled"),
    [
        ({}, "1d20"),
        ({"armoured": True}, "2d20kl1"),
        ({"resists_fire": True}, None),
        ({"water_carried": 1}, None),
    ],
)
def test_extreme_heat_without_water_grows_worse_by_the_hour(sheet, rolled):
    table = provisioned(strip("d"), members=[{**ANA, "water_carried": 0, **sheet}])
    table.do("setWeather", weather="extreme_heat")
    turn = table.travel(*east(2, 3), rolls=dice("HEAT", 10, 10, 10, 10))
    assert checks(turn) == ([(12, 5), (12, 6), (12, 7), (12, 8)] if rolled else [])
    assert set(dice_of(turn, "SAVE")) <= {rolled}


@rule("srd5:weather.daily", "srd5:weather.tables")
@pytest.mark.parametrize(("season", "weather"), [("SUMMER", "extreme_heat"), ("WINTER", "extreme_cold")])
def test_dawn_rolls_on_the_seasons_table(season, weather):
    table = fifth(runs=["WEATHER"], season=season)
    table.do("camp", rolls=[die("WEATHER", 100)])
    assert table.party.weather == weather


@rule("srd5:forage.harvest", "srd5:terrain.table")
@pytest.mark.parametrize(
    ("symbol", "face", "pounds"), [("f", 9, 0), ("f", 10, 2), ("f", 20, 4), ("d", 19, 0), ("d", 20, 2)]
)
def test_foraging_finds_more_the_better_the_check(symbol, face, pounds):
    table = fifth(strip(symbol), members=[{**ANA, "water_carried": 0}])
    table.do("forage", foragers=["ana"], rolls=dice("FORAGE", face))
    assert table.party.person_days == 10 + pounds
    assert table.status.water_gallons == (pounds if symbol == "d" else 0)


@rule("srd5:forage.allowed", "srd5:travel.pace")
@pytest.mark.parametrize(("pace", "rolled", "total"), [("slow", "2d20kh1", 17), ("fast", "2d20kl1", 4)])
def test_the_days_pace_bears_on_foraging(pace, rolled, total):
    table = fifth(real_dice=True)
    table.travel((2, 1), pace=pace)
    assert [roll.dice for roll in table.do("forage", foragers=["ana"]).needed_rolls] == [rolled]
    assert checks(table.do("giveRolls", rolls=[die("FORAGE", 4, 17)]), "FORAGE") == [(total, 15)]
    with pytest.raises(Refusal, match="has foraged today"):
        table.do("camp", foragers=["ana"])
    with pytest.raises(Refusal, match="travel is over"):
        table.travel((3, 1))


def test_extra_hours_leave_no_time_to_forage():
    table = fifth(strip("."))
    table.travel(*east(2, 6), extra_hours=1)
    assert "forage" not in table.status.allowed_actions
    with pytest.raises(Refusal, match="extra hours"):
        table.do("forage", foragers=["ana"])


def test_downtime_rests_the_party():
    table = provisioned(". .", members=[{**ANA, "exhaustion": 5}])
    turn = table.do("downtime", days=3)
    assert (table.time, table.member().exhaustion, table.party.person_days) == ((4, 1), 2, 7)
    assert of_kind(turn.rulings, "DOWNTIME")
