"""Importing, reading and drawing maps through the service and the command line."""

import gzip
import json
import subprocess
import sys
from base64 import b64encode
from xml.etree import ElementTree

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, RestClient, Seat, refusal
from support.processes import Service
from support.table import east, hexes, sketch, way

VALE = '0101 grass village "Ashby"\n0102 moonrock\n0103 forest\n0104 grass town "<b>Birch & Co"\n0101-0104 road\n'


def drawn_hexes(svg):
    cells = (
        element.get("data-hex")
        for element in ElementTree.fromstring(svg).iter()
        if element.get("data-fog") is None
    )
    return {cell for cell in cells if cell}


def test_an_imported_map_is_played_as_it_is(api):
    imported = api.look_up("importMap", text=VALE, terrainWords=[{"word": "moonrock", "terrain": "barren"}])
    assert [hex_["terrain"] for hex_ in imported["map"]["hexes"]] == [
        "grassland",
        "barren",
        "forest",
        "grassland",
    ]
    gm = api.new_game(map=imported["map"], skip=BY_HAND)
    trip = gm.travel(to={"col": 1, "row": 4})
    assert (trip["session"]["position"], trip["session"]["period"]) == ({"col": 1, "row": 4}, 2)
    assert "<b>Birch & Co" in "".join(ElementTree.fromstring(gm.picture()).itertext())


def test_a_worker_with_no_main_file_can_still_import(tmp_path):
    with Service(tmp_path, workers=2) as service, RestClient(service.url) as client:
        assert len(client.look_up("importMap", text=VALE)["map"]["hexes"]) == 4


def test_a_binary_file_is_imported_and_a_broken_one_refused(api):
    packed = gzip.compress(VALE.encode())
    assert len(api.look_up("importMap", base64=b64encode(packed).decode())["map"]["hexes"]) == 4
    assert refusal(api.look_up, "importMap", base64=b64encode(packed[:-9]).decode()).code == "UNREADABLE_MAP"


def test_a_region_holds_only_its_hexes_and_the_chains_that_reach_it(api):
    gm = api.new_game()
    region = gm.player.map(minCol=2, maxCol=4, minRow=6, maxRow=8)
    assert {(hex_["col"], hex_["row"]) for hex_ in region["hexes"]} == {
        (col, row) for col in (2, 3, 4) for row in (6, 7, 8)
    }
    assert region["ways"]
    assert all(
        1 <= hex_["col"] <= 5 and 5 <= hex_["row"] <= 9 for way in region["ways"] for hex_ in way["hexes"]
    )
    assert gm.map(minCol=90)["hexes"] == []


def test_a_picture_shows_what_its_role_knows(api):
    gm = api.new_game(map=sketch("? . . . ."), fog=True, skip=BY_HAND)
    assert drawn_hexes(gm.player.picture()) == {"1,1", "2,1"}
    assert ("Hidden Barrow" in gm.picture(), "Hidden Barrow" in gm.player.picture()) == (True, False)
    assert ("route" in gm.picture(to=hexes((5, 1))[0]), "route" in gm.picture()) == (True, False)


def with_hidden_swamp():
    source = sketch(". . . s .", ways=[way("ROAD", *east(1, 5))])
    source["hexes"][3]["hidden"] = True
    return source


def known_columns(client):
    return [hex_["col"] for hex_ in client.map()["hexes"]]


def test_without_fog_a_hidden_hex_is_kept_from_players_until_it_is_revealed(api):
    gm = api.new_game(map=with_hidden_swamp(), fog=False, skip=BY_HAND)
    assert (known_columns(gm), known_columns(gm.player)) == ([1, 2, 3, 4, 5], [1, 2, 3, 5])
    assert [[hex_["col"] for hex_ in way["hexes"]] for way in gm.player.map()["ways"]] == [[1, 2, 3], [5]]
    assert drawn_hexes(gm.player.picture()) == {"1,1", "2,1", "3,1", "5,1"}
    assert "swamp" not in gm.player.picture().lower() + json.dumps(gm.player.reachable(within="DAY"))
    assert '"col": 4' not in json.dumps(gm.player.reachable(within="DAY"))
    assert refusal(gm.player.route, to=hexes((5, 1))[0]).code == "NO_ROUTE"
    gm.reveal(hexes=hexes((4, 1)))
    assert known_columns(gm.player) == [1, 2, 3, 4, 5]
    gm.hide(hexes=hexes((4, 1)))
    assert known_columns(gm.player) == [1, 2, 3, 5]
    gm.undo()
    assert known_columns(gm.player) == [1, 2, 3, 4, 5]


def test_the_hex_underfoot_stays_known_when_it_is_marked_hidden(rest):
    gm = rest.new_game(map=sketch(". . ."), fog=False, skip=BY_HAND)
    gm.editMap(hexes=[{"col": col, "row": 1, "terrain": "swamp", "hidden": True} for col in (1, 3)])
    assert known_columns(gm.player) == [1, 2]


def test_another_worker_follows_edits_and_their_undoing(rest, redis_server, tmp_path):
    gm = rest.new_game(map=sketch(". . .", ways=[way("ROAD", *east(1, 3))]), skip=BY_HAND)
    with Service(tmp_path, redis_url=redis_server.url) as service, RestClient(service.url) as client:
        other, first = Seat(client, gm.id, gm.token), gm.map()
        assert other.map() == first
        gm.editMap(hexes=[{"col": 4, "row": row, "terrain": "swamp"} for row in range(600)])
        assert len(other.map()["hexes"]) == 603
        other.editMap(hexes=[{"col": 2, "row": 1, "terrain": "hills"}], removeWays=[0])
        last = gm.map()
        assert (last["hexes"][1]["terrain"], last["ways"]) == ("hills", [])
        gm.undo()
        other.undo()
        assert gm.map() == other.map() == first
        gm.redo()
        gm.redo()
        assert other.map() == last


def test_a_map_of_250000_hexes_is_played_edited_and_drawn(rest):
    big = {
        "hexes": [
            {"col": col, "row": row, "terrain": "grassland"} for col in range(500) for row in range(500)
        ]
    }
    gm = rest.new_game(map=big, start=hexes((250, 250))[0], skip=BY_HAND)
    gm.editMap(hexes=[{"col": 250, "row": 251, "terrain": "water"}])
    assert (
        len([ruling for ruling in gm.travel(to=hexes((250, 253))[0])["rulings"] if ruling["kind"] == "MOVE"])
        == 4
    )
    assert len(gm.player.map(minCol=240, maxCol=259, minRow=240, maxRow=259)["hexes"]) == 400
    assert len(drawn_hexes(gm.picture())) == 51 * 51
    gm.deleteSession()


@pytest.fixture
def hexmarch(tmp_path):
    (tmp_path / "vale.txt").write_text(VALE)
    environment = Service(tmp_path).env
    return lambda *arguments: subprocess.run(
        [sys.executable, "-m", "hexmarch", *arguments],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )


def test_the_command_line_imports_and_previews(hexmarch, rest):
    imported = json.loads(hexmarch("import", "vale.txt", "--word", "moonrock=barren").stdout)
    assert rest.new_game(map=imported["map"]).map()["hexes"][1]["terrain"] == "barren"
    assert drawn_hexes(hexmarch("import", "vale.txt", "--svg").stdout) == {"1,1", "1,2", "1,3", "1,4"}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["import", "nothing.txt"], "does not exist"),
        (["import", "vale.txt", "--word", "moor"], "moor=hills"),
        (["serve", "--port", "x"], "--port"),
    ],
)
def test_the_command_line_explains_a_mistake(hexmarch, arguments, advice):
    result = hexmarch(*arguments)
    assert (result.returncode, advice in result.stderr, "Traceback" in result.stderr) == (2, True, False)


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_without_fog_a_hidden_hex_becomes_known_when_the_party_sees_it(rest, ruleset):
    source = sketch(". . . . . s . . . . s")
    for index in (5, 10):
        source["hexes"][index]["hidden"] = True
    gm = rest.new_game(ruleset=ruleset, map=source, fog=False, skip=BY_HAND)
    assert 6 not in known_columns(gm.player)
    gm.setPosition(position=hexes((5, 1))[0])
    assert known_columns(gm.player) == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_without_fog_no_refusal_tells_players_of_a_hidden_hex(rest, ruleset):
    source = sketch(". . . . ~")
    source["hexes"][4]["hidden"] = True
    gm = rest.new_game(ruleset=ruleset, map=source, fog=False, skip=BY_HAND)
    path = hexes(*east(2, 5))
    assert refusal(gm.travel, path=path).code == "IMPASSABLE"
    assert gm.player.travel(path=path)["session"]["position"]["col"] > 1


def test_a_map_that_is_read_again_shows_each_edit_step_and_undo_to_those_who_know_of_it(api):
    gm = api.new_game(map=sketch("\n".join([". " * 20] * 20)), fog=True, skip=BY_HAND)
    gm.reveal(hexes=hexes(*east(1, 20, row=9)))

    def notes():
        """What the GM and a player find at 18,9 and 18,18, in the whole map and in a region."""
        found = [
            {(each["col"], each["row"]): (each["name"], each["note"]) for each in seat.map(**region)["hexes"]}
            for region in ({}, {"minCol": 3})
            for seat in (gm, gm.player)
        ]
        shown = [(each[18, 9], each.get((18, 18))) for each in found]
        assert shown[:2] == shown[2:]
        return shown[:2]

    blank, lair = (None, None), {"col": 18, "row": 9, "terrain": "hills", "name": "Lair", "note": "Ogres"}
    before = [(blank, blank), (blank, None)]
    assert notes() == before
    gm.editMap(hexes=[lair])
    assert notes() == [(("Lair", "Ogres"), blank), (("Lair", None), None)]
    gm.setPosition(position={"col": 18, "row": 18})
    assert notes() == [(("Lair", "Ogres"), blank), (("Lair", None), blank)]
    gm.undo()
    gm.undo()
    assert notes() == before
