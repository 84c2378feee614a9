import pytest

from hexmarch.engine.gm.overrides import SetClock, SetSupplies
from hexmarch.systems.spags.clock import Wait
from support.table import ANA, BO, Table, of_kind

rule = pytest.mark.rule


def at_an_oasis(stores, drawn="o ."):
    """It offers 2 days, which is 4 person-days. Full supply is 8."""
    table = Table(drawn, runs=["SUPPLIES"], members=[{**ANA, "level": 9}, {**BO, "level": 9}])
    table.do(SetSupplies, person_days=stores)
    return table


@rule("spags:supplies.oasis")
def test_a_party_eats_from_the_oasis_first_and_takes_what_is_left():
    table = at_an_oasis(3)
    table.do(Wait)
    assert table.party.person_days == 3
    table.travel((2, 1))
    assert table.party.person_days == 3 + 2


def test_the_stores_feed_the_party_once_the_offer_is_used_up():
    table = at_an_oasis(3)
    table.do(Wait, periods=18)
    assert table.party.person_days == 1


def test_stepping_on_and_off_takes_the_offer_only_once():
    table = at_an_oasis(0)
    table.walk((2, 1), (1, 1), (2, 1), (1, 1), (2, 1))
    assert table.party.person_days == 4


def test_what_full_stores_cannot_take_stays_on_offer():
    table = at_an_oasis(7)
    table.walk((2, 1), (1, 1))
    assert table.party.person_days == 8
    table.do(SetSupplies, person_days=0)
    table.walk((2, 1))
    assert table.party.person_days == 3


def test_each_oasis_has_its_own_offer():
    table = at_an_oasis(0, "o o .")
    table.walk((2, 1), (3, 1))
    assert table.party.person_days == 8


@rule("spags:supplies.oasisRenewal")
@pytest.mark.parametrize(("day", "stores"), [(7, 4), (8, 8)])
def test_the_offer_is_renewed_seven_days_after_it_is_first_drawn_on(day, stores):
    table = at_an_oasis(0)
    table.walk((2, 1), (1, 1))
    table.do(SetClock, day=day)
    table.walk((2, 1))
    assert table.party.person_days == stores


def test_nobody_thirsts_at_an_oasis_though_they_may_starve():
    table = at_an_oasis(0)
    table.do(Wait, periods=36)
    assert not of_kind(table.rulings, "THIRST")
    assert of_kind(table.rulings, "HUNGER")


def test_thirst_counts_from_when_the_party_left_the_water():
    table = at_an_oasis(0)
    table.do(Wait, periods=24)
    table.travel((2, 1))
    table.do(Wait, periods=8)
    assert [(each.day, each.period, each.check.dc) for each in of_kind(table.rulings, "THIRST")] == [
        (6, 3, 10)
    ] * 2


@pytest.mark.parametrize("drawn", [".", "v", "o"])
def test_dawn_does_not_say_that_the_dead_have_eaten(drawn):
    table = Table(drawn, runs=["SUPPLIES"], members=[{**ANA, "hitPoints": -10}])
    (meal,) = of_kind(table.do(Wait).rulings, "SUPPLIES")
    assert meal.text == "Nobody is left alive to eat."
