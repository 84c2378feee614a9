"""Assets among several parties: none is lost or doubled, and no party learns what another has done."""

from random import Random

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import Refused, Seat, refusal
from support.parties import campaign, split, stores
from support.table import east, hexes, sketch

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)


def ids(assets):
    return sorted(each.get("asset", each)["id"] for each in assets)


def everywhere(gm):
    whole = gm.campaign()
    return ids([*whole["leftAssets"], *(asset for party in whole["parties"] for asset in party["assets"])])


@IN_EACH
def test_another_party_takes_what_was_left_and_the_first_learns_it_only_on_coming_back(api, ruleset):
    gm = campaign(api, ruleset=ruleset, start=hexes((1, 1))[0], fog=False)
    gm.setAsset(id="a/b", kind="mule")
    others = split(gm, "bo")
    gm.player.leaveAssets()
    gm.player.travel(path=hexes((2, 1)))
    known = gm.player.session(), gm.player.campaign()
    assert ids(others.player.takeAssets()["session"]["assets"]) == ["a/b"]
    assert (gm.player.session(), gm.player.campaign()) == known
    assert ids(known[0]["leftAssets"]) == ["a/b"]
    back = gm.player.travel(path=hexes((1, 1)))
    assert back["session"]["leftAssets"] == []
    told = next(each for each in back["rulings"] if each["kind"] == "TRANSPORT")
    assert {"leftAssets": []} in [each["now"] for each in told["effects"] if each["kind"] == "ASSETS"]
    gm.undo()
    gm.undo()
    with pytest.raises(Refused, match="the asset 'a/b'"):
        gm.undo()
    others.undo()
    assert ids(gm.undo()["session"]["assets"]) == everywhere(gm) == ["a/b"]


def test_an_undo_cannot_bring_back_an_id_that_another_party_has_reused(rest):
    gm = campaign(rest)
    others = split(gm, "bo")
    gm.setAsset(id="bess", kind="mule")
    refusal(others.setAsset, id="bess", kind="horse")
    gm.removeAssets(assets=["bess"])
    others.setAsset(id="bess", kind="horse")
    with pytest.raises(Refused, match="Two assets"):
        gm.undo()


@IN_EACH
def test_splits_merges_undo_and_export_conserve_assets(rest, ruleset):
    dice, kinds = Random(ruleset), ["cart", "hireling", "mule", "rowboat"]
    gm = campaign(rest, ruleset=ruleset)
    for kind in kinds:
        gm.setAsset(id=kind, kind=kind)
    seats, floor, done = [gm], gm.session()["undoable"], set()
    for _ in range(70):
        seat = dice.choice(seats)
        action = dice.choice(
            ["split", "mergeParty", "disbandParty", "leaveAssets", "takeAssets", "undo", "redo"]
        )
        try:
            session = seat.session()
            some = [each for each in ids(session["assets"]) if dice.random() < 0.5]
            if action == "split":
                seats.append(split(seat, session["members"][-1]["id"], assets=some))
            elif action.endswith("Party"):
                getattr(gm, action)(party=seat.id)
            elif action != "undo" or seat is not gm or session["undoable"] > floor:
                getattr(seat, action)(**{"assets": some} if action == "leaveAssets" else {})
            done.add(action)
        except Refused:
            continue
        assert everywhere(gm) == kinds
    assert done >= {"split", "leaveAssets", "takeAssets", "undo"}
    gm.leaveAssets()
    copy = Seat.of(rest, rest.call("importSession", {"file": gm.export()}))
    assert copy.campaign()["leftAssets"] == gm.campaign()["leftAssets"] != []
    assert everywhere(copy) == kinds


def test_a_merge_brings_assets_together_and_a_disbanded_party_leaves_its_own(rest):
    gm = campaign(rest)
    for each in "abc":
        gm.setAsset(id=each, kind="mule")
    merging, disbanding = split(gm, "bo", assets=["b"]), split(gm, "cy", assets=["c"])
    assert ids(gm.mergeParty(party=merging.id)["session"]["assets"]) == ["a", "b"]
    gm.disbandParty(party=disbanding.id)
    assert ids(gm.takeAssets()["session"]["assets"]) == ["a", "b", "c"]


@IN_EACH
def test_a_forecast_boards_the_boat_that_the_party_moored(rest, ruleset):
    gm = campaign(
        rest, ["ana", "bo"], ruleset=ruleset, map=sketch(". . ~ ~ . ."), start=hexes((2, 1))[0], fog=False
    )
    gm.setAsset(id="rowboat", kind="rowboat")
    assert gm.travel(path=hexes((1, 1)))["session"]["leftAssets"][0]["moored"]
    goal = hexes((6, 1))[0]
    route, forecast = gm.player.route(to=goal), gm.player.forecast(to=goal, runs=20)
    assert route["hexes"] == hexes(*east(2, 6))
    told = [
        each["text"] for day in route["itinerary"] for each in day["rulings"] if each["kind"] == "TRANSPORT"
    ]
    assert told == ["The party boards the rowboat at 2,1.", "The party moors the rowboat at 5,1."]
    assert [each["day"] for each in forecast["arrivals"]] == [route["arrival"]["day"]]


@IN_EACH
@pytest.mark.parametrize("leaves_with", [[], ["mules"]])
def test_in_a_split_the_animals_load_goes_with_the_animals(rest, ruleset, leaves_with):
    members = [{"id": each, "survival": 6} for each in ("ana", "bo")]
    gm = campaign(rest, ruleset=ruleset, members=members)
    a_head = stores(gm) // 2
    # A mule takes on its whole load in the Western Reaches, and elsewhere its own food for as many days.
    a_mule = {"western_reaches": 30, "srd5": 10 * a_head}.get(ruleset, a_head)
    gm.setAsset(id="mules", kind="mule", count=4)
    gm.setSupplies(personDays=(laden := 2 * a_head + 4 * a_mule))
    scouts = split(gm, "bo", assets=leaves_with)
    with_mules, without = (scouts, gm) if leaves_with else (gm, scouts)
    assert (stores(with_mules), stores(without)) == (laden - a_head, a_head)


@IN_EACH
def test_short_stores_are_split_by_heads_whoever_has_the_barge(rest, ruleset):
    gm = campaign(rest, ruleset=ruleset, members=[{"id": each, "survival": 6} for each in ("ana", "bo")])
    gm.setAsset(id="boat", kind="keelboat" if ruleset == "srd5" else "barge")
    gm.setSupplies(personDays=6)
    assert stores(split(gm, "bo")) == 3
