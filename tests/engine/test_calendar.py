"""Dates, seasons and moons."""

from datetime import date, timedelta
from random import Random

import pytest

from hexmarch.engine.calendar import CalendarDate
from hexmarch.engine.gm.coming_weather import coming_weather
from hexmarch.engine.time.new_calendar import NewCalendar
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.table import Table, build, die, of_kind

in_each = pytest.mark.parametrize("ruleset", SYSTEMS)
SHORT_YEAR = {
    "months": [
        {"name": "Blaze", "days": 3, "season": "SUMMER"},
        {"name": "Rime", "days": 40, "season": "WINTER"},
    ],
    "moons": [{"name": "Pale", "cycleDays": 8, "fullOnDay": 2}],
}


def calendar(**fields):
    return build(NewCalendar, **fields).built()


def test_the_gregorian_preset_agrees_with_the_standard_library():
    random, start = Random(1), date(1896, 2, 27)
    ours = calendar(preset="GREGORIAN", start={"year": 1896, "month": 2, "day": 27})
    for day in [*range(1, 1600), *(random.randrange(-600_000, 2_000_000) for _ in range(500))]:
        true, told = start + timedelta(day - 1), ours.date_of(day)
        assert told.text == f"{true:%A}, {true.day} {true:%B}, year {true.year}"
        assert ours.day_of(CalendarDate(year=true.year, month=true.month, day=true.day)) == day


@pytest.mark.parametrize(("month", "day", "phase"), [(4, 8, "NEW"), (9, 18, "FULL")])
def test_the_gregorian_moon_fits_the_eclipses_of_2024(month, day, phase):
    ours = calendar(preset="GREGORIAN", start={"year": 2024, "month": month, "day": day})
    assert ours.date_of(1).moons[0].phase == phase


def test_the_plain_year_has_four_seasons_of_ninety_days_and_a_full_moon_on_each_fifteenth():
    plain = calendar(preset="PLAIN_360", start={"day": 11})
    seasons = [plain.season_of(day) for day in (80, 81, 171, 261, 350, 351)]
    assert seasons == ["SPRING", "SUMMER", "FALL", "WINTER", "WINTER", "SPRING"]
    assert {(plain.date_of(day).day, plain.date_of(day).moons[0].phase) for day in range(5, 999, 30)} == {
        (15, "FULL")
    }


def test_a_month_can_belong_to_leap_years_alone():
    months = [*SHORT_YEAR["months"], {"name": "Meet", "days": 0, "leapDays": 1, "season": "WINTER"}]
    ours = calendar(months=months, leap_years={"every": 2}, weekdays=["A", "B"], start_weekday="B")
    assert [ours.date_of(day).text for day in (44, 87, 88)] == [
        "A, 1 Blaze, year 2",
        "B, 1 Meet, year 2",
        "A, 1 Blaze, year 3",
    ]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"months": None}, "months"),
        ({"start": {"month": 3}}, "start.month"),
        ({"start": {"day": 4}}, "start.day"),
        ({"startWeekday": "Monday"}, "startWeekday"),
        ({"leapYears": {"every": 4, "exceptEvery": 6}}, "leapYears.exceptEvery"),
        ({"leapYears": {"every": 4, "butEvery": 8}}, "leapYears.butEvery"),
        ({"months": [{"name": "A", "days": 1, "leapDays": 1, "season": "FALL"}]}, "leapYears"),
        ({"months": [{"name": "A", "days": 0, "season": "FALL"}]}, "months.0.days"),
    ],
)
def test_a_calendar_that_cannot_work_is_refused_by_its_field(change, field):
    with pytest.raises(Refusal) as refused:
        calendar(**SHORT_YEAR | change)
    assert refused.value.errors[0].field == f"calendar.{field}"


@in_each
@pytest.mark.rule("spags:table.calendar")
def test_the_season_turns_at_dawn_and_the_coming_weather_knows_it(ruleset):
    table = Table(".", ruleset=ruleset, runs=["WEATHER"], calendar=SHORT_YEAR)
    foretold, lived = [(each.season, each.weather) for each in coming_weather(table.game, 5)], []
    for _ in range(5):
        table.do("wait")
        lived.append((table.game.season, table.party.weather))
    assert lived == foretold
    assert [season for season, _ in lived] == ["SUMMER"] * 2 + ["WINTER"] * 3
    assert [(each.day, each.text) for each in of_kind(table.rulings, "SEASON")] == [
        (4, "Winter begins: it is 1 Rime, year 1.")
    ]


@in_each
def test_a_calendar_can_be_set_later_and_taken_away(ruleset):
    table = Table(".", ruleset=ruleset, season="SPRING")
    table.do("setClock", day=130)
    assert (table.game.season, table.game.date) == ("SPRING", None)
    request = {"calendar": {"preset": "GREGORIAN"}, "today": {"year": 2024, "month": 2, "day": 29}}
    table.do("setCalendar", **request)
    assert (table.game.season, table.game.date.text) == ("WINTER", "Thursday, 29 February, year 2024")
    assert not table.do("setCalendar", **request).rulings
    assert not table.do("setCalendar", calendar=table.game.options.calendar).rulings
    with pytest.raises(Refusal, match="calendar decides"):
        table.do("setSeason", season="FALL")
    table.do("setCalendar", remove=True)
    table.do("wait")
    assert (table.game.season, table.game.date) == ("WINTER", None)


@pytest.mark.rule("spags:forage.moonlight")
@pytest.mark.parametrize(
    ("ground", "day", "weather", "night"),
    [(".", 2, "clear", 10), (".", 3, "clear", 15), (".", 2, "cloudy", 15), ("f", 2, "clear", 15)],
)
def test_a_full_moon_under_an_open_sky_is_light_to_forage_by(ground, day, weather, night):
    table = Table(ground, calendar=SHORT_YEAR)
    table.do("setClock", day=day, period=6)
    table.do("setWeather", weather=weather)
    (ruling,) = of_kind(table.do("forage", foragers=["ana"]).rulings, "FORAGE")
    assert ruling.check.dc_modifiers[-1].value == night


def test_the_gm_may_give_a_weather_die_that_only_tomorrows_season_has():
    longer_table = {"weather": {"tables": {"seasons": {"WINTER": {"blizzard": 24}}}}}
    table = Table(".", runs=["WEATHER"], calendar=SHORT_YEAR, house_rules=longer_table)
    table.do("setClock", day=3)
    table.do("wait", rolls=[die("WEATHER", 120)])
    assert table.party.weather == "blizzard"
