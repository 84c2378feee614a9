import pytest

from hexmarch.engine.gm.overrides import SetSupplies
from hexmarch.engine.gm.roster import ChangeMember
from hexmarch.refusals import Refusal
from hexmarch.systems.spags import health
from hexmarch.systems.spags.camping import Camp
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.encounters import ResolveEvent
from hexmarch.systems.spags.foraging import Forage
from hexmarch.systems.spags.navigation import Navigate
from hexmarch.systems.spags.searching import Search
from support.table import ANA, BO, Table, die, of_kind

rule = pytest.mark.rule
HARDY = {**ANA, "level": 3, "maxHitPoints": 30}
FULL_KIT = ["blanket", "campfire", "tent", "mosquito_netting"]


def starving(drawn="j", member=HARDY, **setup):
    table = Table(drawn, runs=["SUPPLIES"], members=[member], **setup)
    table.do(SetSupplies, person_days=0)
    return table


def change(table, who="ana", **changes):
    table.do(ChangeMember, member=who, changes=changes)


def duty(who, *activities):
    return {"member": who, "activities": activities}


def when_and_dc(rulings, kind):
    return [(ruling.day, ruling.period, ruling.check.dc) for ruling in of_kind(rulings, kind)]


@rule("spags:health.thirst")
@pytest.mark.parametrize(("constitution", "first"), [(10, 3), (12, 3), (13, 4)])
def test_thirst_begins_after_24_hours_plus_constitution_and_grows_harder(constitution, first):
    table = starving(member={**HARDY, "constitution": constitution})
    turn = table.do(Wait, periods=6 + first + 1)
    assert when_and_dc(turn.rulings, "THIRST") == [(2, first, 10), (2, first + 1, 11)]


@rule("spags:health.thirstDamage")
def test_a_failed_thirst_check_does_2d6_nonlethal_and_fatigues():
    table = starving()
    table.do(Camp, periods=9, rolls=[die("THIRST", 9), die("DAMAGE", 3, 4)])
    assert (table.member().nonlethal, table.member().hit_points, table.member().conditions) == (
        7,
        30,
        ("FATIGUED",),
    )


def test_the_hourly_switch_makes_four_checks_for_1d6_each():
    table = starving(house_rules={"health": {"thirstDamage": {"hourly": True}}})
    turn = table.do(Wait, periods=9, rolls=[die("THIRST", 11)] * 4 + [die("DAMAGE", 2), die("DAMAGE", 5)])
    assert [ruling.check.dc for ruling in of_kind(turn.rulings, "THIRST")] == [10, 11, 12, 13]
    assert table.member().nonlethal == 7


@rule("spags:health.hunger")
def test_hunger_is_checked_daily_after_three_days():
    table = starving(house_rules={"health": {"thirst": {"graceHours": 1000}}})
    turn = table.do(Wait, periods=24, rolls=[die("HUNGER", 10), die("HUNGER", 10), die("DAMAGE", 6)])
    assert when_and_dc(turn.rulings, "HUNGER") == [(4, 1, 10), (5, 1, 11)]
    assert table.member().nonlethal == 6


def test_damage_from_want_heals_only_once_the_member_is_fed():
    table = starving()
    table.do(Camp, periods=10, rolls=[die("THIRST", 1), die("DAMAGE", 3, 4), die("THIRST", 20)])
    assert table.member().nonlethal == 7
    table.do(Forage, foragers=["ana"], light=True, rolls=[die("FORAGE", 9)])
    turn = table.do(Camp, periods=2)
    assert (table.member().nonlethal, table.member().conditions, of_kind(turn.rulings, "THIRST")) == (
        0,
        (),
        [],
    )


@rule("spags:health.nonlethal", "spags:table.encounters")
@pytest.mark.parametrize(
    ("lethal", "nonlethal", "expected"),
    [
        (0, 7, (8, 7, ())),
        (2, 6, (6, 6, ("STAGGERED",))),
        (2, 7, (6, 7, ("UNCONSCIOUS",))),
        (0, 11, (5, 8, ("UNCONSCIOUS",))),
        (17, 0, (-9, 0, ("UNCONSCIOUS",))),
        (18, 0, (-10, 0, ("DEAD",))),
    ],
)
def test_nonlethal_damage_staggers_then_knocks_out_then_turns_lethal(lethal, nonlethal, expected):
    table = Table(".", runs=["EVENTS"])
    table.do(Wait, periods=1, rolls=[die("EVENT", 1), die("EVENT_KIND", 1)])
    table.do(ResolveEvent, damage=[{"member": "ana", "lethal": lethal, "nonlethal": nonlethal}])
    assert (table.member().hit_points, table.member().nonlethal, table.member().conditions) == expected


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        (Forage, {"foragers": ["ana"]}),
        (Navigate, {"navigator": "ana"}),
        (Camp, {"duties": [duty("ana", "WATCH")]}),
    ],
)
def test_a_member_who_is_out_cannot_forage_navigate_or_keep_watch(action, fields):
    table = Table(".", members=[{**ANA, "hitPoints": -1}, BO])
    with pytest.raises(Refusal, match="Ana is unconscious"):
        table.do(action, **fields)


@rule("spags:health.abilityDamage")
def test_ability_damage_lowers_rolls_and_can_kill():
    table = Table(".")
    change(table, abilityDamage=[{"ability": "WISDOM", "points": 5}])
    assert table.do(Forage, foragers=["ana"], rolls=[die("FORAGE", 10)]).rulings[0].check.total == 10 + 6 - 2
    change(table, abilityDamage=[{"ability": "CONSTITUTION", "points": 10}])
    assert table.member().conditions == ("DEAD",)


@rule("spags:health.sleepless", "spags:health.fatigue")
def test_a_day_with_no_rest_fatigues_until_a_full_rest():
    table = Table(". . .")
    table.do(Wait)
    assert [(part.name, part.value) for part in health.bonus(table.game, table.member(), "reflex")] == [
        ("Reflex", 0),
        ("fatigue", -1),
    ]
    assert table.walk((2, 1), (3, 1)) == [7, 7]
    table.do(Camp, periods=1)
    assert table.member().conditions == ("FATIGUED",)
    table.do(Camp, periods=1)
    assert table.member().conditions == ()


@rule("spags:camp.rest", "spags:camp.healing")
def test_two_periods_of_rest_in_a_row_heal():
    table = Table(".", members=[{**HARDY, "maxHitPoints": 40, "hitPoints": 30}])
    change(
        table,
        nonlethal=26,
        abilityDamage=[{"ability": "STRENGTH", "points": 3}, {"ability": "WISDOM", "points": 1}],
    )
    table.do(Camp, periods=2)
    ana = table.member()
    assert (ana.hit_points, ana.nonlethal, [(each.ability, each.points) for each in ana.ability_damage]) == (
        33,
        2,
        [("STRENGTH", 2)],
    )


def test_single_periods_of_rest_heal_nothing_and_do_no_harm():
    table = Table(".", members=[{**HARDY, "hitPoints": 20}])
    table.do(Camp, periods=6, duties=[duty("ana", *["REST", "WATCH"] * 3)])
    assert (table.time, table.member().hit_points, table.member().conditions) == ((2, 1), 20, ())


@rule("spags:camp.onceADay")
@pytest.mark.parametrize(("camps", "healed"), [([4], 3), ([6], 3), ([8], 6), ([2, 2, 2], 3), ([1, 1], 3)])
def test_an_unbroken_camp_heals_wounds_once_a_day(camps, healed):
    table = Table(".", members=[{**HARDY, "hitPoints": 1}])
    for periods in camps:
        table.do(Camp, periods=periods)
    assert table.member().hit_points == 1 + healed


def test_a_camp_made_in_an_open_last_period_lasts_one_full_rest():
    table = Table(". .")
    table.do(Wait, periods=5)
    table.travel((2, 1))
    table.do(Camp)
    assert table.time == (2, 3)


def test_an_encounter_as_camp_is_made_keeps_the_watch():
    table, monster = Table(". .", runs=["EVENTS"]), [die("EVENT", 1), die("EVENT_KIND", 1)]
    table.travel((2, 1))
    table.do(Camp, duties=[duty("ana", "WATCH")], rolls=monster)
    table.do(ResolveEvent)
    table.do(Camp, rolls=monster)
    assert (table.time, table.party.pending_event.surprised) == ((1, 3), False)


@pytest.mark.parametrize(
    ("action", "fields"), [(Wait, {"periods": 1}), (Forage, {"foragers": ["ana"]}), (Search, {})]
)
def test_turning_to_something_else_ends_an_interrupted_camp(action, fields):
    table = Table("x", runs=["EVENTS", "DISEASE"])
    table.do(Camp, rolls=[die("EVENT", 1), die("EVENT_KIND", 1)])
    table.do(ResolveEvent)
    turn = table.do(action, **fields, rolls=[die("EVENT", 100)])
    assert (table.status.camped, len(of_kind(turn.rulings, "DISEASE"))) == (False, 1)


@pytest.mark.parametrize(
    ("action", "fields", "ends"),
    [
        (Camp, {"periods": 7}, (2, 2)),
        (Camp, {"alarm": True}, (2, 1)),
        (Camp, {"periods": 3, "duties": [duty("ana", "REST", "REST", "FORAGE")]}, (1, 4)),
        (Wait, {"periods": 11}, (2, 6)),
    ],
)
def test_an_action_sent_again_with_real_dice_takes_no_longer(action, fields, ends):
    table = Table("x", runs=["SUPPLIES", "DISEASE"], members=[{**HARDY, "survival": 0}], real_dice=True)
    turn = table.do(action, **fields)
    assert turn.needed_rolls
    while turn.needed_rolls:
        rolls = [*turn.given.unused.values(), *(die(roll.purpose, 20) for roll in turn.needed_rolls)]
        turn = table.do(action, **fields, rolls=rolls)
    assert table.time == ends


@rule("spags:camp.study", "spags:camp.duties")
@pytest.mark.parametrize(
    ("activities", "ready"),
    [
        ("STUDY REST REST", True),
        ("REST REST STUDY", False),
        ("STUDY REST", False),
        ("STUDY WATCH REST REST", False),
    ],
)
def test_spells_return_after_study_then_two_periods_of_rest(activities, ready):
    table = Table("j", members=[ANA, BO])
    change(table, spellsReady=False)
    turn = table.do(
        Camp, periods=len(activities.split()), duties=[duty("ana", *activities.split()), duty("bo", "FORAGE")]
    )
    assert table.member().spells_ready is ready
    assert [(ruling.member, ruling.period) for ruling in of_kind(turn.rulings, "FORAGE")] == [("bo", 1)]


@rule("spags:camp.surprise")
@pytest.mark.parametrize(
    ("camp", "surprised"), [({}, True), ({"alarm": True}, False), ({"duties": [duty("ana", "WATCH")]}, False)]
)
def test_a_camp_with_no_watch_or_alarm_is_surprised(camp, surprised):
    table = Table(".", runs=["EVENTS"])
    table.do(Camp, **camp, rolls=[die("EVENT", 1), die("EVENT_KIND", 1)])
    assert table.party.pending_event.surprised is surprised


def test_an_interrupted_camp_is_taken_up_where_it_stopped():
    table = Table(".", runs=["EVENTS"])
    change(table, spellsReady=False)
    turn = table.do(
        Camp,
        periods=3,
        duties=[duty("ana", "STUDY")],
        rolls=[die("EVENT", 99), die("EVENT", 1), die("EVENT_KIND", 1)],
    )
    assert (turn.stopped, table.time, table.status.camped) == ("ENCOUNTER", (1, 3), True)
    table.do(ResolveEvent)
    table.do(Camp, rolls=[die("EVENT", 99)])
    assert (table.time, table.member().spells_ready, table.status.camped) == ((1, 4), True, False)


@rule("spags:disease.protection", "spags:disease.settlement", "spags:disease.source")
@pytest.mark.parametrize(
    ("drawn", "equipment", "dc"),
    [
        (".", FULL_KIT[:2], None),
        (".", ["blanket"], 16),
        ("v", [], 16),
        ("T", [], None),
        ("s", FULL_KIT[:3], 18),
        ("j", FULL_KIT[:2], 14),
        ("j", FULL_KIT, None),
        ("x", FULL_KIT, 12),
    ],
)
def test_the_ill_equipped_save_against_disease_when_a_camp_ends(drawn, equipment, dc):
    table = Table(drawn, runs=["DISEASE"], members=[{**ANA, "equipment": equipment}])
    saves = of_kind(table.do(Camp).rulings, "DISEASE")
    assert [save.check.dc for save in saves] == ([dc] if dc else [])


@pytest.mark.parametrize(
    ("fortitude", "face", "success"), [(30, 1, False), (-20, 20, True), (2, 10, True), (1, 10, False)]
)
def test_a_natural_1_or_20_decides_a_save(fortitude, face, success):
    table = Table("x", runs=["DISEASE"], members=[{**ANA, "fortitude": fortitude}])
    table.do(Camp, rolls=[die("DISEASE", face)])
    assert bool(table.member().diseases) is not success


@rule("spags:disease.course")
def test_a_disease_harms_daily_from_its_onset_until_two_saves_in_a_row():
    table = Table("x", runs=["DISEASE"])
    table.do(Camp, rolls=[die("DISEASE", 2), die("ONSET", 2)])
    assert not of_kind(table.do(Wait).rulings, "DISEASE")
    table.do(Wait, rolls=[die("DISEASE", 19)])
    table.do(Wait, rolls=[die("DISEASE", 2), die("DAMAGE", 3), die("DAMAGE", 1)])
    assert {each.ability: each.points for each in table.member().ability_damage} == {
        "DEXTERITY": 3,
        "CONSTITUTION": 1,
    }
    table.do(Wait, rolls=[die("DISEASE", 19)])
    assert table.member().diseases
    table.do(Wait, rolls=[die("DISEASE", 19)])
    assert not table.member().diseases
