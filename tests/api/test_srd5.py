"""Fifth edition through both interfaces."""

from support.clients import BY_HAND, refusal
from support.table import east, hexes, sketch


def test_its_fields_are_null_in_other_systems_games(api):
    spags, fifth = (api.new_game(ruleset=each).session() for each in ("spags", "srd5"))
    names = ("speed", "exhaustion", "creatureSize", "waterCarried", "resistsCold")
    assert [spags["members"][0][name] for name in names] == [None] * 5
    assert [fifth["members"][0][name] for name in names] == [30, 0, "MEDIUM", 3, False]
    assert (spags["waterGallons"], fifth["glory"]) == (None, None)


def test_it_has_no_fame(api):
    assert refusal(api.new_game(ruleset="srd5").setFame, glory=1).code == "NOT_IN_THIS_SYSTEM"


def test_a_fast_day_and_an_hour_more(api):
    gm = api.new_game(ruleset="srd5", map=sketch(". " * 9), skip=BY_HAND)
    failed = [{"purpose": "EXTENDED_TRAVEL", "member": "ana", "total": 10}]
    trip = gm.player.travel(path=hexes(*east(2, 9)), pace="fast", extraHours=1, rolls=failed)
    assert (trip["session"]["position"]["col"], trip["session"]["pace"]) == (6, "fast")
    effects = [
        (each["kind"], each["member"], each["amount"])
        for ruling in trip["rulings"]
        for each in ruling["effects"]
    ]
    assert ("EXHAUSTION", "ana", 1) in effects


def test_water_goes_with_those_who_carry_it(rest):
    members = [{"id": "ana", "waterCarried": 2}, {"id": "bo", "waterCarried": 0.5}]
    gm = rest.new_game(ruleset="srd5", map=sketch("d d"), members=members)
    split = gm.splitParty(members=["bo"])
    assert (split["session"]["waterGallons"], split["newSession"]["waterGallons"]) == (2, 0.5)
    assert gm.mergeParty(party=split["newSession"]["id"])["session"]["waterGallons"] == 2.5


def test_the_gm_sets_the_water_and_the_food_apart(api):
    gm = api.new_game(ruleset="srd5", map=sketch("d d"), members=[{"id": "ana"}, {"id": "bo"}])
    session = gm.setSupplies(waterGallons=1.5)["session"]
    assert [member["waterCarried"] for member in session["members"]] == [0.75, 0.75]
    assert session["supplies"]["personDays"] == 20
    session = gm.setSupplies(personDays=3)["session"]
    assert (session["supplies"]["personDays"], session["waterGallons"]) == (3, 1.5)
    assert gm.setSupplies(personDays=3, waterGallons=1.5)["rulings"] == []
    assert refusal(gm.setSupplies).field == "personDays"
    other = api.new_game(ruleset="spags")
    assert refusal(other.setSupplies, personDays=3, waterGallons=1).code == "NOT_IN_THIS_SYSTEM"
    assert refusal(other.setSupplies).field == "personDays"
