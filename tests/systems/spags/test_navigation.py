import pytest

from hexmarch.engine.gm.overrides import SetWeather
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.navigation import Navigate
from support.table import ANA, BO, Table, die, east, of_kind, sketch, way

rule = pytest.mark.rule
PLAIN = ". . . . .\n" * 9
PASS, FAIL = die("NAVIGATION", 9), die("NAVIGATION", 8)
LEFT, RIGHT = die("VEER", 1), die("VEER", 2)


def navigating(drawn=PLAIN, **setup):
    return Table(drawn, runs=["NAVIGATION"], **{"start": (3, 9), **setup})


def north(*rows):
    return [(3, row) for row in rows]


@rule("spags:navigation.check")
def test_one_survival_check_at_dc_15_holds_for_the_day():
    table = navigating()
    (roll,) = of_kind(table.travel(*north(8), rolls=[PASS]).rulings, "NAVIGATION")
    assert (roll.check.total, roll.check.dc, roll.check.success) == (15, 15, True)
    assert not of_kind(table.travel(*north(7, 6, 5)).rulings, "NAVIGATION")
    table.do(Wait)
    assert of_kind(table.travel(*north(4), rolls=[PASS]).rulings, "NAVIGATION")


def test_travel_that_runs_past_dawn_rolls_again():
    table = navigating("f " * 9, start=(1, 1), members=[{**ANA, "survival": 30}])
    table.walk(*east(2, 9))
    assert [(roll.day, roll.period) for roll in of_kind(table.rulings, "NAVIGATION")] == [(1, 1), (2, 1)]


@rule("spags:navigation.landmarks")
@pytest.mark.parametrize(
    "drawn",
    [
        "v . .",
        "o . .",
        *(sketch(". . .", ways=[way(kind, (0, 1), (1, 1))]) for kind in ("ROAD", "TRAIL")),
        sketch(". . .", ways=[way("PATH", (0, 1), (1, 1)), way("ROAD", (1, 1))]),
    ],
)
def test_a_day_that_begins_at_a_landmark_needs_no_roll(drawn):
    table = navigating(drawn, start=(1, 1))
    table.travel((2, 1))
    table.do(Navigate)
    table.travel((3, 1))
    assert not any(ruling.check for ruling in table.rulings)


@pytest.mark.parametrize("switch", [None, {"navigation": {"landmarks": {"path": True}}}])
@pytest.mark.parametrize("ahead", [False, True])
def test_a_path_spares_the_roll_only_by_a_switch(switch, ahead):
    table = navigating(sketch(". .", ways=[way("PATH", *east(1, 2))]), start=(1, 1), house_rules=switch)
    turn = table.do(Navigate, rolls=[PASS]) if ahead else table.travel((2, 1), rolls=[PASS])
    assert any(ruling.check for ruling in turn.rulings) is (switch is None)


def test_a_lost_party_is_found_on_entering_a_path():
    table = navigating(sketch(". .\n. .\n. .", ways=[way("PATH", (2, 2), (3, 2))]), start=(1, 3))
    assert table.travel((1, 2), rolls=[FAIL, RIGHT]).stopped == "FOUND"


def test_the_named_navigator_rolls_or_else_the_best():
    def who(setup, **asked):
        return navigating(members=[BO, ANA], **setup).do(Navigate, **asked).rulings[0].member

    assert (who({}), who({"navigator": "bo"}), who({}, navigator="bo")) == ("ana", "bo", "bo")


def test_navigating_ahead_is_the_days_one_roll():
    table = navigating()
    table.do(Navigate, rolls=[PASS])
    assert table.time == (1, 1)
    assert not of_kind(table.travel(*north(8)).rulings, "NAVIGATION")
    with pytest.raises(Refusal, match="has been made"):
        table.do(Navigate)


@rule("spags:navigation.conditions")
@pytest.mark.parametrize(
    ("weather", "wait", "dc"),
    [("cloudy", 1, 17), ("fog", 1, 19), ("lightning_storm", 1, 19), ("clear", 4, 19), ("cloudy", 4, 21)],
)
def test_weather_and_night_raise_the_dc(weather, wait, dc):
    table = navigating()
    table.do(SetWeather, weather=weather)
    table.do(Wait, periods=wait)
    assert table.do(Navigate).rulings[0].check.dc == dc


@rule("spags:navigation.lost")
@pytest.mark.parametrize(("veer", "truly"), [(LEFT, (1, 8)), (RIGHT, (5, 8))])
def test_a_lost_party_veers_and_stops_when_the_period_ends(veer, truly):
    table = navigating()
    turn = table.travel(*north(8, 7, 6), rolls=[FAIL, veer])
    assert (turn.stopped, turn.path, table.time) == ("LOST", ((3, 6),), (1, 2))
    assert (table.party.reckoned, table.party.position) == ((3, 7), truly)
    assert [move.hex.cell for move in of_kind(turn.rulings, "MOVE")] == north(8, 7)


def test_an_impossible_veered_step_wastes_the_period_and_moves_nobody():
    table = navigating(". .\n. .", start=(1, 2))
    turn = table.travel((1, 1), rolls=[FAIL, LEFT])
    assert (table.party.position, table.party.reckoned, table.time, turn.path) == (
        (1, 2),
        (1, 2),
        (1, 2),
        ((1, 1),),
    )


def test_costs_and_foraging_use_the_true_hex():
    table = navigating(". j\n. .", start=(1, 2))
    table.travel((1, 1), rolls=[FAIL, RIGHT])
    assert table.time == (1, 2)
    (found,) = of_kind(table.do(Forage, foragers=["ana"]).rulings, "FORAGE")
    assert (found.check.dc, found.hex.cell) == (5, (1, 1))


@rule("spags:navigation.found")
def test_a_landmark_ends_being_lost_and_drops_the_path():
    table = navigating(". .\n. v\n. .", start=(1, 3))
    turn = table.travel((1, 2), (1, 1), rolls=[FAIL, RIGHT])
    assert (turn.stopped, turn.path, table.party.position, table.party.reckoned) == (
        "FOUND",
        (),
        (2, 2),
        None,
    )


def test_a_later_days_roll_ends_being_lost_and_a_failure_keeps_the_veer():
    table = navigating()
    table.travel(*north(8), rolls=[FAIL, RIGHT])
    table.do(Wait)
    assert list(table.travel(*north(7), rolls=[FAIL, LEFT]).given.unused.values()) == [LEFT]
    table.do(Wait)
    turn = table.travel(*north(6), rolls=[PASS])
    assert (turn.stopped, turn.path, table.party.believed_position) == ("FOUND", (), (5, 8))


def test_a_lost_party_charts_nothing():
    table = navigating(fog=True)
    before = table.game.seen
    table.travel(*north(8, 7), rolls=[FAIL, LEFT])
    assert table.game.seen is before
