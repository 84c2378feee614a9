"""Finding the way, searching, Encounters, and going by mount or vessel."""

import pytest

from hexmarch.engine.lookups import look_up
from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_encounter
from hexmarch.refusals import Refusal
from hexmarch.systems.srd5.transport import HarnessLoad
from support.fifth_edition import ANA, checks, dice, dice_of, fifth, miles, strip
from support.table import die, east, of_kind, sketch, way

rule = pytest.mark.rule
FOREST = "f f f f f\n" * 5


def navigating(on=FOREST, **setup):
    return fifth(on, runs=["NAVIGATION"], start=(3, 3), **setup)


@rule("srd5:navigation.check", "srd5:navigation.conditions", "srd5:navigation.map")
@pytest.mark.parametrize(
    ("symbol", "weather", "gear", "check"),
    [("f", "clear", [], (15, 15)), (".", "fog", [], (15, 10)), ("h", "clear", ["map"], (20, 10))],
)
def test_one_roll_a_day_against_the_terrains_dc(symbol, weather, gear, check):
    table = navigating(FOREST.replace("f", symbol), members=[{**ANA, "equipment": gear}])
    table.do("setWeather", weather=weather)
    assert checks(table.travel((4, 3), rolls=dice("NAVIGATION", 15)), "NAVIGATION") == [check]
    assert not checks(table.travel((5, 3)), "NAVIGATION")


@rule("srd5:navigation.landmarks")
@pytest.mark.parametrize(("kind", "rolls"), [("ROAD", 0), ("TRAIL", 0), ("PATH", 1)])
def test_a_road_or_trail_spares_the_roll(kind, rolls):
    table = navigating(sketch(FOREST, ways=[way(kind, (3, 3), (4, 3))]))
    assert len(checks(table.travel((4, 3)), "NAVIGATION")) == rolls


@rule("srd5:navigation.quickening")
def test_a_roll_made_at_a_slow_pace_does_not_serve_a_fast_one():
    table = navigating(FOREST.replace("f", "."), members=[{**ANA, "survival": 9}])
    paces = [("slow", 4), ("fast", 5), ("normal", 4)]
    rolled = [dice_of(table.travel((col, 3), pace=pace), "NAVIGATION") for pace, col in paces]
    assert rolled == [["2d20kh1"], ["2d20kl1"], []]


@rule("srd5:navigation.lost", "srd5:navigation.found")
def test_a_lost_party_veers_until_a_later_roll_succeeds():
    table = navigating()
    turn = table.travel((3, 2), (3, 1), rolls=[die("NAVIGATION", 14), die("VEER", 2)])
    assert (turn.stopped, table.party.reckoned, table.party.position) == ("LOST", (3, 2), (4, 2))
    assert not [each for each in turn.rulings if not each.secret and "4,2" in each.text.replace(" ", "")]
    table.do("camp")
    table.do("navigate", rolls=dice("NAVIGATION", 15))
    assert (table.party.lost, table.party.believed_position) == (None, (4, 2))


def test_a_veer_into_water_wastes_two_hours():
    table = navigating("f f f f\nf f f ~\nf f f f")
    turn = table.travel((3, 2), rolls=[die("NAVIGATION", 1), die("VEER", 2)])
    assert (turn.stopped, table.party.position, table.status.movement_left) == ("BLOCKED", (3, 3), 6)


@rule("srd5:search.check", "srd5:environment.downpour")
@pytest.mark.parametrize(
    ("weather", "faces", "found"), [("clear", [20], True), ("heavy_rain", [20, 19], False)]
)
def test_a_search_takes_two_hours(weather, faces, found):
    table = fifth("s?")
    table.do("setWeather", weather=weather)
    table.do("search", rolls=[die("SEARCH", *faces)])
    assert (table.game.place.sites[0].hidden, table.status.movement_left) == (not found, 6)


@rule("srd5:encounters.checks", "srd5:encounters.safe")
@pytest.mark.parametrize(("symbol", "count"), [(".", 3), ("T", 0)])
def test_a_full_day_has_two_checks_and_the_night_one(symbol, count):
    table = fifth(strip(symbol), runs=["EVENTS"])
    table.travel(*east(2, 5), rolls=dice("EVENT", 2, 2))
    table.do("camp", rolls=dice("EVENT", 2))
    assert (len(of_kind(table.rulings, "EVENT_CHECK")), table.time) == (count, (2, 1))


@rule("srd5:encounters.table", "srd5:encounters.surprise", "srd5:terrain.table")
@pytest.mark.parametrize(
    ("pace", "stealth", "surprised"),
    [("normal", 7, False), ("normal", 8, True), ("fast", 3, True), ("slow", 12, False)],
)
def test_pace_decides_who_sees_whom_first(pace, stealth, surprised):
    table = fifth(runs=["EVENTS"])
    rolls = [die("EVENT", 1), die("EVENT_ENTRY", 1), die("STEALTH", stealth), die("DISTANCE", *[3] * 6)]
    assert table.travel((2, 1), (3, 1), pace=pace, rolls=rolls).stopped == "ENCOUNTER"
    met = table.party.pending_event
    assert (met.name, met.surprised, met.feet_away) == ("Wolves on the scent", surprised, 180)
    assert known_encounter(met, Role.PLAYER).feet_away is None


def test_a_camp_that_an_encounter_breaks_is_taken_up_with_no_second_meal():
    table = fifth(runs=["EVENTS", "SUPPLIES"])
    table.do("camp", rolls=dice("EVENT", 1))
    assert (table.time, table.status.camped) == ((1, 2), True)
    table.do("resolveEvent", damage=[{"member": "ana", "lethal": 3}])
    table.do("camp")
    assert (table.time, table.party.person_days, table.member().hit_points) == ((2, 1), 9, 8)


def with_assets(on, *kinds, crew=0, **setup):
    table = fifth(on, **setup)
    for kind, count in [*((kind, 1) for kind in kinds), *([("hireling", crew)] if crew else [])]:
        table.do("setAsset", id=kind, kind=kind, count=count)
    return table


@rule("srd5:transport.vessels", "srd5:table.assets")
def test_a_keelboat_goes_32_miles_down_a_river_and_none_up_it():
    river = sketch(strip("f", 40), rivers=[east(1, 40)])
    table = with_assets(river, "keelboat", house_rules={"travel": {"hex": {"miles": 1}}})
    assert len(of_kind(table.travel(*east(2, 40)).rulings, "MOVE")) == 32
    table.do("camp")
    table.travel((32, 1))
    assert not table.party.assets


@rule("srd5:transport.shifts", "srd5:transport.headwind")
@pytest.mark.parametrize(("weather", "distance"), [("strong_wind", 24), ("clear", 48)])
def test_a_sailing_ship_runs_all_day_and_night(weather, distance):
    table = with_assets(strip("~"), "sailing_ship", crew=20)
    table.do("setWeather", weather=weather)
    first = table.travel(*east(2, 20), extra_hours=10)
    assert "travel" in table.status.allowed_actions
    second = table.travel(*first.path, extra_hours=16)
    assert (miles(first) + miles(second), checks(first) + checks(second)) == (distance, [])


def test_rowing_past_the_eighth_hour_calls_for_saves():
    turn = with_assets(strip("~"), "rowboat").travel(*east(2, 9), extra_hours=1)
    assert (miles(turn), len(checks(turn))) == (12, 1)


@rule("srd5:transport.gallop", "srd5:transport.breathers")
def test_riding_is_no_faster_but_for_a_gallop():
    with pytest.raises(Refusal, match="needs a mount"):
        fifth().travel((2, 1), gallop=True)
    assert miles(with_assets(strip("."), "riding_horse").travel(*east(2, 12))) == 24
    table = with_assets(strip("."), "riding_horse")
    for col in (2, 3):
        table.travel((col, 1), gallop=True)
    assert table.status.hours_travelled == 2
    with pytest.raises(Refusal, match="gallop no more"):
        table.travel((4, 1), gallop=True)


@rule("srd5:transport.harness")
def test_two_draft_horses_draw_5000_pounds_in_a_wagon():
    game, question = fifth().game, HarnessLoad(animals=("draft_horse",) * 2, vehicle="wagon")
    assert look_up(game.system, game.rules, question, "").pounds == 5_000


def test_a_pace_is_set_only_once_the_party_walks():
    table = with_assets(sketch("f f f", rivers=[east(1, 2)]), "keelboat")
    assert not of_kind(table.travel((2, 1), pace="slow").rulings, "PACE")
    assert table.status.pace is None
    assert "slow pace" in of_kind(table.travel((3, 1), pace="slow").rulings, "PACE")[0].text
