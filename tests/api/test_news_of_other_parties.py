"""A party's ETags and stream tell of what it can know, and of nothing else."""

import json

import pytest

from support.clients import Seat, bearer
from support.parties import campaign, split
from support.table import hexes


def tag_of(seat):
    return seat.client.http.get(f"/v1/sessions/{seat.id}", headers=bearer(seat.token)).headers["etag"]


def stream(seat, after):
    address = f"/v1/sessions/{seat.id}/updates?after={after}"
    return seat.client.http.stream("GET", address, headers=bearer(seat.token))


def updates_in(reply):
    return (json.loads(line[5:]) for line in reply.iter_lines() if line.startswith("data:"))


def test_a_players_etag_stays_while_only_another_party_acts(rest):
    gm = campaign(rest, fog=True)
    scouts, kim = split(gm, "di"), Seat(rest, gm.id, gm.addSeat(name="Kim", members=["ana"])["token"])
    tags, for_the_gm = (tag_of(gm.player), tag_of(kim)), tag_of(gm)
    scouts.travel(path=hexes((2, 1), (3, 1)))
    scouts.editMap(changeHexes=[{"hexes": hexes((9, 3)), "terrain": "swamp"}])
    scouts.addSeat(name="Lee", members=["di"])
    scouts.undo()
    assert (tag_of(gm.player), tag_of(kim)) == tags
    assert tag_of(gm) != for_the_gm
    headers = bearer(kim.token) | {"If-Match": tags[1]}
    waits = [rest.http.post(f"/v1/sessions/{gm.id}/wait", json={}, headers=headers) for _ in range(2)]
    assert [each.status_code for each in waits] == [200, 412]


ROAD = {"id": "high", "kind": "ROAD", "hexes": hexes((1, 1), (2, 1))}


@pytest.mark.parametrize(
    ("operation", "fields"),
    [
        ("setSeason", {"season": "WINTER"}),
        ("changeSeat", {"seat": "seat-1", "name": "Kimberley"}),
        ("setParty", {"members": ["di", "cy"]}),
        ("editMap", {"removeWayIds": ["high"], "addWays": [ROAD | {"name": "The High Road"}]}),
    ],
)
def test_it_changes_when_another_party_changes_what_the_player_reads(rest, operation, fields):
    gm = campaign(rest, fog=True)
    scouts = split(gm, "di")
    gm.editMap(addWays=[ROAD])
    gm.setParty(members=["ana"])
    kim = Seat(rest, gm.id, gm.addSeat(name="Kim", members=["ana", "cy"])["token"])
    tag, read = tag_of(kim), (kim.session(), kim.seats(), kim.map())
    getattr(scouts, operation)(**fields)
    assert (kim.session(), kim.seats(), kim.map()) != read
    assert tag_of(kim) != tag


def test_what_a_sharer_sees_comes_down_the_stream_of_those_who_share(rest):
    gm = campaign(rest, fog=True)
    scouts, apart = split(gm, "di"), split(gm, "cy")
    gm.shareMaps(parties=[scouts.id], always=True)
    version, unshared = gm.session()["version"], apart.session()["version"]
    with stream(gm.player, version) as reply:
        scouts.reveal(hexes=hexes((8, 1)))
        scouts.writeNote(text="Nothing new is seen.")
        scouts.undo()
        scouts.undo()
        assert (gm.session()["version"], apart.session()["version"]) == (version + 2, unshared)
        updates = updates_in(reply)
        effects = [next(updates)["rulings"][0]["effects"][0] for _ in range(2)]
    assert [(each["kind"], each["hexes"]) for each in effects] == [
        ("HEXES_SEEN", hexes((8, 1))),
        ("HEXES_HIDDEN", hexes((8, 1))),
    ]


def test_a_stream_outlasts_a_change_that_is_not_announced(rest):
    gm = campaign(rest)
    with stream(gm.player, 0) as reply:
        updates = updates_in(reply)
        assert next(updates)["version"] == 1
        for day in range(2, 12):
            gm.planWeather(days=[{"day": day, "weather": "downpour"}])
        gm.writeNote(text="Rain is coming.")
        assert next(updates).get("version") == 2
