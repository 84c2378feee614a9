"""Real dice as they come from a table or a VTT: totals, bonuses, and rolls that are given one at a time."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Seat, refusal
from support.table import ANA, BO, hexes, sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
FORAGERS = ["ana", "bo"]


def roll(member, *faces, purpose="FORAGE", **more):
    return {"purpose": purpose, "member": member, "faces": list(faces), **more}


def new_game(api, **setup):
    return api.new_game(**{"map": sketch(". . ."), "skip": BY_HAND, "realDice": True, **setup})


def of_kind(reply, kind="FORAGE"):
    return [ruling for ruling in reply["rulings"] if ruling["kind"] == kind]


def faces(reply):
    return [(each["member"], *each["rolls"][0]["faces"]) for each in of_kind(reply)]


def waited_for(seat):
    return [each["member"] for each in seat.session()["pending"]["neededRolls"]]


def state(seat):
    return {name: value for name, value in seat.session().items() if name not in ("version", "redoable")}


def played(seat):
    """What play has changed, which two sessions can have in common."""
    session = {name: value for name, value in state(seat).items() if name not in ("id", "undoable")}
    return session, seat.map()["hexes"]


def test_a_total_holds_every_modifier_and_a_bonus_is_added_to_the_sheets(api):
    rolls = [
        {"purpose": "FORAGE", "member": "ana", "total": 25},
        roll("bo", 10, bonus=2, bonusName="guidance"),
    ]
    ana, bo = of_kind(new_game(api).player.forage(foragers=FORAGERS, rolls=rolls))
    assert (ana["check"]["total"], ana["rolls"][0]["faces"]) == (25, [])
    assert ana["text"].endswith(" Total given by a player.")
    assert [(each["name"], each["value"]) for each in bo["check"]["modifiers"]] == [
        ("Survival", 3),
        ("guidance", 2),
    ]
    assert bo["check"]["total"] == 15
    assert bo["text"].endswith(" Dice given by a player, with +2 for guidance.")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        (roll("ana"), "rolls.0.faces"),
        (roll("ana", total=12, bonus=1), "rolls.0.bonus"),
        (roll("ana", 21, total=12), "rolls.0.faces"),
        (roll(None, purpose="WEATHER", total=3), "rolls.0.total"),
        (roll(None, 3, purpose="WEATHER", bonus=3), "rolls.0.bonus"),
        (roll("ana", 3, purpose="NAVIGATION"), "rolls.0"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_by_field_and_changes_nothing(api, given, field):
    gm = new_game(api)
    before = gm.forage(foragers=FORAGERS)["session"]
    refused = refusal(gm.giveRolls, rolls=[given])
    assert (refused.code, refused.field, gm.session()) == ("INVALID_ROLL", field, before)


def test_the_gm_can_forbid_players_dice(api):
    gm = new_game(api, playerDice=False)
    assert refusal(gm.player.forage, foragers=["ana"], rolls=[roll("ana", 20)]).code == "FORBIDDEN"
    gm.player.forage(foragers=FORAGERS)
    assert refusal(gm.player.giveRolls, rolls=[roll("ana", 20)]).field == "rolls"
    gm.giveRolls(rolls=[roll("ana", 4)])
    assert gm.setOptions(playerDice=True)["session"]["playerDice"]
    assert faces(gm.player.giveRolls(rolls=[roll("bo", 5)])) == [("ana", 4), ("bo", 5)]


@IN_EACH
def test_each_roll_is_kept_the_last_plays_the_action_and_one_undo_takes_it_all_back(api, ruleset):
    gm = new_game(api, ruleset=ruleset)
    before = state(gm)
    gm.player.forage(foragers=FORAGERS)
    pending = gm.player.session()["pending"]
    assert (pending["action"], waited_for(gm.player)) == ("forage", FORAGERS)
    first = gm.player.giveRolls(rolls=[roll("bo", 2)])
    assert [each["text"] for each in first["rulings"]] == ["Bo's forage roll is given by a player: 2."]
    assert (first["stoppedBecause"], first["unusedRolls"], waited_for(gm)) == ("ROLL_NEEDED", [], ["ana"])
    assert refusal(gm.player.giveRolls, rolls=[roll("bo", 20)]).code == "ALREADY_DONE"
    last = gm.player.giveRolls(rolls=[roll("ana", 17)])
    assert (faces(last), last["session"]["pending"]) == ([("ana", 17), ("bo", 2)], None)
    check, told = of_kind(last)[0]["check"], pending["neededRolls"][0]
    assert (told["dc"], told["modifier"] + 17) == (check["dc"], check["total"])
    assert refusal(gm.player.giveRolls, rolls=[roll("ana", 17)]).code == "NOTHING_TO_DO"

    after = state(gm)
    gm.undo()
    entries = gm.journal()["entries"]
    assert (state(gm), [each["undone"] for each in entries]) == (before, [False, True, True, True, False])
    assert (entries[-1]["concerns"], entries[-1]["alsoConcerns"]) == (2, [3, 4])
    gm.redo()
    assert (state(gm), any(each["undone"] for each in gm.journal()["entries"])) == (after, False)


@IN_EACH
def test_what_is_done_while_rolls_are_awaited_outlasts_the_one_undo(api, ruleset):
    gm, twin = new_game(api, ruleset=ruleset), new_game(api, ruleset=ruleset)
    states = [played(twin)]

    def in_both(name, **fields):
        for seat in gm, twin:
            getattr(seat, name)(**fields)
        states.append(played(twin))

    gm.player.forage(foragers=FORAGERS)
    in_both("writeNote", text="Hurry up, Bo.")
    in_both("changeMember", member="bo", changes={"hitPoints": 2})
    gm.player.batch(actions=[{"name": "giveRolls", "input": {"rolls": [roll("bo", 2)]}}])
    in_both("editMap", hexes=[{"col": 3, "row": 1, "terrain": "forest"}])
    gm.player.giveRolls(rolls=[roll("ana", 17)])
    states.append(played(gm))
    gm.undo()
    assert [each["version"] for each in gm.journal()["entries"] if each["undone"]] == [2, 5, 7]
    for expected in states[3:0:-1]:
        assert played(gm) == expected
        gm.undo()
    for expected in states[:-1]:
        assert played(gm) == expected
        gm.redo()
    assert played(gm) == states[-1]


def half_travelled(api):
    gm = new_game(api, map=sketch("v" + " f" * 8), skip=["WEATHER", "EVENTS", "SUPPLIES", "DISEASE"])
    left = gm.player.travel(to={"col": 9, "row": 1})["remainingPath"]
    before, reply = played(gm), gm.player.travel(path=left)
    assert (reply["stoppedBecause"], bool(of_kind(reply, "MOVE"))) == ("ROLL_NEEDED", True)
    return gm, before


def test_a_note_amid_a_journey_does_not_divide_its_undo(api):
    gm, before = half_travelled(api)
    gm.player.writeNote(text="Which way?")
    gm.player.giveRolls(rolls=[roll("ana", purpose="NAVIGATION", total=30)])
    gm.undo()
    assert (played(gm), "Which way?" in json.dumps(gm.player.journal())) == (before, True)
    gm.undo()
    assert (played(gm), "Which way?" in json.dumps(gm.player.journal())) == (before, False)


def test_a_change_amid_a_journey_keeps_the_part_that_it_rests_on(api):
    gm, _ = half_travelled(api)
    gm.setSupplies(personDays=77)
    midway = played(gm)
    gm.player.giveRolls(rolls=[roll("ana", purpose="NAVIGATION", total=30)])
    gm.undo()
    assert played(gm) == midway


@IN_EACH
def test_a_roll_sent_alone_with_the_action_is_no_free_reroll(api, ruleset):
    player = new_game(api, ruleset=ruleset).player
    player.forage(foragers=FORAGERS, rolls=[roll("ana", 1)])
    for dodge, fields in (player.camp, {}), (player.forage, {"foragers": ["bo"], "rolls": [roll("bo", 9)]}):
        assert refusal(dodge, **fields).code == "OUT_OF_ORDER"
    reply = player.forage(foragers=FORAGERS, rolls=[roll("ana", 20), roll("bo", 9)])
    assert faces(reply) == [("ana", 1), ("bo", 9)]
    assert [each["faces"] for each in reply["unusedRolls"]] == [[20]]


@IN_EACH
def test_an_action_can_still_be_sent_again_with_its_rolls(api, ruleset):
    gm = new_game(api, ruleset=ruleset)
    if ruleset == "srd5":  # A party that has not set out forages with Advantage.
        gm.travel(path=hexes((2, 1)), pace="normal")
    before = gm.session()["undoable"]
    reply = gm.player.forage(foragers=FORAGERS, rolls=[{"purpose": "FORAGE", "faces": [7]}])
    assert reply["neededRolls"] == [{"purpose": "FORAGE", "member": "bo", "dice": "1d20"}]
    reply = gm.player.forage(foragers=FORAGERS, rolls=[*reply["unusedRolls"], roll("bo", 7)])
    assert (faces(reply), reply["unusedRolls"]) == ([("ana", 7), ("bo", 7)], [])
    assert gm.session()["undoable"] == before + 1


@IN_EACH
def test_the_gm_can_roll_the_rest_or_cancel(api, ruleset):
    gm = new_game(api, ruleset=ruleset)
    gm.player.forage(foragers=FORAGERS, rolls=[roll("ana", 1)])
    assert refusal(gm.player.giveRolls, rollTheRest=True).code == "FORBIDDEN"
    assert gm.cancelPending()["session"]["pending"] is None
    gm.undo()
    ana, bo = of_kind(gm.giveRolls(rollTheRest=True))
    by_the_service = of_kind(new_game(api, ruleset=ruleset, realDice=False).forage(foragers=FORAGERS))[1]
    assert (ana["rolls"][0]["faces"], bo["rolls"], bo["text"]) == (
        [1],
        by_the_service["rolls"],
        by_the_service["text"],
    )


def test_what_is_waited_for_follows_the_gms_changes_and_outlasts_an_export(api):
    gm = new_game(api)
    gm.player.forage(foragers=FORAGERS, rolls=[roll("ana", 1)])
    gm.writeNote(text="Hm.", secret=True)
    gm.changeMember(member="bo", changes={"survival": 9})
    assert [each["modifier"] for each in gm.session()["pending"]["neededRolls"]] == [9]
    copy = Seat.of(api, api.call("importSession", {"file": gm.export()}))
    assert faces(copy.player.giveRolls(rolls=[roll("bo", 2)])) == [("ana", 1), ("bo", 2)]
    assert gm.removeMember(member="bo")["session"]["pending"] is None


def test_travel_goes_on_along_the_path_that_is_left(api):
    gm = new_game(api, map=sketch("v" + " f" * 8), skip=["WEATHER", "EVENTS", "SUPPLIES", "DISEASE"])
    left = gm.player.travel(to={"col": 9, "row": 1})["remainingPath"]
    gm.player.travel(path=left)
    assert gm.player.session()["pending"]["remainingPath"] == hexes((8, 1), (9, 1))
    reply = gm.player.giveRolls(rolls=[roll("ana", purpose="NAVIGATION", total=30)])
    assert (reply["stoppedBecause"], reply["remainingPath"]) == ("ARRIVED", [])


def test_rolls_given_at_the_same_moment_are_all_kept(rest):
    ids = [f"m{number}" for number in range(8)]
    gm = new_game(rest, members=[ANA, BO, *({"id": each} for each in ids)])
    gm.forage(foragers=ids)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: gm.player.giveRolls(rolls=[roll(ids[n], n + 1)]), range(8)))
    assert list(filter(None, map(faces, replies))) == [[(each, n + 1) for n, each in enumerate(ids)]]


def test_a_lost_reply_does_not_give_a_roll_twice(api):
    gm = new_game(api)
    gm.camp(
        periods=1,
        duties=[{"member": "ana", "activities": ["FORAGE"]}, {"member": "bo", "activities": ["FORAGE"]}],
    )
    first, again = (gm.player.giveRolls(rolls=[roll(None, 3)], key="one") for _ in range(2))
    assert (first, waited_for(gm)) == (again, ["bo"])
