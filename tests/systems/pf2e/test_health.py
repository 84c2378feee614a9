"""Food, rest, weather and temperature."""

import pytest

from support.hexploration import PLAIN, ask, explorers, fatigued
from support.reaches import refused
from support.table import die, east, of_kind

rule = pytest.mark.rule


def starving(on, **sheet):
    table = explorers(on, {"maxHitPoints": 100, **sheet}, runs=["SUPPLIES"])
    table.do("setSupplies", person_days=0)
    return table


@rule("pf2e:rations.meals")
def test_the_longest_unfed_eat_first_and_a_settlement_fills_the_stores():
    table = explorers(". .T .", {}, {}, runs=["SUPPLIES"])
    for unfed in ([0, 1], [1, 0]):
        table.do("setSupplies", person_days=1)
        table.do("camp")
        assert [member.days_unfed for member in table.party.members] == unfed
    table.travel(*east(2, 3))
    assert table.party.person_days == 28


@rule("pf2e:rations.want")
def test_hunger_fatigues_and_after_its_grace_does_harm_that_rest_cannot_heal():
    table, hit_points = starving(PLAIN, constitution=14), []
    for _ in range(5):
        table.do("camp")
        assert fatigued(table)
        hit_points.append(table.member().hit_points)
    assert hit_points == [100, 100, 100, 99, 98]
    table.do("setSupplies", person_days=1)
    table.do("camp")
    assert (table.member().hit_points, fatigued(table)) == (100, False)


@rule("pf2e:rations.water", "pf2e:health.down")
def test_thirst_comes_only_in_dry_country_and_kills_one_who_is_down():
    table, at_oasis = starving("d"), starving("do")
    for _ in range(2):
        at_oasis.do("downtime", days=1)
    assert at_oasis.member().hit_points == 99
    table.do("camp")
    table.do("camp", rolls=[die("DAMAGE", 3)] * 24)
    assert table.member().hit_points == 100 - 72 - 1
    table.do("camp", rolls=[die("DAMAGE", 3)] * 24)
    assert table.member().conditions == ("UNCONSCIOUS", "FATIGUED")
    table.do("camp")
    assert table.member().conditions == ("DEAD",)
    table.do("recordHealth", member="ana", remove=["DEAD"])
    assert table.member().able


@rule("pf2e:health.rest")
def test_rest_heals_by_level_and_constitution_and_a_sleepless_night_fatigues():
    hurt = {"maxHitPoints": 50, "hitPoints": 10}
    table = explorers(PLAIN, {**hurt, "constitution": 16}, {**hurt, "constitution": 8})
    table.do("wait")
    assert (table.member().hit_points, fatigued(table)) == (10, True)
    table.do("camp")
    assert ([member.hit_points for member in table.party.members], fatigued(table)) == ([19, 13], False)


@rule("pf2e:health.watches")
@pytest.mark.parametrize(
    ("members", "length"),
    [
        (2, "16 hours"),
        (3, "12 hours"),
        (4, "10 hours 40 minutes"),
        (5, "10 hours"),
        (6, "9 hours 36 minutes"),
    ],
)
def test_the_length_of_a_camp(members, length):
    assert explorers(PLAIN, *[{}] * members).do("camp").rulings[0].text.endswith(f"for {length}.")


def test_health_by_hand_does_no_harm_and_the_gm_records_conditions():
    table = starving("d")
    table.do("setOptions", skip=["HEALTH", "EVENTS"])
    for _ in range(4):
        table.do("wait")
    assert (table.member().hit_points, table.member().conditions, table.member().days_unfed) == (100, (), 4)
    table.do("recordHealth", member="ana", add=["FATIGUED"])
    with refused("OUT_OF_ORDER", "push"):
        table.travel((2, 1), push=True)


def test_the_gm_can_end_fatigue():
    table = explorers()
    table.do("wait")
    table.do("recordHealth", member="ana", remove=["FATIGUED"])
    assert not fatigued(table)


@rule("pf2e:weather.daily", "pf2e:weather.tables")
def test_weather_is_rolled_at_dawn_on_the_seasons_table():
    table = explorers(runs=["WEATHER"], season="WINTER")
    table.do("camp", rolls=[die("WEATHER", 20)])
    assert (table.party.weather, ask("weatherRoll", faces=[20]).weather) == ("blizzard", "heat_wave")


@rule("pf2e:temperature.bands", "pf2e:temperature.damage")
@pytest.mark.parametrize(
    ("fahrenheit", "how", "effects"),
    [
        (-80, {}, ("incredible_cold", 2, "4d6", 1)),
        (-79, {}, ("extreme_cold", 4, "1d6", 10)),
        (-79, {"winter_gear": True}, ("extreme_cold", 4, "1d6", 60)),
        (12, {}, ("severe_cold", 4, "1d6", 60)),
        (12, {"winter_gear": True}, ("severe_cold", 4, None, None)),
        (13, {}, ("mild_cold", 4, None, None)),
        (32, {"soaked": True}, ("severe_cold", 4, "1d6", 60)),
        (33, {}, ("normal", 8, None, None)),
        (94, {}, ("normal", 8, None, None)),
        (95, {}, ("mild_heat", 4, None, None)),
        (80, {"humid": True}, ("mild_heat", 4, None, None)),
        (90, {"humid": True}, ("severe_heat", 4, "1d6", 60)),
        (114, {"humid": True}, ("severe_heat", 4, "1d6", 60)),
        (115, {}, ("extreme_heat", 4, "1d6", 10)),
        (140, {}, ("incredible_heat", 2, "4d6", 1)),
    ],
)
def test_the_bands_of_temperature(fahrenheit, how, effects):
    found = ask("temperatureEffects", fahrenheit=fahrenheit, **how)
    assert (found.key, found.hours_to_fatigue, found.damage, found.every_minutes) == effects


@rule("pf2e:temperature.hours")
@pytest.mark.parametrize("weather", ["rain", "heat_wave"])
def test_the_second_of_two_activities_passes_four_hours_and_fatigues(weather):
    table = explorers(weather=weather)
    table.travel((2, 1))
    assert not fatigued(table)
    table.travel((3, 1))
    assert fatigued(table)
    table.do("camp")
    assert not fatigued(table)


@rule("pf2e:temperature.climate")
def test_a_blizzard_harms_those_without_winter_gear_each_hour_until_they_fall():
    table = explorers(PLAIN, {"travelGear": [], "maxHitPoints": 12}, {}, season="WINTER", weather="blizzard")
    assert table.status.temperature_band == "severe_cold"
    turn = table.travel(*east(2, 3), rolls=[die("DAMAGE", 2)] * 8)
    harms = [(ruling.member, len(ruling.rolls)) for ruling in of_kind(turn.rulings, "EXPOSURE")]
    assert (harms, table.member().able, table.member().alive) == ([("ana", 4), ("ana", 2)], False, True)


def test_unknown_gear_is_refused():
    with refused("UNKNOWN_KEY", "members.0.travelGear.0", "compass"):
        explorers(PLAIN, {"travelGear": ["compas"]})
