"""Camps that follow one another are one encampment, however they are sent."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.engine.gm.overrides import SetClock, SetSupplies
from hexmarch.systems.spags.camping import Camp
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.duties import Activity
from hexmarch.systems.spags.encounters import ResolveEvent
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.navigation import Navigate
from support.table import ANA, BO, EVERYTHING, Table, die, hexes, of_kind, without_effects

rule = pytest.mark.rule
HURT = {**ANA, "level": 3, "maxHitPoints": 60, "hitPoints": 40, "equipment": [], "fortitude": 30}
NO_ENCOUNTERS = {
    "events": {
        "kinds": {
            "weights": dict.fromkeys(["MONSTER", "ENEMY", "AUTHORITY", "TRAVELLER"], 0) | {"DISEASE": 30}
        }
    }
}


def twins(random):
    setup = {
        "on": f"{random.choice(['.', 'j', 's', 'x', 'do', 'v'])} " * 2,
        "runs": EVERYTHING,
        "members": [{**HURT, "fortitude": 0}, {**BO, "level": 20, "constitution": 30}],
        "seed": str(random.random()),
        "house_rules": NO_ENCOUNTERS,
    }
    period, stores, walks = random.randint(1, 6), random.choice([0, 9]), random.random() < 0.5
    for _ in range(2):
        table = Table(**setup)
        table.do(SetClock, period=period)
        table.do(SetSupplies, person_days=stores)
        if walks:
            table.travel((2, 1))
        yield table


def in_pieces(random, periods):
    cuts = [0, *(cut for cut in range(1, periods) if random.random() < 0.7), periods]
    return [slice(*pair) for pair in pairwise(cuts)]


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(1, 14))
def test_a_camp_sent_in_pieces_equals_the_camp_sent_whole(random, periods):
    whole, split = twins(random)
    duties = random.choices(list(Activity), weights=[6, 1, 1, 1], k=periods)
    whole.do(Camp, periods=periods, duties=[{"member": "bo", "activities": duties}])
    for piece in in_pieces(random, periods):
        split.do(Camp, periods=len(duties[piece]), duties=[{"member": "bo", "activities": duties[piece]}])
    for table in (whole, split):
        table.do(Wait, periods=1)
    assert (without_effects(split.rulings, "STATUS"), split.party) == (
        without_effects(whole.rulings, "STATUS"),
        whole.party,
    )


@settings(max_examples=60)
@given(st.randoms(use_true_random=True), st.integers(1, 14))
def test_a_wait_sent_in_pieces_equals_the_wait_sent_whole(random, periods):
    whole, split = twins(random)
    for table in (whole, split):
        table.do(Camp, periods=1)
    whole.do(Wait, periods=periods)
    for piece in in_pieces(random, periods):
        split.do(Wait, periods=piece.stop - piece.start)
    assert (without_effects(split.rulings, "STATUS"), split.party) == (
        without_effects(whole.rulings, "STATUS"),
        whole.party,
    )


def saves(table):
    return [(save.day, save.period) for save in of_kind(table.rulings, "DISEASE") if "risks" in save.text]


@rule("spags:disease.encampment")
@pytest.mark.parametrize(
    ("camps", "at_once", "in_all"),
    [
        ([2, 2, 2], [(2, 1)], [(2, 1)]),
        ([14], [(2, 1), (3, 1)], [(2, 1), (3, 1)]),
        ([1, 2], [], [(1, 4)]),
    ],
)
@pytest.mark.parametrize(
    ("action", "fields"),
    [(Wait, {"periods": 1}), (Forage, {"foragers": ["ana"]}), ("travel", {"path": hexes((2, 1))})],
)
def test_the_save_is_at_each_dawn_or_else_when_the_party_moves_on(camps, at_once, in_all, action, fields):
    table = Table(". .", runs=["DISEASE"], members=[HURT])
    for periods in camps:
        table.do(Camp, periods=periods, rolls=[die("DISEASE", 20)] * 2)
    table.do(Navigate, rolls=[die("NAVIGATION", 20)])
    assert saves(table) == at_once
    table.do(action, **fields)
    table.do(Wait, periods=1)
    assert saves(table) == in_all


def test_an_encounter_between_two_camps_does_not_part_them():
    table = Table(".", runs=["DISEASE", "EVENTS"], members=[HURT])
    table.do(Camp, rolls=[die("EVENT", 99), die("EVENT", 1), die("EVENT_KIND", 1)])
    table.do(ResolveEvent)
    table.do(Camp, periods=4, alarm=True, rolls=[die("EVENT", 99)] * 4)
    assert (table.member().hit_points, saves(table)) == (43, [(2, 1)])


def test_setting_the_clock_begins_a_new_encampment_and_forgives_no_save():
    table = Table(". .", runs=["DISEASE"], members=[HURT])
    table.do(Camp, periods=2)
    table.do(SetClock, day=5)
    table.do(Camp, periods=2)
    table.do(SetClock, day=9)
    table.travel((2, 1))
    assert (table.member().hit_points, saves(table)) == (46, [(9, 1)])


def test_a_watch_between_two_rests_does_not_heal_wounds_twice_in_a_day():
    table = Table(".", members=[HURT])
    table.do(Camp, duties=[{"member": "ana", "activities": ["REST", "REST", "WATCH"]}])
    assert (table.time, table.member().hit_points) == ((2, 1), 43)


@pytest.mark.parametrize(
    ("activities", "ends"),
    [
        ("STUDY", (2, 2)),
        ("WATCH", (2, 2)),
        ("REST WATCH", (2, 3)),
        ("WATCH REST", (2, 2)),
        ("REST REST WATCH", (2, 2)),
        ("", (2, 1)),
    ],
)
def test_a_default_camp_lasts_until_everyone_has_had_a_full_rest(activities, ends):
    table = Table(".", members=[HURT, BO])
    table.do(SetClock, period=5)
    table.do(Camp, duties=[{"member": "ana", "activities": activities.split()}])
    assert (table.time, table.member().hit_points) == (ends, 43)


@pytest.mark.parametrize(
    ("drawn", "equipment", "exposed"),
    [
        (".", ["blanket", "campfire"], False),
        (".", ["blanket"], True),
        ("s", ["blanket", "campfire"], True),
        ("s", ["blanket", "campfire", "tent", "mosquito_netting"], False),
        ("x", ["blanket", "campfire", "tent", "mosquito_netting"], True),
    ],
)
def test_gear_protects_from_a_disease_event_as_it_does_in_camp(drawn, equipment, exposed):
    kinds = ["MONSTER", "ENEMY", "AUTHORITY", "TRAVELLER", "MISHAP", "HAZARD", "DISCOVERY"]
    table = Table(
        drawn,
        runs=["DISEASE", "EVENTS"],
        members=[{**ANA, "equipment": equipment}],
        house_rules={"events": {"kinds": {"weights": dict.fromkeys(kinds, 0)}}},
    )
    turn = table.do(Wait, periods=1, rolls=[die("EVENT", 1), die("DISEASE", 1)])
    assert of_kind(turn.rulings, "EVENT")
    assert bool(table.member().diseases) is exposed
