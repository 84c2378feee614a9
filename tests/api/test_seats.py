"""A token for each player."""

import pytest

from hexmarch.sessions.operations import OPERATIONS
from support.clients import BY_HAND, Refused, Seat, refusal
from support.streams import server_sent, subscription
from support.table import sketch


def seat(gm, name, *members):
    return Seat(gm.client, gm.id, gm.addSeat(name=name, members=list(members))["token"])


def roll(member, face):
    return {"purpose": "FORAGE", "member": member, "faces": [face]}


@pytest.fixture
def gm(api):
    return api.new_game(map=sketch(". ."), skip=BY_HAND, realDice=True)


def test_a_seat_rolls_only_for_its_own_members_and_is_named(gm):
    kim, lee = seat(gm, "Kim", "ana"), seat(gm, "Lee", "bo")
    refused = refusal(kim.forage, foragers=["bo"], rolls=[roll("bo", 20)])
    assert (refused.code, refused.field) == ("FORBIDDEN", "rolls.0.member")
    asked = kim.forage(foragers=["bo", "ana"], rolls=[roll(None, 4)], key="1")
    assert [each["member"] for each in asked["neededRolls"]] == ["bo"]
    assert refusal(kim.giveRolls, rolls=[roll(None, 20)]).code == "ALREADY_DONE"
    played = lee.giveRolls(rolls=[roll(None, 4)], key="1")
    credits_ = [(each["member"], each["text"].split(". ")[-1]) for each in played["rulings"] if each["rolls"]]
    assert credits_ == [("bo", "Dice given by Lee."), ("ana", "Dice given by Kim.")]
    assert played["session"]["seat"] == {"id": "seat-2", "name": "Lee", "members": ["bo"]}
    entries = gm.player.journal(after=3)["entries"]
    assert [(each["seat"], each["seatName"]) for each in entries] == [("seat-1", "Kim"), ("seat-2", "Lee")]


def test_a_players_note_is_open_and_says_who_wrote_it(gm):
    kim = seat(gm, "Kim", "ana")
    assert kim.writeNote(text="The GM is kind.")["rulings"][0]["text"] == "Note by Kim: The GM is kind."
    assert refusal(kim.writeNote, text="Psst.", secret=True).field == "secret"


def test_a_spectator_reads_what_players_do_and_changes_nothing(gm):
    watcher = seat(gm, "Max")
    assert watcher.session() | {"seat": None} == gm.player.session()
    changes = [each for each in OPERATIONS if each.kind.name == "CHANGE"]
    assert {refusal(getattr(watcher, each.name), **each.example).code for each in changes} == {"FORBIDDEN"}


def test_a_seat_is_offered_only_what_it_may_do(gm):
    def note_fields(who):
        return [
            set(each["input"]["properties"])
            for each in who.capabilities()["actions"]
            if each["name"] == "writeNote"
        ]

    kim, watching = seat(gm, "Kim", "ana"), seat(gm, "Max").capabilities()
    assert (watching["actions"], watching["rolls"]) == ([], [])
    assert note_fields(gm)[0] - note_fields(kim)[0] == {"secret"}
    assert kim.capabilities()["rolls"]
    gm.setOptions(playerDice=False)
    assert kim.capabilities()["rolls"] == []


def test_seats_are_listed_changed_and_left_alone_by_undo(gm):
    gm.setSupplies(personDays=1)
    kim, _ = seat(gm, "Kim", "ana"), seat(gm, "Max")
    assert gm.changeSeat(seat="seat-1", name="Kit", members=["bo"])["rulings"]
    assert gm.changeSeat(seat="seat-1", name="Kit", members=["bo"])["rulings"] == []
    gm.undo()
    own = {"id": "seat-1", "name": "Kit", "members": ["bo"], "sessions": [gm.id]}
    assert [each.seats()["seats"] for each in (kim, gm.player)] == [[own], []]
    assert [each["name"] for each in gm.seats()["seats"]] == ["Kit", "Max"]
    gm.revokeSeat(seat="seat-2")
    assert gm.addSeat(name="Max")["seat"]["id"] == "seat-3"


def test_a_bad_seat_is_refused_by_field(gm):
    kim = seat(gm, "Kim", "ana")
    refused = [
        refusal(gm.addSeat, name="Lee", members=["bo", "cy"]),
        refusal(gm.addSeat, name="Lee", members=["bo", "bo"]),
        refusal(gm.addSeat, name="Lee", token=gm.token),
        refusal(gm.replaceToken, role="GM", token=kim.token),
        refusal(gm.revokeSeat, seat="seat-9"),
    ]
    assert [each.field for each in refused] == ["members.1", "members.1", "token", "token", "seat"]
    assert gm.session()["version"] == 2


@pytest.mark.parametrize("stream", [server_sent, subscription])
@pytest.mark.parametrize("operation", ["revokeSeat", "replaceSeatToken"])
def test_a_revoked_token_loses_its_streams_and_no_other_does(rest, stream, operation):
    gm = rest.new_game()
    kim, lee = seat(gm, "Kim", "ana"), seat(gm, "Lee", "bo")
    with stream(kim) as kims, stream(lee) as lees:
        assert [next(each)["session"]["seat"]["name"] for each in (kims, lees)] == ["Kim", "Lee"]
        getattr(gm, operation)(seat="seat-1")
        with pytest.raises(Refused) as ended:
            next(kims)
        assert (ended.value.code, next(lees)["version"]) == ("UNAUTHENTICATED", 4)
    assert (refusal(kim.session).code, gm.player.session()["version"]) == ("UNAUTHENTICATED", 4)


def test_an_export_has_the_seats_and_not_their_tokens(gm):
    kim, file = seat(gm, "Kim", "ana"), gm.export()
    assert [each["tokenHash"] for each in file["seating"]["seats"]] == [""]
    copy = Seat.of(gm.client, gm.client.call("importSession", {"file": file}))
    assert refusal(Seat(gm.client, copy.id, kim.token).session).code == "UNAUTHENTICATED"
    token = copy.replaceSeatToken(seat="seat-1")["token"]
    assert Seat(gm.client, copy.id, token).session()["seat"] == kim.session()["seat"]
    file["seating"]["made"] = 0
    assert refusal(gm.client.call, "importSession", {"file": file}).field == "file.seating"


def test_a_seat_follows_its_members_and_a_spectator_stays(gm):
    lee, both, watcher = seat(gm, "Lee", "bo"), seat(gm, "Kim", "ana", "bo"), seat(gm, "Max")
    scouts = gm.splitParty(members=["bo"], name="Scouts")["newSession"]["id"]
    lee_there, both_there, watcher_there = (
        Seat(gm.client, scouts, each.token) for each in (lee, both, watcher)
    )
    assert [each["sessions"] for each in gm.seats()["seats"]] == [[scouts], [gm.id, scouts], [gm.id]]
    assert [each.session()["id"] for each in (lee_there, both, both_there, watcher)] == [
        scouts,
        gm.id,
        scouts,
        gm.id,
    ]
    assert (refusal(lee.session).code, refusal(watcher_there.session).code) == ("FORBIDDEN", "FORBIDDEN")
    assert scouts in refusal(lee.session).message
    assert refusal(lee.session).errors[0]["onwardSessionId"] == scouts
    assert lee_there.forage(foragers=["bo"], rolls=[roll("bo", 9)])["neededRolls"] == []
    gm.mergeParty(party=scouts)
    assert lee.session()["id"] == gm.id


def test_a_member_who_stays_behind_can_be_given_a_seat(gm):
    gm.setParty(members=["ana"])
    lee = seat(gm, "Lee", "bo")
    assert refusal(lee.session).code == "FORBIDDEN"
    gm.setParty(members=["ana", "bo"])
    assert lee.session()["seat"]["name"] == "Lee"


@pytest.mark.parametrize("stream", [server_sent, subscription])
def test_a_seats_stream_ends_when_its_member_leaves_the_party(rest, stream):
    gm = rest.new_game()
    with stream(seat(gm, "Lee", "bo")) as updates:
        next(updates)
        gm.splitParty(members=["bo"], name="Scouts")
        with pytest.raises(Refused) as ended:
            next(updates)
    assert ended.value.code == "FORBIDDEN"
