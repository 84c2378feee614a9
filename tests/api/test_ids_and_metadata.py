"""Sites, ways, rivers and Encounters have ids that last, and a client can hang its own data on things."""

import pytest

from hexmarch.maps.grid import GRIDS, Layout
from hexmarch.maps.models import EncounterKind, Hex, Place, River, Site
from hexmarch.maps.world import World
from hexmarch.sessions.packing import pack_world, unpack_world
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, Seat, refusal
from support.table import east, hexes, sketch, way

ACTOR = {"foundry": {"actor": "Actor.x1", "tokens": [1, 2.5, None]}, "discord": 80351110224678912}


def put_sites(gm, *sites, col=2):
    gm.editMap(hexes=[{"col": col, "row": 1, "terrain": "grassland", "sites": list(sites)}])


def sites_of(seat, col=2):
    return next(each["sites"] for each in seat.map()["hexes"] if each["col"] == col)


def copy_of(api, gm):
    return Seat.of(api, api.call("importSession", {"file": gm.export()}))


def test_a_site_keeps_its_id_when_it_is_renamed_found_or_sent_again_without_it(api):
    gm = api.new_game(map=sketch(". . ."), skip=BY_HAND, start=hexes((2, 1))[0])
    put_sites(gm, {"name": "Well"}, {"name": "Well"}, {"name": "Tomb", "hidden": True})
    first, second, tomb = sites = sites_of(gm)
    ids = [site["id"] for site in sites]
    assert len(set(ids) - {None}) == 3
    put_sites(gm, second | {"name": "Dry well"}, {"name": "Tomb", "hidden": True, "note": "Cursed"})
    gm.search(searchers=["ana"], rolls=[{"purpose": "SEARCH", "faces": [20]}])
    assert [site["id"] for site in sites_of(gm.player)] == ids[1:]
    assert sites_of(copy_of(api, gm)) == sites_of(gm)
    put_sites(gm, first, tomb, col=3)
    assert not {site["id"] for site in sites_of(gm, col=3)} & set(ids)
    assert refusal(put_sites, gm, {"id": "mine", "name": "Well"}).field == "hexes.0.sites.0.id"


def test_ids_tell_players_nothing_of_what_is_hidden(api):
    def known_map(*hidden, road_end):
        roads = [way("TRAIL", *east(5, 6))] * len(hidden) + [way("ROAD", *east(1, road_end))]
        gm = api.new_game(map=sketch(". . . . . ."), skip=BY_HAND, fog=True)
        gm.editMap(addWays=roads)
        put_sites(gm, *hidden)
        put_sites(gm, *sites_of(gm), {"name": "Well"})
        return gm.player.map()

    plain = known_map(road_end=2)
    assert plain == known_map({"name": "Well", "hidden": True}, {"name": "Tomb", "hidden": True}, road_end=6)
    assert plain["ways"][0]["id"]


def test_a_chain_is_removed_by_its_id_whatever_has_gone_before_it(api):
    roads = [way("ROAD", *east(1, 2)), way("ROAD", *east(1, 2)), way("PATH", *east(2, 3)) | {"id": "mine"}]
    gm = api.new_game(map=sketch(". . .", ways=roads, rivers=[east(1, 3)]), skip=BY_HAND)
    first, twin, mine = (each["id"] for each in gm.map()["ways"])
    assert (first != twin, mine) == (True, "mine")
    gm.editMap(removeWayIds=[first], removeRiverIds=[gm.map()["rivers"][0]["id"]])
    assert refusal(gm.editMap, removeWayIds=[twin, first]).field == "removeWayIds.1"
    gm.editMap(removeWayIds=[mine], addWays=[way("ROAD", *east(2, 3)) | {"id": mine}])
    for seat in (gm, gm.player, copy_of(api, gm)):
        left = seat.map()
        assert [(each["id"], each["kind"]) for each in left["ways"]] == [(twin, "ROAD"), (mine, "ROAD")]
        assert left["rivers"] == []


def test_a_map_stored_without_ids_has_those_that_it_would_be_given_today():
    ruin = Place(terrain="hills", sites=(Site(name="Ruin"),))
    river = River(hexes=(Hex.at((1, 1)),))
    old = World("Old", GRIDS[Layout.EVEN_Q], {(1, 1): ruin, (2, 1): ruin}, rivers=(river, river))
    loaded = unpack_world(pack_world(old).content)
    assert loaded.to_map() == World.of(old.to_map()).to_map()
    ids = [place.sites[0].id for place in loaded.places.values()] + [each.id for each in loaded.rivers]
    assert len(set(ids) - {None}) == 4


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_metadata_comes_back_as_it_was_given_and_reaches_the_encounter(api, ruleset):
    rows = [{"kind": kind, "name": "Wolves", "metadata": ACTOR} for kind in EncounterKind]
    drawn = sketch(". .", territory={"encounters": rows, "encountersAlone": True, "dangerLevel": 10})
    gm = api.new_game(
        ruleset=ruleset,
        map=drawn,
        members=[{"id": "ana", "metadata": ACTOR}],
        skip=["WEATHER", "SUPPLIES", "HEALTH"],
    )

    def next_met():
        return gm.session()["pendingEvent"] or gm.downtime(days=100)["session"]["pendingEvent"]

    met = next_met()
    gm.resolveEvent()
    again = next_met()
    assert met["id"] != again["id"]
    put_sites(gm, {"name": "Den", "metadata": ACTOR})
    gm.changeMember(member="ana", changes={"metadata": {}})
    gm.undo()
    for seat in (gm, gm.player, copy_of(api, gm)):
        session = seat.session()
        holders = (session["members"][0], session["pendingEvent"], sites_of(seat)[0])
        assert [each["metadata"] for each in holders] == [ACTOR] * 3
        assert session["pendingEvent"]["id"] == again["id"]


@pytest.mark.parametrize("metadata", [{"a": "x" * 2000}, {"a": [[[[[[[[1]]]]]]]]}])
def test_too_much_metadata_is_refused_by_its_field(api, metadata):
    refused = refusal(api.new_game, members=[{"id": "ana", "metadata": metadata}])
    assert (refused.field, "at most" in refused.message) == ("members.0.metadata", True)
    assert refused.code == "INVALID_CHOICE"


@pytest.mark.parametrize("sign", [1, -1])
def test_metadata_holds_only_numbers_that_an_export_brings_back(rest, sign):
    largest = {"n": [sign * (2**63 - 1)]}
    file = rest.new_game(members=[{"id": "ana", "metadata": largest}]).export()
    assert rest.send("importSession", {"file": file}).json()["session"]["members"][0]["metadata"] == largest
    for number in sign * 2**63, sign * 10**30:
        refused = refusal(rest.new_game, members=[{"id": "ana", "metadata": {"n": [number]}}])
        assert (refused.code, refused.field) == ("INVALID_CHOICE", "members.0.metadata")
        reply = rest.http.post("/v1/imports", json=file | {"number": number})
        assert (reply.status_code, reply.json()["code"]) == (409, "INVALID_EXPORT")


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_game_full_of_metadata_can_be_planned_in_and_drawn(rest, ruleset):
    rows = [{"kind": "MONSTER", "name": "Wolves", "metadata": ACTOR}]
    drawn = sketch(". . .", territory={"encounters": rows})
    drawn["hexes"][1]["sites"] = [{"name": "Den", "metadata": ACTOR}]
    table = (
        {"events": {"encounters": {"rows": rows}}}
        if ruleset == "spags"
        else {"encounters": {"table": {"rows": rows}}}
    )
    members = [{"id": "ana", "metadata": ACTOR}]
    gm = rest.new_game(ruleset=ruleset, map=drawn, members=members, houseRules=table, fog=False)
    (goal,) = hexes((3, 1))
    for seat in (gm, gm.player):
        assert seat.route(to=goal)["itinerary"]
        assert seat.forecast(to=goal, runs=5)["runs"] == 5
        assert "<svg" in seat.picture()
    assert "Actor.x1" in str(gm.rules())
    assert gm.syncMembers(members=gm.session()["members"])["rulings"] == []
