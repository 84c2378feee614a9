from collections import Counter

import pytest

from hexmarch.engine.dawn import RollWeather
from hexmarch.engine.gm.overrides import SetSeason, SetWeather
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.foraging import Forage
from support.table import Table, die, east, of_kind

rule = pytest.mark.rule


@rule("spags:clock.day", "spags:clock.numbering", "spags:clock.wait")
def test_a_day_has_six_periods_and_waiting_goes_on_to_dawn():
    table = Table(". .")
    table.do(Wait, periods=7)
    assert table.time == (2, 2)
    table.do(Wait)
    assert table.time == (3, 1)


def test_waiting_for_dawn_in_an_open_last_period_stops_at_that_dawn():
    table = Table(". .")
    table.do(Wait, periods=5)
    table.travel((2, 1))
    table.do(Wait)
    assert table.time == (2, 1)


@rule("spags:clock.daylight")
@pytest.mark.parametrize(("season", "light"), [("SUMMER", 4), ("SPRING", 3), ("FALL", 3), ("WINTER", 2)])
def test_the_season_sets_the_daylight(season, light):
    table, nights = Table("."), []
    table.do(SetSeason, season=season)
    for _ in range(6):
        nights.append(table.status.night)
        table.do(Wait, periods=1)
    assert nights == [False] * light + [True] * (6 - light)


@rule("spags:clock.nightfall")
def test_travel_stops_once_a_day_at_nightfall():
    table = Table("f " * 12, season="WINTER")
    first = table.travel(*east(2, 12))
    assert (first.stopped, table.time, len(first.path)) == ("NIGHTFALL", (1, 3), 9)
    second = table.travel(*first.path)
    assert (second.stopped, table.time, len(second.path)) == ("NIGHTFALL", (2, 3), 3)


def test_a_party_that_has_waited_for_dark_sets_out_at_once():
    table = Table(". .", season="WINTER")
    table.do(Wait, periods=2)
    assert table.travel((2, 1)).stopped == "ARRIVED"


def test_travel_does_not_stop_for_a_night_that_the_gm_has_put_off():
    table = Table("f f f f", season="WINTER")
    table.travel((2, 1), (3, 1))
    table.do(SetSeason, season="SUMMER")
    assert table.travel((4, 1)).stopped == "ARRIVED"


@rule("spags:weather.daily")
def test_weather_is_rolled_at_each_dawn_and_real_dice_can_decide_it():
    table = Table(".", runs=["WEATHER"], rolls=[die("WEATHER", 1)])
    assert table.party.weather == "clear"
    turn = table.do(Wait, rolls=[die("WEATHER", 100)])
    assert [(ruling.day, ruling.period) for ruling in of_kind(turn.rulings, "WEATHER")] == [(2, 1)]
    assert table.party.weather == "drought"


def test_weather_run_by_hand_stays_as_the_gm_sets_it():
    table = Table(".")
    assert table.party.weather == "clear"
    table.do(SetWeather, weather="snow")
    table.do(Wait, periods=12)
    assert table.party.weather == "snow"
    with pytest.raises(Refusal, match="Did you mean 'lightning_storm'"):
        table.do(SetWeather, weather="Lightning Storm")


@rule("spags:weather.tables")
@pytest.mark.parametrize("season", ["SPRING", "SUMMER", "FALL", "WINTER"])
def test_weather_comes_as_often_as_its_table_says(season):
    table, days = Table(".", season=season), 4000
    seen = Counter(table.do(RollWeather).party.weather for _ in range(days))
    weights = table.game.rules.weather.tables.seasons[season]
    assert sum(weights.values()) == 100
    assert set(seen) == set(weights)
    for weather, weight in weights.items():
        assert seen[weather] / days == pytest.approx(weight / 100, abs=4 * (weight / 100 / days) ** 0.5)
    assert 60 <= weights["clear"] + weights["cloudy"] <= 75


def test_later_weather_does_not_depend_on_who_foraged():
    idle, busy = (Table(".", runs=["WEATHER"]) for _ in range(2))
    for _ in range(10):
        busy.do(Forage, foragers=["ana"])
        for table in (idle, busy):
            table.do(Wait)
    assert of_kind(idle.rulings, "WEATHER") == of_kind(busy.rulings, "WEATHER")
    assert len({ruling.rolls[0].faces for ruling in of_kind(idle.rulings, "WEATHER")}) > 5
