"""Fifth edition and Pathfinder 2e, where they meet boats, parties, hours aside and the GM's records."""

import pytest

from hexmarch.engine.campaign import Game
from hexmarch.engine.parties.forming import split
from hexmarch.engine.parties.merging import merge
from hexmarch.engine.turn import Turn
from support.fifth_edition import ANA, BO, fifth, miles, strip
from support.hexploration import PLAIN, explorers, fatigued, subsist
from support.reaches import refused
from support.table import Table, die, east, of_kind, sketch

TIRELESS = {**ANA, "constitutionSave": 50}


def give(table, kind, count=1):
    table.do("setAsset", id=kind, kind=kind, count=count)


def split_off(table, member):
    """Gives the new party's number."""
    turn = Turn(table.game)
    number = split(turn, [member], None, None).party_number
    table.game = turn.game
    return number


def play_as(table, number):
    table.game = Game(table.game.campaign, number)


def join(table, number):
    merge(turn := Turn(table.game), number)
    table.game = turn.game


@pytest.mark.parametrize(("ruleset", "boat"), [("srd5", "keelboat"), ("pf2e", "rowboat")])
def test_a_party_afloat_cannot_lose_its_river(ruleset, boat):
    river = sketch("\n".join(["f f f f"] * 3), rivers=[east(1, 4, row=2)])
    table = Table(river, ruleset=ruleset, members=[BO], start=(1, 2), runs=["NAVIGATION"])
    give(table, boat)
    table.travel((2, 2), rolls=[die("NAVIGATION", 1)])
    assert (table.party.position, table.party.lost, len(table.party.assets)) == ((2, 2), None, 1)
    assert of_kind(table.travel((2, 3)).rulings, "NAVIGATION")


@pytest.mark.parametrize("speed", [10, 25, 30, 60])
@pytest.mark.parametrize(("push", "hexes"), [(False, 3), (True, 4)])
def test_a_forced_march_adds_one_travel_to_a_ships_three_whoever_is_aboard(speed, push, hexes):
    table = explorers(". " + "~ " * 12, {"speed": speed})
    give(table, "ship")
    give(table, "hireling", 10)
    assert len(of_kind(table.travel(*east(2, 12), push=push).rulings, "MOVE")) == hexes


@pytest.mark.parametrize("finder_leaves", [False, True])
def test_a_spare_meal_goes_with_its_finder_and_is_neither_doubled_nor_lost(finder_leaves):
    table = explorers(PLAIN, {"survival": 20}, {}, {}, runs=["SUPPLIES"])
    subsist(table, 15)
    table.do("setSupplies", person_days=0)
    other = split_off(table, "ana" if finder_leaves else "cy")
    apart = table.game
    play_as(table, 1 if finder_leaves else other)
    table.do("camp")
    assert all(member.days_unfed for member in table.party.members)
    table.game = apart
    join(table, other)
    table.do("camp")
    assert sum(member.days_unfed for member in table.party.members) == 1


def test_whoever_joins_a_forced_march_counts_the_day_only_if_they_go_on_with_it():
    table = explorers(PLAIN, {}, {})
    other = split_off(table, "bo")
    table.travel((2, 1), push=True)
    play_as(table, other)
    table.travel((2, 1))
    join(table, 1)
    together = table.game
    for goes_on in (False, True):
        table.game = together
        if goes_on:
            table.travel((3, 1))
            table.travel((4, 1))
        table.do("camp")
        table.travel(*east(table.party.position[0] + 1, 5), push=True)
        assert (fatigued(table), fatigued(table, "bo")) == (True, goes_on)


def test_a_part_paid_step_outlasts_a_merge_only_if_both_have_paid_it():
    table = explorers(". ^", {}, {})
    other = split_off(table, "bo")
    table.travel((2, 1))
    apart = table.game
    join(table, other)
    assert table.status.step_begun is None
    table.game = Game(apart.campaign, other)
    table.travel((2, 1))
    join(table, 1)
    assert table.status.step_begun.paid == 2


@pytest.mark.parametrize(("speed", "left"), [(10, 0.25), (25, 0.5), (30, 1)])
def test_four_hours_aside_take_half_of_any_days_activities(speed, left):
    table = explorers(PLAIN, {"speed": speed})
    table.do("spendHours", hours=1)
    table.do("spendHours", hours=3)
    assert table.status.movement_left == left


def test_hours_of_reconnoitering_bring_dawn_nearer_as_those_of_travel_do():
    table = explorers("f")
    table.do("search")
    table.do("spendHours", hours=15)
    assert table.party.day == 1
    table.do("spendHours", hours=1)
    assert table.party.day == 2


def test_a_days_second_encounter_does_not_follow_the_party_into_a_dungeon():
    table = explorers()
    table.do("setOptions", skip=["WEATHER"])
    table.do("camp", rolls=[die("EVENT", 20)])
    table.do("resolveEvent")
    table.do("spendHours", hours=24, rolls=[die("EVENT", 2)])
    assert (table.party.day, table.party.pending_event) == (3, None)


def test_a_boat_does_not_lengthen_a_days_march_or_a_days_rowing():
    for terrain, distance in ((".", 48), ("~", 24)):
        table = fifth(strip(terrain), members=[TIRELESS])
        give(table, "rowboat")
        turn = table.travel(*east(2, 20), extra_hours=16)
        assert (miles(turn), table.status.hours_travelled) == (distance, 16)
        assert turn.stopped == "OUT_OF_MOVEMENT"


def test_hours_on_foot_still_count_after_merging_with_a_party_that_sailed_longer():
    table = fifth(members=[TIRELESS, BO])
    other = split_off(table, "bo")
    table.travel((2, 1), (3, 1), (2, 1), (1, 1))
    campaign = table.game.campaign
    sailors = campaign.parties[other].replace(spent=9 * 3600, sailed=9 * 3600)
    table.game = Game(campaign.replace(parties={**campaign.parties, other: sailors}), 1)
    join(table, other)
    assert len(of_kind(table.travel((2, 1), extra_hours=2).rulings, "SAVE")) == 2


def test_a_day_spent_aside_is_not_called_travel():
    table = fifth()
    table.do("spendHours", hours=8)
    with refused("NOT_ENOUGH_MOVEMENT", "path.0", "8 hours off the road"):
        table.travel((2, 1))


def test_an_interrupted_camp_can_be_sent_again_just_as_it_was():
    table = fifth(runs=["EVENTS", "SUPPLIES"])
    table.do("camp", foragers=["ana"], rolls=[die("EVENT", 1)])
    table.do("resolveEvent")
    turn = table.do("camp", foragers=["ana"])
    assert (table.party.day, of_kind(turn.rulings, "FORAGE")) == (2, [])


def test_ending_exhaustion_does_not_raise_the_dead():
    table = fifth(members=[{**ANA, "exhaustion": 6}])
    assert table.do("recordHealth", member="ana", remove=["EXHAUSTED"]).rulings == []
    assert not table.member().alive
    table.do("recordHealth", member="ana", remove=["DEAD", "EXHAUSTED"])
    assert (table.member().conditions, table.member().exhaustion) == ((), 0)
