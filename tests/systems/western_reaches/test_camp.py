"""Foraging, rations, hunger and rest."""

import pytest

from hexmarch.engine.encounters import ResolveEvent
from hexmarch.engine.gm.overrides import SetSupplies
from hexmarch.engine.gm.roster import ChangeMember
from hexmarch.engine.members import Ability
from hexmarch.systems.western_reaches.night import Camp, Forage, Wait
from support.reaches import HARSH, PLAIN, reaches, refused, send
from support.table import ANA, BO, die, of_kind


def with_rations(rations, on=PLAIN, **setup):
    table = reaches(on, runs=["SUPPLIES"], **setup)
    table.do(SetSupplies, person_days=rations)
    return table


def constitution_lost(table, member="ana"):
    return table.member(member).damage_to(Ability.CONSTITUTION)


@pytest.mark.rule("western_reaches:forage.check")
@pytest.mark.parametrize(
    ("on", "face", "found"), [(PLAIN, 9, 0), (PLAIN, 10, 1), (PLAIN, 20, 1), (HARSH, 15, 0), (HARSH, 16, 1)]
)
def test_foraging_is_an_intelligence_check_for_one_ration(on, face, found):
    table = with_rations(0, on, members=[{**ANA, "intelligence": 14}])
    table.do(Forage, foragers=["ana"], rolls=[die("FORAGE", face)])
    assert table.party.person_days == found


@pytest.mark.rule("western_reaches:forage.check")
def test_each_member_forages_once_a_day_and_the_find_feeds_that_night():
    table = with_rations(0, members=[ANA, BO])
    table.do(Forage, foragers=["ana"], rolls=[die("FORAGE", 12)])
    with refused("ALREADY_DONE", "foragers.1"):
        table.do(Camp, foragers=["bo", "ana"])
    table.do(Camp, foragers=["bo"], rolls=[die("FORAGE", 12)])
    assert (table.party.person_days, of_kind(table.rulings, "HUNGER")) == (0, [])
    assert of_kind(table.do(Forage, foragers=["ana"]).rulings, "FORAGE")


@pytest.mark.rule("western_reaches:forage.allowed")
@pytest.mark.parametrize("action", [Forage, Camp])
def test_a_party_that_pushed_cannot_forage(action):
    table = reaches()
    table.travel((2, 1), push=True)
    assert "forage" not in table.status.allowed_actions
    with refused("INVALID_CHOICE", "foragers", "pushed"):
        table.do(action, foragers=["ana"])


@pytest.mark.rule("western_reaches:forage.check")
def test_real_dice_stop_a_camp_before_anything_happens():
    table = reaches(members=[ANA, BO], real_dice=True)
    before = table.party
    turn = table.do(Camp, foragers=["ana", "bo"])
    assert [(roll.member, roll.dice) for roll in turn.needed_rolls] == [("ana", "1d20"), ("bo", "1d20")]
    assert (turn.stopped, table.party.replace(pending_action=None)) == ("ROLL_NEEDED", before)
    table.do(Camp, foragers=["ana", "bo"], rolls=[die("FORAGE", 12), die("FORAGE", 11)])
    assert (table.time, table.party.person_days) == ((2, 1), before.person_days + 1)


@pytest.mark.rule("western_reaches:rations.daily", "western_reaches:rations.load", "western_reaches:day.end")
@pytest.mark.parametrize("action", [Camp, Wait])
@pytest.mark.parametrize(("on", "eaten"), [(PLAIN, 2), (HARSH, 4)])
def test_each_eats_a_ration_a_day_and_two_in_a_harsh_climate(action, on, eaten):
    table = reaches(on, members=[ANA, BO], runs=["SUPPLIES"])
    table.do(action)
    assert table.party.person_days == 2 * 5 - eaten


@pytest.mark.rule("western_reaches:rations.daily")
def test_skipped_supplies_count_everyone_as_fed():
    table = reaches(members=[{**ANA, "hitPoints": 1}])
    table.do(SetSupplies, person_days=0)
    table.do(Camp)
    assert (constitution_lost(table), table.member().hit_points) == (0, 8)


@pytest.mark.rule("western_reaches:rations.resupply")
@pytest.mark.parametrize(("on", "before", "after"), [("v", 0, 4), ("v", 9, 8), (".", 2, 1)])
def test_a_settlement_raises_the_stores_and_never_lowers_them(on, before, after):
    table = with_rations(before, on)
    table.do(Camp)
    assert table.party.person_days == after


@pytest.mark.rule("western_reaches:rations.hunger", "western_reaches:rations.shortage")
def test_the_longest_unfed_eats_first_and_half_a_share_feeds_nobody():
    table = with_rations(3, HARSH, members=[ANA, {**BO, "hitPoints": 1}])
    table.do(Camp)
    assert (table.party.person_days, constitution_lost(table, "bo"), table.member("bo").hit_points) == (
        1,
        1,
        1,
    )
    table.do(SetSupplies, person_days=2)
    table.do(Camp)
    assert (constitution_lost(table), constitution_lost(table, "bo")) == (1, 0)


@pytest.mark.rule("western_reaches:rations.grace")
def test_the_switch_gives_three_days_of_grace():
    table, lost = with_rations(0, house_rules={"rations": {"grace": {"on": True}}}), []
    for _ in range(5):
        table.do(Camp)
        lost.append(constitution_lost(table))
    assert lost == [0, 0, 0, 1, 2]


@pytest.mark.rule("western_reaches:health.down", "western_reaches:rations.hunger")
def test_a_member_with_no_constitution_left_dies():
    table = with_rations(0, members=[{**ANA, "constitution": 2}])
    table.do(Camp)
    assert table.member().alive
    table.do(Camp)
    assert (table.member().conditions, table.status.allowed_actions) == (("DEAD",), ("camp", "wait"))


@pytest.mark.rule("western_reaches:health.down", "western_reaches:health.rest")
def test_a_member_at_no_hit_points_is_out_until_they_rest():
    table = reaches(runs=["EVENTS"])
    table.travel((2, 1), rolls=[die("EVENT", 1)])
    with refused("NOT_IN_THIS_SYSTEM", "damage.0.nonlethal"):
        send(table, "resolveEvent", damage=[{"member": "ana", "nonlethal": 1}])
    table.do(ResolveEvent, damage=[{"member": "ana", "lethal": 99}])
    with refused("MEMBER_UNABLE"):
        table.travel((3, 1))
    table.do(Camp)
    assert (table.member().hit_points, table.member().conditions) == (8, ())


@pytest.mark.rule("western_reaches:health.rest", "western_reaches:day.end")
@pytest.mark.parametrize(("action", "after"), [(Camp, (8, 0, True)), (Wait, (1, 3, False))])
def test_only_a_camp_gives_rest(action, after):
    table = with_rations(1)
    damage = [{"ability": "CONSTITUTION", "points": 3}]
    table.do(
        ChangeMember, member="ana", changes={"hitPoints": 1, "spellsReady": False, "abilityDamage": damage}
    )
    table.do(action)
    assert (table.member().hit_points, constitution_lost(table), table.member().spells_ready) == after
