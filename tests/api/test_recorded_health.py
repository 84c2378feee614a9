"""The GM records deaths, cures and conditions, and a table runs health by hand."""

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal
from support.table import sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)


def ana(reply):
    return reply["session"]["members"][0]


@IN_EACH
def test_a_recorded_death_holds_through_rest_until_the_gm_removes_it(api, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    assert ana(gm.recordHealth(member="ana", add=["DEAD"]))["conditions"] == ["DEAD"]
    assert gm.recordHealth(member="ana", add=["DEAD"])["rulings"] == []
    assert refusal(gm.forage, foragers=["ana"]).code == "MEMBER_UNABLE"
    gm.camp()
    assert ana(gm.changeMember(member="ana", changes={"hitPoints": 5}))["conditions"] == ["DEAD"]
    raised = ana(gm.recordHealth(member="ana", remove=["DEAD"]))
    assert (raised["conditions"], raised["hitPoints"]) == ([], 5)


@IN_EACH
def test_a_death_on_the_bench_is_recorded_there_and_in_secret(api, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    gm.setParty(members=["bo"])
    reply = gm.recordHealth(member="ana", add=["DEAD"])
    assert {ruling["secret"] for ruling in reply["rulings"]} == {True}
    assert gm.player.journal(after=2)["entries"][0]["rulings"] == []
    assert ana(gm.setParty(members=["ana"]))["conditions"] == ["DEAD"]


@IN_EACH
def test_a_member_who_is_raised_has_a_hit_point(api, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    gm.changeMember(member="ana", changes={"hitPoints": -30})
    gm.recordHealth(member="ana", add=["DEAD"])
    raised = ana(gm.recordHealth(member="ana", remove=["DEAD"]))
    assert (raised["conditions"], raised["hitPoints"]) == ([], 1)


@pytest.mark.parametrize("ruleset", ["spags", "western_reaches"])  # In the others no hurt of this kind kills.
def test_ending_a_condition_heals_just_enough_of_its_cause(api, ruleset):
    gm = api.new_game(ruleset=ruleset, skip=BY_HAND)
    drained = [{"ability": "CONSTITUTION", "points": 12}, {"ability": "WISDOM", "points": 2}]
    gm.changeMember(member="ana", changes={"hitPoints": -30, "abilityDamage": drained})
    raised = ana(gm.recordHealth(member="ana", remove=["DEAD"]))
    assert (raised["conditions"], raised["hitPoints"]) == ([], 1)
    assert [each["points"] for each in raised["abilityDamage"]] == [9, 2]


def test_a_disease_and_fatigue_are_cured_and_any_word_is_kept(api):
    gm = api.new_game(skip=BY_HAND)
    gm.changeMember(member="ana", changes={"diseases": [{"disease": "malaria"}]})
    assert ana(gm.wait())["conditions"] == ["FATIGUED"]
    reply = gm.recordHealth(member="ana", cure=["malaria"], remove=["FATIGUED"], addOther=["cursed"])
    assert [ana(reply)[name] for name in ("diseases", "conditions", "otherConditions")] == [
        [],
        [],
        ["cursed"],
    ]
    assert (
        reply["rulings"][0]["text"]
        == "The GM records that Ana is cursed, no longer fatigued and cured of malaria."
    )
    assert refusal(gm.recordHealth, member="ana", cure=["gout"]).field == "cure.0"
    assert refusal(gm.recordHealth, member="ana", add=["DEAD"], remove=["DEAD"]).field == "add"
    assert refusal(gm.recordHealth, member="ana").field == "add"


@IN_EACH
@pytest.mark.parametrize("action", ["camp", "wait"])
@pytest.mark.parametrize("food", [0, 100])
def test_with_health_by_hand_no_rule_hurts_or_heals(rest, ruleset, action, food):
    def health_after_a_week(skip):
        member = {"id": "ana", "maxHitPoints": 40, "hitPoints": 20}
        gm = rest.new_game(ruleset=ruleset, map=sketch("s"), members=[member], skip=["EVENTS", *skip])
        gm.setSupplies(personDays=food)
        after = [ana(getattr(gm, action)()) for _ in range(7)][-1]
        return [after[name] for name in ("hitPoints", "nonlethal", "abilityDamage", "diseases", "conditions")]

    untouched = [20, 0, [], [], []]
    assert health_after_a_week(["HEALTH"]) == untouched
    if (action, food) != ("wait", 100) or ruleset in ("spags", "pf2e"):  # Elsewhere only a camp heals.
        assert health_after_a_week([]) != untouched
