"""Each expected chance is worked out by hand from the rules."""

import pickle
from math import sqrt

import pytest

from hexmarch.engine.campaign import Game
from hexmarch.engine.gm.options import SetOptions
from hexmarch.engine.gm.overrides import SetSupplies
from hexmarch.planning.corridor import MARGIN, corridor_along
from hexmarch.planning.forecast import chance, plan_trial, play_trial, summary
from hexmarch.planning.questions import MakeForecast
from hexmarch.planning.routes import fastest_path
from hexmarch.planning.work import finish
from hexmarch.refusals import Code
from hexmarch.systems.registry import SYSTEMS
from support.random_games import any_table, earliest
from support.reaches import HARSH, reaches, refused
from support.table import ANA, EVERYTHING, Table, build, die, east, hexes, sketch, way

FIELD = "\n".join([". " * 9] * 9)


def forecast(table, goal=None, **options):
    question = build(MakeForecast, to=goal and hexes(goal)[0], **options)
    route, trial = finish(plan_trial(table.game, question))
    return summary(route, trial, play_trial(pickle.loads(pickle.dumps(trial))))


def assert_near(found, expected, runs=400):
    assert abs(found.estimate - expected) <= 3.5 * sqrt(expected * (1 - expected) / runs)


def by_day(found, day):
    return [each for each in found.arrivals if each.day <= day][-1].by_then


def test_with_no_dice_every_run_keeps_to_the_itinerary():
    found = forecast(Table(". " + "f " * 7), (8, 1), runs=20)
    assert [(each.day, each.period, each.chance.estimate) for each in found.arrivals] == [(2, 3, 1)]
    assert found.median_arrival == found.route.arrival
    assert (
        found.getting_lost.estimate
        == found.meeting_something.estimate
        == found.running_out_of_food.estimate
        == 0
    )


def test_survival_6_misses_dc_15_on_8_faces_in_20():
    found = forecast(Table(FIELD, start=(4, 5), runs=["NAVIGATION"]), (6, 5))
    assert_near(found.getting_lost, 8 / 20)
    assert_near(by_day(found, 1), 12 / 20)
    assert found.arriving.estimate > 0.95


def test_a_party_on_a_road_is_never_lost():
    road = sketch(". " * 20, ways=[way("ROAD", *east(1, 20))])
    assert forecast(Table(road, runs=["NAVIGATION"]), (20, 1), runs=50).getting_lost.estimate == 0


def test_a_party_that_is_lost_already_waits_for_its_bearings():
    table = Table(FIELD, start=(4, 5), runs=["NAVIGATION"])
    table.travel((5, 5), rolls=[die("NAVIGATION", 1)])
    found = forecast(table, (6, 5))
    assert (found.getting_lost.estimate, found.arrivals[0].day) == (1, 2)
    assert_near(by_day(found, 2), 0.6)
    assert_near(by_day(found, 3), 1 - 0.4**2)


def test_each_period_in_the_wild_may_bring_a_meeting():
    weights = dict.fromkeys(["MONSTER", "ENEMY", "AUTHORITY", "MISHAP", "DISEASE", "HAZARD", "DISCOVERY"], 0)
    events = {"chance": {"percentByDanger": [10] * 11}, "kinds": {"weights": weights}}
    table = Table(". f f f f f", runs=["EVENTS"], house_rules={"events": events})
    assert_near(forecast(table, (6, 1)).meeting_something, 1 - 0.9**7)  # five periods of travel, two of night


@pytest.mark.parametrize(
    ("goal", "push", "expected"),
    [((5, 1), False, 1 - (5 / 6) ** 2), ((7, 1), True, 1 - (4 / 6) ** 2), ((6, 1), False, 1 - (5 / 6) ** 5)],
)
def test_the_reaches_check_twice_on_the_road_and_twice_at_night(goal, push, expected):
    assert_near(forecast(reaches(runs=["EVENTS"]), goal, push=push).meeting_something, expected)


def test_a_storm_tomorrow_costs_a_day():
    found = forecast(reaches(weather="fair", runs=["WEATHER"]), (9, 1))
    assert [each.day for each in found.arrivals] == [2, 3]
    assert_near(found.arrivals[1].chance, 1 / 6)


def test_empty_stores_leave_one_night_to_a_dc_12_forage():
    table = reaches(runs=["SUPPLIES"])
    table.do(SetSupplies, person_days=0)
    assert_near(forecast(table, (6, 1)).running_out_of_food, 11 / 20)
    assert forecast(table, (6, 1), forage_below_days=0, runs=20).running_out_of_food.estimate == 1


def test_one_ration_is_less_than_a_days_food_in_a_harsh_climate():
    table = reaches(HARSH, runs=["SUPPLIES"])
    table.do(SetSupplies, person_days=1)
    assert_near(forecast(table, (6, 1)).running_out_of_food, 17 / 20)


def test_foraging_in_spags_costs_the_days_first_period():
    table = Table(". f f f", runs=["SUPPLIES"])
    table.do(SetSupplies, person_days=0)
    assert [(each.day, each.period) for each in forecast(table, (4, 1), runs=20).arrivals] == [(1, 4)]


def test_a_hungry_dawn_counts_though_a_town_is_reached_that_morning():
    table = Table(". f f f f f f T", runs=["SUPPLIES"])
    table.do(SetSupplies, person_days=0)
    assert (
        forecast(table, (8, 1), by_night=True, forage_below_days=0, runs=5).running_out_of_food.estimate == 1
    )


def test_a_run_gives_up_after_its_days():
    found = forecast(Table(". " + "f " * 7), (8, 1), days=1, runs=5)
    assert (found.arrivals, found.median_arrival, found.arriving.estimate) == ((), None, 0)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_any_journey_can_be_played_with_every_rule_running(ruleset, seed):
    table, orders = any_table(ruleset, seed, size=9)
    goal = list(earliest(table.game, **orders))[-1]
    table.do(SetOptions, skip=[])
    found = forecast(table, goal, runs=25, by_night=ruleset == "spags" and seed % 2 == 0, **orders)
    assert sum(each.chance.estimate for each in found.arrivals) == pytest.approx(found.arriving.estimate)
    assert found.arriving.estimate > 0.5


def test_a_party_that_strays_in_the_reaches_makes_its_way_back():
    table = reaches(
        FIELD, start=(3, 5), runs=["NAVIGATION"], house_rules={"navigation": {"check": {"on": True}}}
    )
    found, dc = forecast(table, (5, 5), runs=100, days=60), table.game.rules.navigation.dc.dc
    assert_near(found.getting_lost, 1 - (1 - (dc - 1) / 20 * 5 / 6) ** 2, runs=100)
    assert found.arriving.estimate == 1


def test_the_dice_come_from_the_callers_seed_and_not_the_games():
    one, other = (Table(FIELD, runs=set(EVERYTHING) - {"WEATHER"}, seed=seed) for seed in "ab")
    assert forecast(one, (7, 7), runs=30) == forecast(other, (7, 7), runs=30)
    assert forecast(one, (7, 7), runs=30) != forecast(one, (7, 7), runs=30, seed="again")


def test_runs_times_days_is_bounded_and_more_tightly_for_a_big_party():
    with refused(Code.INVALID_CHOICE, "runs", "may be 20,000"):
        forecast(Table(". ."), (2, 1), runs=201, days=100)
    with refused(Code.INVALID_CHOICE, "runs", "may be 10,000"):
        forecast(Table(". .", members=[ANA | {"id": str(n)} for n in range(12)]), (2, 1), runs=101, days=100)


@pytest.mark.parametrize(
    ("path", "code"),
    [([(2, 1), (4, 1)], Code.NOT_ADJACENT), ([(2, 1), (2, 2)], Code.OFF_MAP), (east(2, 3), Code.IMPASSABLE)],
)
def test_a_path_that_cannot_be_travelled_is_refused(path, code):
    with refused(code, "path.1"):
        forecast(Table(". . ~ ."), path=hexes(*path))


def test_the_interval_is_wilsons():
    assert chance(20, 100).to_plain() == {
        "estimate": 0.2,
        "standardError": 0.04,
        "low": 0.1334,
        "high": 0.2888,
    }
    assert (chance(0, 100).low, chance(0, 100).high) == (0, 0.037)


@pytest.mark.parametrize("seed", range(5))
def test_a_corridor_holds_what_lies_near_the_path_and_no_more(seed):
    world = any_table("spags", seed, size=30)[0].game.world
    near = finish(corridor_along(world, [(10, 10), (10, 11)]))
    assert set(near.places) == {
        *world.grid.within((10, 10), MARGIN),
        *world.grid.within((10, 11), MARGIN),
    } & set(world.places)
    for cell in near.places:
        for read in ("ways_from", "has_way", "river_sides", "territory_at"):
            assert getattr(near, read)(cell) == getattr(world, read)(cell)


def test_a_corridor_keeps_the_passes_that_share_a_mountain_apart():
    """The roads cross on the mountain at 2,2, so there is no way from one to the other."""
    roads = [way("ROAD", *east(1, 3, row=2)), way("ROAD", (2, 1), (2, 2), (2, 3))]
    game = Table(sketch("_ ^ _\n. ^ .\n_ ^ _", ways=roads), start=(1, 2)).game
    corridor = finish(corridor_along(game.world, [(1, 2)]))
    detour = Game(game.campaign.replace(world=pickle.loads(pickle.dumps(corridor))))
    assert fastest_path(detour, (3, 2)) == ((2, 2), (3, 2))
    with refused(Code.NO_ROUTE, "to"):
        fastest_path(detour, (2, 3))
