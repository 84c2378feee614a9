"""Degrees of success, Subsist, Reconnoiter, Map the Area and Fortify Camp."""

import pytest

from hexmarch.engine.dice import GivenRoll
from hexmarch.systems.pf2e import hex_set
from support.hexploration import PLAIN, ask, explorers, fatigued, subsist
from support.reaches import refused
from support.table import die, of_kind

rule = pytest.mark.rule


@rule("pf2e:checks.degrees")
@pytest.mark.parametrize(
    ("given", "degree"),
    [
        ({"total": 5}, "critical_failure"),
        ({"total": 6}, "failure"),
        ({"total": 14}, "failure"),
        ({"total": 15}, "success"),
        ({"total": 20}, "success"),
        ({"total": 24}, "success"),
        ({"total": 25}, "critical_success"),
        ({"total": 14, "faces": (20,)}, "success"),
        ({"total": 25, "faces": (20,)}, "critical_success"),
        ({"total": 15, "faces": (1,)}, "failure"),
        ({"total": 1, "faces": (1,)}, "critical_failure"),
    ],
)
def test_four_degrees_against_dc_15_and_a_bare_total_is_never_natural(given, degree):
    ruling = explorers().do("fortifyCamp", rolls=[GivenRoll(purpose="FORTIFY", **given)]).rulings[0]
    assert (ruling.outcome.result, ruling.check.success) == (degree, degree.endswith("success"))


@rule("pf2e:subsist.check")
@pytest.mark.parametrize(
    ("face", "total", "degree", "eaten"),
    [(18, 25, "critical_success", 1), (8, 15, "success", 2), (7, 14, "failure", 3)],
)
def test_worked_example_4_subsist_on_a_hillside(face, total, degree, eaten):
    table = explorers("h", {"survival": 12}, {}, {}, runs=["SUPPLIES"])
    stores, ruling = table.party.person_days, subsist(table, face)
    assert (ruling.check.dc, ruling.check.total, ruling.outcome.result) == (15, total, degree)
    assert fatigued(table) == (degree == "failure")
    table.do("camp")
    assert (stores - table.party.person_days, fatigued(table)) == (eaten, False)


def test_a_critical_failure_hinders_subsist_for_a_week():
    table = explorers()
    subsist(table, 2)
    with refused("ALREADY_DONE", "foragers.0"):
        subsist(table, 20)
    table.do("downtime", days=6)
    assert subsist(table, 19).check.total == 12
    table.do("camp")
    assert subsist(table, 19).check.total == 14


@rule("pf2e:subsist.dc", "pf2e:checks.untrained")
def test_subsist_dcs_and_society_in_a_settlement():
    terrains = ("forest", "hills", "mountain", "desert", "blight")
    assert [ask("forageDc", terrain=terrain).dc for terrain in terrains] == [10, 15, 20, 30, 40]
    assert [ask("forageDc", total=total).person_days for total in (14, 15, 25)] == [0, 1, 2]
    table = explorers("C", {"society": 7, "survival": 20}, {"intelligence": 16})
    checks = [subsist(table, 10, member).check for member in ("ana", "bo")]
    assert [(check.total, check.dc) for check in checks] == [(12, 10), (8, 10)]


@rule("pf2e:day.sharing")
def test_members_share_an_activity_but_each_does_one_thing_in_it():
    table = explorers(PLAIN, {"speed": 25}, {})
    subsist(table, 10)
    assert (table.status.movement_left, table.status.allowed_actions[:2]) == (0, ("forage", "fortifyCamp"))
    with refused("NOT_ENOUGH_MOVEMENT"):
        table.do("fortifyCamp", member="ana")
    assert table.do("fortifyCamp").rulings[0].member == "bo"
    with refused("NOT_ENOUGH_MOVEMENT"):
        subsist(table, 10, "bo")


def test_the_slowest_party_takes_two_days_over_one_members_activity():
    table = explorers(PLAIN, {"speed": 10})
    assert [ruling.kind for ruling in table.do("fortifyCamp").rulings] == ["PROGRESS"]
    table.do("camp")
    assert of_kind(table.do("fortifyCamp").rulings, "FORTIFY")


@rule("pf2e:explore.fortify")
def test_a_camp_is_fortified_until_the_party_leaves():
    table = explorers(PLAIN, {"crafting": 5})
    assert "+2 to initiative" in table.do("fortifyCamp", rolls=[die("FORTIFY", 10)]).rulings[0].text
    assert table.status.fortified
    with refused("ALREADY_DONE"):
        table.do("fortifyCamp")
    table.travel((2, 1))
    assert not table.status.fortified


@rule("pf2e:explore.hidden")
@pytest.mark.parametrize(("face", "hidden"), [(11, True), (12, False)])
def test_reconnoitering_checks_for_hidden_sites(face, hidden):
    table = explorers(".?", {"perception": 8})
    turn = table.do("search", rolls=[die("SEARCH", face)])
    assert (table.status.reconnoitered, table.game.place.sites[0].hidden) == (True, hidden)
    assert any("Barrow" in ruling.text for ruling in turn.rulings) != hidden


@rule("pf2e:explore.map")
def test_a_reconnoitered_hex_can_be_mapped_which_eases_navigation_there():
    table = explorers(PLAIN, {"survival": 5}, runs=["NAVIGATION"])
    with refused("OUT_OF_ORDER", match="`search`"):
        table.do("mapArea")
    table.do("search")
    table.do("mapArea", rolls=[die("MAPPING", 10)])
    table.do("camp")
    with refused("ALREADY_DONE"):
        table.do("mapArea")
    assert table.travel((2, 1), rolls=[die("NAVIGATION", 8)]).rulings[0].check.dc == 13
    table.do("camp")
    assert table.do("navigate").rulings[0].check.dc == 15


def test_real_dice_stop_an_activity_before_any_of_it_is_spent():
    table = explorers(PLAIN, {"survival": 9}, real_dice=True)
    assert table.do("forage", foragers=["ana"]).stopped == "ROLL_NEEDED"
    assert [(roll.dc, roll.modifier) for roll in table.party.pending_action.needed] == [(15, 4)]
    assert table.status.movement_left == 2
    table.do("giveRolls", rolls=[GivenRoll(purpose="FORAGE", total=15)])
    assert (table.status.movement_left, table.member().fed_today) == (1, True)


def test_a_hex_set_holds_just_what_was_put_in_it():
    cells = [(col, row) for col in range(-15, 15) for row in range(-15, 15)]
    held = ()
    for cell in cells[::11]:
        held = hex_set.union(held, hex_set.only(cell))
    assert [cell for cell in cells if hex_set.holds(held, cell)] == cells[::11]
