"""Fifth edition and Pathfinder 2e, with what a GM prepares."""

import pytest

from support.clients import Seat
from support.table import east, hexes, sketch

pytestmark = pytest.mark.parametrize("ruleset", ["srd5", "pf2e"])
QUIET = ["WEATHER", "NAVIGATION", "EVENTS"]


def new_game(rest, ruleset, **setup):
    members = [{"id": "ana", "speed": 30, "level": 5}, {"id": "bo", "speed": 30, "level": 5}]
    return rest.new_game(
        start=hexes((1, 1))[0],
        **{"ruleset": ruleset, "map": sketch(". . . . ."), "members": members, "skip": QUIET, **setup},
    )


def test_a_quest_stops_travel_once_and_a_hidden_one_is_found_by_a_bare_total(rest, ruleset):
    gm, here = new_game(rest, ruleset, realDice=True), hexes((2, 1))[0]
    gm.placeQuest(name="The bell", first=here, last=here)
    gm.placeQuest(name="The clapper", first=here, last=here, hidden=True)
    trip = gm.player.travel(path=hexes(*east(2, 3)))
    assert (trip["stoppedBecause"], trip["session"]["position"]) == ("DISCOVERY", here)
    assert gm.player.search(searchers=["ana"])["stoppedBecause"] == "ROLL_NEEDED"
    found = gm.player.giveRolls(rolls=[{"purpose": "SEARCH", "total": 20}])
    assert "The party finds The clapper." in [each["text"] for each in found["rulings"]]
    gm.camp()
    assert gm.travel(path=hexes((1, 1), (2, 1)))["stoppedBecause"] == "ARRIVED"


def test_the_gms_own_table_gives_the_encounter_and_ends_downtime(rest, ruleset):
    gm = new_game(rest, ruleset)
    gm.setTables(tables=[{"key": "moor", "use": "ENCOUNTERS", "rows": [{"text": "A grey hound"}]}])
    gm.setOptions(skip=["WEATHER"])
    faces = {"srd5": {"EVENT": 1}, "pf2e": {"EVENT": 12, "EVENT_KIND": 10}}[ruleset]
    reply = gm.downtime(days=9, rolls=[{"purpose": each, "faces": [face]} for each, face in faces.items()])
    assert (reply["stoppedBecause"], reply["session"]["pendingEvent"]["name"]) == (
        "ENCOUNTER",
        "A grey hound",
    )


def test_downtime_stops_at_a_happening_in_a_new_season(rest, ruleset):
    gm = new_game(
        rest, ruleset, calendar={"preset": "GREGORIAN", "start": {"month": 2, "day": 26, "year": 1}}
    )
    gm.scheduleHappening(name="The fair", day=5)
    reply = gm.downtime(days=9)
    session = reply["session"]
    assert (reply["stoppedBecause"], session["day"], session["season"]) == ("HAPPENING", 5, "SPRING")


def test_a_day_that_is_half_played_goes_on_alike_after_export_and_import(rest, ruleset):
    gm = new_game(rest, ruleset, map=sketch(". ^ ^ ^ ."))
    gm.setAsset(id="mule", kind="mule")
    gm.spendHours(hours=2)
    gm.travel(path=hexes(*east(2, 5)))
    gm.recordHealth(member="bo", addOther=["poisoned"])
    copy = Seat.of(rest, rest.look_up("importSession", file=gm.export()))
    told = []
    for each in (gm, copy):
        rulings = each.camp()["rulings"] + each.travel(to=hexes((5, 1))[0])["rulings"]
        told.append([ruling["text"] for ruling in rulings])
    assert told[0] == told[1]


def test_a_hard_days_sailing_and_walking_is_planned_as_it_is_played(rest, ruleset):
    gm, goal = new_game(rest, ruleset, map=sketch(". " + "~ " * 6 + ". " * 6)), hexes((13, 1))[0]
    boat, orders = {"srd5": ("sailing_ship", {"extraHours": 16}), "pf2e": ("ship", {"push": True})}[ruleset]
    gm.setOptions(skip=[*QUIET, "HEALTH", "SUPPLIES"])
    gm.setAsset(id="boat", kind=boat)
    gm.setAsset(id="crew", kind="hireling", count=18)
    days = gm.route(to=goal, **orders)["itinerary"]
    planned = [each["text"] for day in days for each in day["rulings"] if each["kind"] == "MOVE"]
    played = [each["text"] for each in gm.travel(to=goal, **orders)["rulings"] if each["kind"] == "MOVE"]
    # The ship lands in fifth edition's 21st hour, too late for the party to walk on.
    assert (len(planned), len(played)) == (12, {"srd5": 7, "pf2e": 4}[ruleset])
    assert planned[: len(played)] == played
