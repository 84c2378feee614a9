"""A journey through each interface."""

import json

import pytest

from support.clients import BY_HAND, GraphQLClient, RestClient, refusal, without_times_of_day
from support.processes import Service
from support.table import east, hexes, sketch, way

ROAD = sketch(". . . . . . f ^", ways=[way("ROAD", *east(1, 5))])


def test_a_party_travels_forages_and_earns_glory(api):
    gm = api.new_game(map=ROAD, skip=BY_HAND)

    trip = gm.player.travel(path=hexes(*east(2, 5)))
    moves = [(ruling["period"], ruling["hex"]["col"], ruling["origin"]) for ruling in trip["rulings"]]
    assert moves == [(1, 2, "BOOK"), (1, 3, "BOOK"), (1, 4, "BOOK"), (2, 5, "BOOK")]
    assert (trip["remainingPath"], trip["stoppedBecause"]) == ([], "ARRIVED")

    gm.setWeather(weather="downpour")
    found = gm.player.forage(foragers=["ana"], rolls=[{"purpose": "FORAGE", "member": "ana", "faces": [18]}])
    check = found["rulings"][0]["check"]
    assert (check["total"], check["dc"], check["success"]) == (24, 20, True)
    assert [(part["name"], part["value"]) for part in check["dcModifiers"]] == [
        ("grassland", 15),
        ("downpour", 5),
    ]
    assert found["session"]["supplies"] == {"personDays": 11, "partyDays": 5, "remainder": 1}

    session = gm.recordDeed(kind="GLORY", amount=2)["session"]
    assert (session["glory"], session["notoriety"], session["version"], session["period"]) == (2, 0, 5, 4)
    assert gm.session() == session


def test_a_path_with_an_illegal_step_is_refused_whole(api):
    gm = api.new_game(map=ROAD, skip=BY_HAND)
    before = gm.session()

    refused = refusal(gm.travel, path=hexes(*east(2, 8)))

    assert (refused.code, refused.field) == ("IMPASSABLE", "path.6")
    assert refused.message == "8,1 is a mountain with no pass from 7,1. From 7,1 the party can go to 6,1."
    assert gm.session() == before


def test_both_interfaces_give_the_same_answers(rest, gql):
    def play(client):
        gm = client.new_game()
        replies = [
            gm.travel(path=hexes((3, 7), (4, 7), (5, 8))),
            gm.forage(foragers=["ana", "bo"]),
            gm.camp(),
            gm.undo(),
        ]
        for reply in replies:
            del reply["session"]["id"]
        return [
            *replies,
            gm.map(),
            gm.player.journal(),
            gm.rules(),
            gm.export(),
            gm.picture(),
            gm.travelLog(),
        ]

    first, second = (json.loads(without_times_of_day(json.dumps(play(client)))) for client in (rest, gql))
    assert first == second


@pytest.mark.parametrize("store", ["redis", "sqlite"])
def test_a_game_is_still_there_after_a_restart(store, tmp_path, redis_server):
    service = Service(tmp_path, **({"redis_url": redis_server.url} if store == "redis" else {}))
    with service, RestClient(service.url) as client:
        gm = client.new_game(skip=BY_HAND)
        before = gm.travel(path=hexes((3, 7)))["session"]
    with service, GraphQLClient(service.url) as client:
        assert gm.through(client).session() == before
        assert gm.through(client).undo()["session"]["position"] == {"col": 2, "row": 7}
    assert f"Games are kept in {'Redis' if store == 'redis' else 'SQLite'} at" in service.output
