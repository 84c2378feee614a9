"""A campaign's roster, and forming, joining and ending its parties."""

import json

import pytest

from hexmarch.sessions.compression import decompressed
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Seat, refusal
from support.parties import IDS, campaign, member_ids, seat_at, split, stores
from support.table import hexes, sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)


def places(gm):
    return {each["id"]: each["party"] for each in gm.campaign()["roster"]}


@IN_EACH
@pytest.mark.rule("spags:table.parties")
def test_the_bench_keeps_a_sheet_that_the_gm_can_change(api, ruleset):
    gm = campaign(api, ruleset=ruleset)
    gm.changeMember(member="bo", changes={"hitPoints": 3})
    before = gm.session()["members"][1]
    gm.setParty(members=["ana"])
    gm.addMember(member={"id": "a/b:c"}, bench=True)
    assert places(gm) == {"ana": gm.id, "a/b:c": None, "bo": None, "cy": None, "di": None}
    gm.camp()
    gm.changeMember(member="bo", changes={"name": "Boris"})
    gm.removeMember(member="di")
    assert "Boris" not in json.dumps(gm.player.journal())
    assert gm.setParty(members=["bo", "a/b:c"])["session"]["members"][0] == before | {"name": "Boris"}
    assert gm.setParty(members=["a/b:c", "bo"])["rulings"] == []
    assert refusal(gm.addMember, member={"id": "cy"}).field == "member.id"
    assert [each["id"] for each in gm.player.campaign()["roster"]] == ["bo", "a/b:c"]


@IN_EACH
def test_a_split_and_a_merge_conserve_members_and_supplies(api, ruleset):
    gm = campaign(api, ruleset=ruleset)
    gm.setSupplies(personDays=11)
    scouts = split(gm, "di", name="Scouts")
    assert (member_ids(gm), member_ids(scouts.player), stores(gm), stores(scouts)) == (IDS[:3], ["di"], 9, 2)
    assert [(each["id"], each["name"]) for each in gm.campaign()["parties"]] == [
        (gm.id, "Party 1"),
        (scouts.id, "Scouts"),
    ]
    assert refusal(Seat(api, gm.id, scouts.player.token).session).code == "UNAUTHENTICATED"
    assert "is with Scouts" in refusal(gm.setParty, members=["di"]).message
    assert gm.mergeParty(party=scouts.id)["waiting"] is None
    assert (member_ids(gm), stores(gm)) == (IDS, 11)
    gm.undo()
    assert (member_ids(gm), member_ids(scouts.player), stores(gm), stores(scouts)) == (IDS[:3], ["di"], 9, 2)
    gm.undo()
    assert (member_ids(gm), stores(gm), refusal(scouts.session).code) == (IDS, 11, "NOT_FOUND")
    gm.redo()
    assert stores(scouts.player) == 2
    gm.redo()
    assert (member_ids(gm), stores(gm)) == (IDS, 11)


def test_what_cannot_be_split_or_merged_is_refused_with_the_field(api):
    gm = campaign(api)
    scouts, stranger = split(gm, "di"), campaign(api)
    scouts.travel(path=hexes((2, 1)))
    refused = [
        refusal(gm.splitParty, members=IDS[:3]),
        refusal(gm.splitParty, members=["ana", "ana"]),
        refusal(gm.splitParty, members=["di"]),
        refusal(gm.splitParty, members=["ana"], personDays=10_000),
        refusal(gm.addParty, members=["ana"]),
        *(refusal(gm.mergeParty, party=each.id) for each in (gm, scouts, stranger)),
    ]
    fields = ["members", "members.1", "members.0", "personDays", "members.0", "party", "party", "party"]
    assert [each.field for each in refused] == fields
    assert "share a hex" in refused[6].message
    assert gm.session()["version"] == 2


@IN_EACH
@pytest.mark.parametrize("into_the_earlier", [True, False])
def test_the_earlier_party_waits_and_eats_before_a_merge(api, ruleset, into_the_earlier):
    gm = campaign(api, ruleset=ruleset, skip=["EVENTS", "DISEASE"])
    gm.setSupplies(personDays=40)
    late = split(gm, "cy", "di")
    for _ in range(3):
        late.camp()
        late.wait(**({"periods": 1} if ruleset == "spags" else {}))
    then, days = late.session(), late.session()["day"] - 1
    staying, joining = (gm, late) if into_the_earlier else (late, gm)
    now = staying.mergeParty(party=joining.id)["session"]
    assert [now[name] for name in ("day", "period", "weather")] == [
        then["day"],
        then["period"],
        then["weather"],
    ]
    assert now["supplies"]["personDays"] == 40 - 4 * days < 40


def test_an_encounter_stops_the_wait_and_nothing_is_merged(api):
    gm = campaign(api, skip=["WEATHER", "SUPPLIES", "DISEASE"])
    early = split(gm, "di")
    gm.setClock(period=3)
    rolls = [{"purpose": "EVENT", "faces": [1]}, {"purpose": "EVENT_KIND", "faces": [3]}]
    reply = gm.mergeParty(party=early.id, rolls=rolls)
    assert (reply["stoppedBecause"], reply["waiting"], member_ids(gm)) == ("ENCOUNTER", early.id, IDS[:3])
    assert (early.session()["period"], early.session()["undoable"]) == (2, 1)
    assert refusal(gm.mergeParty, party=early.id).code == "ENCOUNTER_PENDING"
    early.resolveEvent()
    assert gm.mergeParty(party=early.id, rolls=[{"purpose": "EVENT", "faces": [99]}])["waiting"] is None


def test_real_dice_stop_the_wait_until_they_are_given(api):
    gm = campaign(api, skip=["WEATHER", "EVENTS", "DISEASE"], realDice=True)
    early = split(gm, "di", personDays=0)
    gm.setClock(day=3, period=2)
    assert gm.mergeParty(party=early.id)["stoppedBecause"] == "ROLL_NEEDED"
    while early.session()["pending"]:
        early.giveRolls(rollTheRest=True)
    assert (early.session()["day"], early.session()["period"]) == (3, 2)
    assert gm.mergeParty(party=early.id)["waiting"] is None


def test_a_split_does_not_double_fame(rest):
    gm = campaign(rest)
    gm.setFame(glory=5)
    assert gm.mergeParty(party=split(gm, "di").id)["session"]["glory"] == 5


def test_a_merged_session_says_where_play_goes_on_and_keeps_its_journal(api):
    gm = campaign(api)
    scouts = split(gm, "di", name="Scouts")
    gm.writeNote(text="Remember the ford.")
    scouts.mergeParty(party=gm.id)
    for refused in refusal(gm.session), refusal(gm.player.wait):
        assert (refused.code, scouts.id in refused.message) == ("NOT_FOUND", True)
        assert refused.errors[0]["onwardSessionId"] == scouts.id
    assert refusal(Seat(api, gm.id, "hx_wrong").session).code == "UNAUTHENTICATED"
    assert "Remember the ford." in scouts.travelLog(party=gm.id)
    assert refusal(scouts.player.journal, party=gm.id).code == "FORBIDDEN"
    assert scouts.campaign()["formerParties"] == [
        {"id": gm.id, "name": "Party 1", "ending": "MERGED", "mergedInto": scouts.id}
    ]


def test_the_token_of_an_undone_party_never_opens_a_later_one(rest):
    gm = campaign(rest)
    first = split(gm, "di")
    gm.undo()
    second = split(gm, "di")
    assert second.id != first.id
    assert refusal(Seat(rest, second.id, first.player.token).session).code == "UNAUTHENTICATED"


@IN_EACH
def test_a_party_is_added_from_the_bench_and_disbands_to_it(api, ruleset):
    gm = campaign(api, ruleset=ruleset)
    gm.setParty(members=IDS[:2])
    second = seat_at(gm, gm.addParty(members=["di"], start=hexes((7, 2))[0], personDays=6))
    second.nameParty(name="The Owls")
    second.player.travel(path=hexes((8, 2)))
    assert (places(gm)["di"], stores(second), gm.campaign()["parties"][1]["name"]) == (
        second.id,
        6,
        "The Owls",
    )
    gm.disbandParty(party=second.id)
    assert places(gm)["di"] is None
    assert "The Owls has been disbanded" in refusal(second.player.session).message


def test_a_split_that_is_sent_again_gives_the_same_token_which_is_not_stored(api, redis_server):
    gm = campaign(api)
    first, again = (gm.splitParty(members=["di"], key="once") for _ in range(2))
    assert first == again
    assert len(gm.campaign()["parties"]) == 2
    with redis_server.client() as redis:
        stored = [value for key in redis.keys(f"*{gm.id}*") for value in redis.hvals(key)]
    replies = [decompressed(each[40:]) for each in stored if each.startswith(b"format2:")]
    assert [b"newSession" in each for each in replies] == [True]
    assert not any(first["playerToken"].encode() in each for each in stored + replies)
    seat_at(gm, first).replaceToken(role="PLAYER")
    assert gm.splitParty(members=["di"], key="once")["playerToken"] is None


def test_deleting_one_party_of_several_does_not_delete_the_campaign(api):
    gm = campaign(api)
    scouts = split(gm, "di")
    assert {refusal(each.deleteSession).field for each in (gm, scouts)} == {"wholeCampaign"}
    scouts.deleteSession(wholeCampaign=True)
    assert refusal(gm.session).code == "NOT_FOUND"


@IN_EACH
def test_an_import_keeps_every_party_and_gives_each_a_token(api, ruleset):
    gm = campaign(api, ruleset=ruleset, fog=True)
    second, third = split(gm, "di"), split(gm, "cy")
    gm.setParty(members=["ana"])
    second.mergeParty(party=gm.id)
    third.travel(path=hexes((2, 1)))
    second.shareMaps(always=True)
    made = api.call("importSession", {"file": second.export()})
    copy = Seat.of(api, made)
    assert json.dumps(copy.campaign()["roster"]).replace(copy.id[:24], gm.id) == json.dumps(
        second.campaign()["roster"]
    )
    (other,) = made["otherParties"]
    assert Seat(api, other["id"], other["playerToken"]).explored() == third.explored()
    assert copy.player.map() == second.player.map()
    assert copy.journal(party=copy.id[:24]) == second.journal(party=gm.id)

    file = second.export()
    file["bench"].append(file["state"]["members"][0])
    assert "Two characters" in refusal(api.call, "importSession", {"file": file}).message


def test_the_limits_are_100_parties_and_1000_characters(rest):
    gm = campaign(rest, skip=BY_HAND)
    file = gm.export()
    file["bench"] = [file["state"]["members"][0] | {"id": f"b{number}"} for number in range(995)]
    gm = Seat.of(rest, rest.call("importSession", {"file": file}))
    gm.addMember(member={"id": "last"}, bench=True)
    assert "1,000 characters" in refusal(gm.addMember, member={"id": "more"}).message
    for number in range(99):
        gm.addParty(members=[f"b{number}"])
    assert "100 parties" in refusal(gm.splitParty, members=["di"]).message
    assert len(rest.call("importSession", {"file": gm.export()})["otherParties"]) == 99


@pytest.mark.parametrize("apart", [(), (1,), (2,), (1, 2), (2, 3)])
def test_an_oasis_gives_the_same_however_the_party_splits_and_merges(rest, apart):
    """It offers 2 days, so the third day and the fourth come from the stores."""
    gm = campaign(rest, map=sketch("o ."), skip=[each for each in BY_HAND if each != "SUPPLIES"])
    gm.setSupplies(personDays=20)
    for day in range(1, 5):
        scouts = split(gm, "ana") if day in apart else None
        gm.wait()
        if scouts:
            gm.mergeParty(party=scouts.id)
    assert stores(gm) == 20 - 2 * 4
