"""What a front end is told about a game is enough to play it, and is true."""

import pytest
from jsonschema import Draft202012Validator

from hexmarch.engine.referee import actions_of
from hexmarch.systems.registry import SYSTEMS

EVERY_SYSTEM = pytest.mark.parametrize("ruleset", SYSTEMS)


def actions(seat):
    return {action["name"]: action for action in seat.capabilities()["actions"]}


def fields(seat, action):
    return actions(seat)[action]["input"]["properties"]


def faults(schema, value):
    Draft202012Validator.check_schema(schema)
    return [error.message for error in Draft202012Validator(schema).iter_errors(value)]


@EVERY_SYSTEM
def test_every_action_is_described_and_its_example_fits(api, ruleset):
    described, declared = actions(api.new_game(ruleset=ruleset)), actions_of(SYSTEMS[ruleset])
    assert list(described) == list(declared)
    for name in ("travel", "camp", "resolveEvent", "addMember", "changeMember", "setPosition"):
        example = {**declared[name].example, "expectedVersion": 1}
        assert faults(described[name]["input"], example) == []
    for action in described.values():
        assert faults(action["input"], {"unheardOf": 1})
        assert all(field["title"] for field in action["input"]["properties"].values())


@EVERY_SYSTEM
def test_a_session_fits_its_status_and_sheet(api, ruleset):
    gm = api.new_game(ruleset=ruleset)
    told, session = gm.capabilities(), gm.session()
    assert faults(told["status"], session) == []
    assert faults(told["sheet"], session["members"][0]) == []


def test_a_system_offers_only_what_is_its_own(api):
    spags, reaches = api.new_game(), api.new_game(ruleset="western_reaches")
    assert "push" in fields(reaches, "travel")
    assert "push" not in fields(spags, "travel")
    assert "carouse" not in actions(spags)
    assert "survival" in spags.capabilities()["sheet"]["properties"]
    assert "survival" not in reaches.capabilities()["sheet"]["properties"]
    assert "survival" not in fields(reaches, "addMember")["member"]["properties"]
    assert "DISEASE" in fields(spags, "setOptions")["skip"]["items"]["enum"]
    assert "DISEASE" not in fields(reaches, "setOptions")["skip"]["items"]["enum"]


def test_choices_follow_the_party_and_the_house_rules(api):
    gm = api.new_game(ruleset="western_reaches")
    gm.addMember(member={"id": "cy", "name": "Cy the Bold"})
    gm.setHouseRules(houseRules={"renown": {"reasons": {"changes": {"slew_a_dragon": 7}}}})
    renown = fields(gm, "adjustRenown")
    assert renown["member"]["enum"] == ["ana", "bo", "cy"]
    assert renown["member"]["x-labels"] == ["Ana", "Bo", "Cy the Bold"]
    assert "Slew a dragon (+7)" in renown["reason"]["x-labels"]


def test_players_are_told_of_their_own_actions_and_dice(api):
    player = api.new_game().player
    assert {"travel", "forage", "camp"} <= actions(player).keys()
    assert "setWeather" not in actions(player)
    dice = {roll["purpose"]: roll["dice"] for roll in player.capabilities()["rolls"]}
    assert dice["FORAGE"] == "1d20"
    assert "EVENT" not in dice


def test_each_system_can_be_started_with_its_sample_party(api):
    systems = api.look_up("systems")["systems"]
    assert [system["ruleset"] for system in systems] == list(SYSTEMS)
    for system in systems:
        party = system["sampleParty"]
        assert [fault for member in party for fault in faults(system["sheet"], member)] == []
        assert len(api.new_game(ruleset=system["ruleset"], members=party).session()["members"]) == 4


def test_the_gm_alone_gets_forms_for_parties_and_seats_with_choices_by_name(api):
    gm = api.new_game(members=[{"id": key, "name": key.upper()} for key in ("ana", "bo", "cy")])
    gm.setParty(members=["ana", "bo"])
    scouts = gm.splitParty(members=["bo"], name="The scouts")["newSession"]["id"]
    gm.addSeat(name="Kim")
    forms = {each["name"]: each["input"]["properties"] for each in gm.capabilities()["operations"]}
    assert forms["mergeParty"]["party"]["enum"] == [scouts]
    assert forms["mergeParty"]["party"]["x-labels"] == ["The scouts"]
    assert forms["addParty"]["members"]["items"]["x-labels"] == ["CY"]
    assert forms["addSeat"]["members"]["items"]["x-labels"] == ["ANA", "BO", "CY"]
    assert forms["revokeSeat"]["seat"]["x-labels"] == ["Kim"]
    assert fields(gm, "setParty")["members"]["items"]["x-labels"] == ["ANA", "CY"]
    assert gm.player.capabilities()["operations"] == []
