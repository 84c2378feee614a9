"""What the parties of a campaign share, what they keep apart, and what undo does between them."""

import random
import re

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import Refused, refusal
from support.parties import campaign, seat_at, split
from support.streams import server_sent, subscription
from support.table import hexes

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
SWAMP = {"hexes": [{"col": 2, "row": 1, "terrain": "swamp"}]}


def known(seat):
    return {(each["col"], each["row"]) for each in seat.player.map()["hexes"]}


def other_weather(gm):
    return next(each for each in gm.rules()["weathers"] if each != gm.session()["weather"])


def reason(call):
    refused = refusal(call)
    assert refused.code == "BUILT_UPON"
    return refused.message


@IN_EACH
def test_every_party_has_the_same_weather_on_a_date(rest, ruleset):
    gm = campaign(rest, ruleset=ruleset, skip=["EVENTS", "SUPPLIES", "DISEASE"])
    scouts = split(gm, "di")
    days = [gm.wait()["session"]["weather"] for _ in range(8)]
    gm.setSeason(season="WINTER")
    assert [scouts.wait()["session"]["weather"] for _ in range(8)] == days
    assert len(set(days)) > 1


@IN_EACH
def test_todays_weather_reaches_the_parties_on_that_date_and_no_other(api, ruleset):
    gm = campaign(api, ruleset=ruleset)
    today, ahead = split(gm, "di"), split(gm, "cy")
    ahead.wait()
    before, chosen, untouched = today.session(), other_weather(gm), ahead.session()
    gm.setWeather(weather=chosen)
    assert (today.session()["weather"], ahead.session()) == (chosen, untouched)
    (entry,) = today.player.journal(after=before["version"])["entries"]
    assert (entry["action"], entry["rulings"][0]["kind"]) == ("campaignChange", "WEATHER")
    gm.undo()
    assert today.session() == before | {"version": before["version"] + 2}


def test_a_party_whose_day_is_undone_gets_the_weather_since_set_for_the_day_before(rest):
    gm = campaign(rest)
    scouts, chosen = split(gm, "di"), other_weather(gm)
    scouts.wait()
    gm.setWeather(weather=chosen)
    assert scouts.undo()["session"]["weather"] == chosen


def test_a_house_rule_must_fit_every_party(rest):
    gm = campaign(rest, ruleset="western_reaches")
    scouts = split(gm, "di")
    scouts.changeMember(member="di", changes={"renown": 100})
    bands = next(
        each for each in gm.rules()["rules"] if "bands" in each["data"] and each["id"].startswith("renown")
    )
    group, name = bands["id"].split(".")
    gm.setHouseRules(houseRules={group: {name: {"bands": bands["data"]["bands"][:1]}}})
    assert scouts.session()["members"][0]["standing"] == gm.session()["members"][0]["standing"]
    gm.undo()
    assert scouts.session()["members"][0]["standing"] != gm.session()["members"][0]["standing"]


@IN_EACH
def test_each_party_has_its_own_fog_until_maps_are_shared(api, ruleset):
    gm = campaign(api, ruleset=ruleset, fog=True)
    scouts, at_home = split(gm, "di"), known(gm)
    scouts.setPosition(position=hexes((5, 2))[0])
    assert known(gm) == at_home < known(scouts)
    scouts.shareMaps()
    assert known(gm) == known(scouts)
    assert scouts.shareMaps()["rulings"] == []
    scouts.setPosition(position=hexes((8, 2))[0])
    assert (8, 2) not in known(gm)
    gm.shareMaps(parties=[scouts.id], always=True)
    scouts.setPosition(position=hexes((9, 1))[0])
    gm.hide(hexes=hexes((5, 2)))
    assert known(gm) == known(scouts) > at_home
    assert (5, 2) not in known(gm)
    shared = known(gm)
    gm.stopSharingMaps()
    scouts.reveal(hexes=hexes((5, 2)))
    assert known(gm) == shared < known(scouts)


def test_undo_takes_from_a_shared_map_only_what_that_party_alone_had_seen(rest):
    gm = campaign(rest, fog=True)
    scouts = split(gm, "di")
    gm.shareMaps(always=True)
    scouts.reveal(hexes=hexes((7, 1), (8, 1)))
    gm.reveal(hexes=hexes((7, 1)))
    scouts.undo()
    assert known(scouts) & {(7, 1), (8, 1)} == {(7, 1)}


@IN_EACH
def test_the_map_tells_visited_from_seen(api, ruleset):
    gm = campaign(api, ruleset=ruleset, fog=True)
    gm.travel(path=hexes((2, 1), (3, 1)))
    explored = gm.player.explored()
    assert explored["visited"] == hexes((1, 1), (2, 1), (3, 1))
    assert {(each["col"], each["row"]) for each in explored["seen"]} == known(gm) - {(1, 1), (2, 1), (3, 1)}
    assert gm.player.picture(legend=False).count('href="#hx-visited"') == 3
    gm.undo()
    assert gm.player.explored()["visited"] == hexes((1, 1))


@IN_EACH
@pytest.mark.rule("spags:table.meetings")
def test_only_the_gm_is_told_when_two_parties_meet_and_sees_both(api, ruleset):
    gm = campaign(api, ruleset=ruleset)
    scouts = split(gm, "di", name="<Owls>")
    scouts.travel(path=hexes((2, 1)))
    version = scouts.session()["version"]
    trip = gm.player.travel(path=hexes((2, 1), (3, 1)))
    (met,) = [each for each in gm.journal()["entries"][-1]["rulings"] if each["kind"] == "MEETING"]
    assert (met["hex"], "<Owls>" in met["text"], trip["stoppedBecause"]) == (
        hexes((2, 1))[0],
        True,
        "ARRIVED",
    )
    assert ("Owls" in str(trip), scouts.session()["version"]) == (False, version)
    assert ["&lt;Owls&gt;" in each.picture() for each in (gm, gm.player)] == [True, False]


@IN_EACH
def test_undo_leaves_another_party_alone(api, ruleset):
    gm = campaign(api, ruleset=ruleset, skip=["EVENTS", "DISEASE"], fog=True)
    scouts, before = split(gm, "di"), gm.session()
    gm.wait()
    after = scouts.wait()["session"]
    assert gm.undo()["session"] == before | {"version": before["version"] + 2, "redoable": 1}
    assert scouts.session() == after
    assert gm.redo()["session"]["weather"] == after["weather"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda gm: gm.editMap(**SWAMP), "on that part of the map"),
        (lambda gm: gm.setSeason(season="WINTER"), "with those options"),
        (lambda gm: gm.setWeather(weather=other_weather(gm)), "in that weather"),
        (
            lambda gm: gm.setHouseRules(houseRules={"table": {"hitPoints": {"firstLevel": 9}}}),
            "under those rules",
        ),
    ],
)
def test_undo_is_refused_while_another_party_has_played_on_the_change(rest, change, words):
    gm = campaign(rest)
    scouts = split(gm, "di", name="Scouts")
    change(gm)
    scouts.travel(path=hexes((2, 1), (3, 1)))
    assert f"Scouts has since played on {words}" in reason(gm.undo)
    scouts.undo()
    gm.undo()


def test_a_map_edit_that_no_party_has_come_near_can_be_undone(rest):
    gm = campaign(rest)
    scouts = split(gm, "di")
    gm.editMap(**SWAMP)
    scouts.travel(path=hexes((1, 2)))
    gm.undo()
    assert "swamp" not in str(scouts.map()["hexes"])


def test_undo_never_loses_or_doubles_a_character(rest):
    gm = campaign(rest)
    scouts = split(gm, "di", name="Scouts")
    gm.setParty(members=["ana", "bo"])
    scouts.setParty(members=["di", "cy"])
    assert "'cy'" in reason(gm.undo)
    gm.removeMember(member="bo")
    scouts.addMember(member={"id": "bo"})
    assert "Two characters have the id 'bo'" in reason(gm.undo)
    scouts.undo(), scouts.undo(), gm.undo(), gm.undo()
    assert "'cy'" in reason(scouts.redo)
    scouts.setSupplies(personDays=1)
    assert "Scouts has acted since" in reason(gm.undo)


def test_a_merge_cannot_be_redone_once_the_other_party_has_changed(rest):
    gm = campaign(rest)
    scouts = split(gm, "di", name="Scouts")
    gm.mergeParty(party=scouts.id)
    gm.undo()
    scouts.setSupplies(personDays=99)
    assert "Scouts" in reason(gm.redo)


def answer(call, campaign_id, **fields):
    """Less the id and the times of day, which differ between any two games."""
    try:
        return re.sub(f"{campaign_id}|'time': '[^']*'", "", str(call(**fields)))
    except Refused as refused:
        return str(refused.errors).replace(campaign_id, "")


@IN_EACH
def test_campaigns_that_differ_only_in_another_partys_secrets_look_the_same_to_a_player(api, ruleset):
    def play(secrets):
        gm = campaign(api, ruleset=ruleset, fog=True, skip=["EVENTS", "NAVIGATION"])
        gm.setParty(members=["ana", "bo"])
        others, player, seen = seat_at(gm, gm.addParty(members=["di"])), gm.player, []
        for step in range(8):
            for _ in range(secrets.randint(1, 4)):
                anywhere, word = (
                    hexes((secrets.randint(1, 9), secrets.randint(1, 2)))[0],
                    str(secrets.random()),
                )
                name, fields = secrets.choice(
                    [
                        ("setPosition", {"position": anywhere}),
                        ("setPosition", {"position": hexes((2, 1))[0]}),
                        ("camp", {}),
                        ("wait", {}),
                        ("nameParty", {"name": word}),
                        ("writeNote", {"text": word}),
                        ("reveal", {"hexes": [anywhere]}),
                        ("editMap", {"hexes": [{"col": 9, "row": 3, "terrain": "swamp", "name": word}]}),
                        ("addMember", {"member": {"id": word}, "bench": secrets.random() < 0.5}),
                        ("undo", {}),
                    ]
                )
                answer(getattr(others, name), gm.id, **fields)
            seen.append(answer(player.travel, gm.id, path=hexes((2 - step % 2, 1))))
            seen.append(answer(player.camp, gm.id))
        reads = ("session", "campaign", "explored", "map", "picture", "journal", "travelLog", "capabilities")
        seen += [answer(getattr(player, name), gm.id) for name in reads]
        seen += [answer(player.forecast, gm.id, to=hexes((2, 1))[0], runs=5)]
        return seen, answer(gm.campaign, gm.id)

    (first, first_truth), (second, second_truth) = play(random.Random(1)), play(random.Random(2))
    assert first == second
    assert first_truth != second_truth


@pytest.mark.parametrize("stream", [server_sent, subscription])
def test_a_stream_brings_what_reaches_its_party_and_ends_with_a_merge(rest, stream):
    gm = campaign(rest)
    scouts = split(gm, "di")
    with stream(scouts.player, 0) as updates:
        assert next(updates)["action"] == "splitParty"
        gm.writeNote(text="Not for the scouts.")
        gm.setSeason(season="WINTER")
        update = next(updates)
        assert (update["version"], update["session"]["season"]) == (2, "WINTER")
        gm.mergeParty(party=scouts.id)
        assert gm.id in refusal(next, updates).message
