"""Laying a key over a map and into a running game, through the service and the command line."""

import json
import os
import subprocess
import sys

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal

DRAWN = '0101 grass town "Ashby"\n0102 forest\n0103 forest\n'
KEY = "Hex,Settlement,Feature,Notes,Region,Danger\n0101,Ashby,,A mill.,Vale,1\n0102,,Wolf den,Six wolves.,Vale,1\n"


def new_game(api, ruleset="spags"):
    drawn = api.look_up("importMap", text=DRAWN, fileName="Ashby Vale.txt")["map"]
    keyed = api.look_up("addKey", map=drawn, hexKey={"text": KEY})["map"]
    return api.new_game(ruleset=ruleset, map=keyed, skip=BY_HAND)


def changes(reply):
    return [(each["what"], each["before"], each["after"]) for each in reply["changes"]]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_key_is_imported_again_as_one_edit_that_can_be_seen_first(api, ruleset):
    gm = new_game(api, ruleset)
    before, version = gm.map(), gm.session()["version"]
    assert (before["name"], before["hexes"][0]["settlement"]["kind"]) == ("Ashby Vale", "TOWN")
    assert gm.importKey(hexKey={"text": KEY})["changeCount"] == 0

    edited = {"text": KEY.replace("Six", "Nine") + "0103,,Barrow,,,\n"}
    expected = [("note", "Six wolves.", "Nine wolves."), ("site", None, "Barrow (hidden)")]
    assert changes(gm.importKey(hexKey=edited, dryRun=True)) == expected
    assert (gm.map(), gm.session()["version"]) == (before, version)

    assert changes(gm.importKey(hexKey=edited, expectedVersion=version)) == expected
    assert (gm.map()["hexes"][1]["note"], gm.session()["version"]) == ("Nine wolves.", version + 1)
    assert "Barrow" not in json.dumps([gm.player.map(), gm.player.journal()])
    gm.undo()
    assert gm.map()["hexes"] == before["hexes"]


def test_what_has_left_the_key_is_removed_only_on_request(api):
    gm = new_game(api)
    sites = [
        *gm.map()["hexes"][1]["sites"],
        {"name": "Bell", "kind": "quest"},
        {"name": "Pit", "cleared": True},
    ]
    gm.editMap(hexes=[{"col": 1, "row": 2, "terrain": "forest", "territory": "vale", "sites": sites}])
    gm.importKey(hexKey={"text": KEY + "0103,,Barrow,A wight.,,\n"})
    edited = {"text": KEY.replace("Wolf den", "Bear den").replace("A mill.", "")}
    added = ("site", None, "Bear den (hidden)")
    assert changes(gm.importKey(hexKey=edited, dryRun=True)) == [added]
    assert gm.importKey(hexKey={"text": "Hex,Terrain\n0102,forest\n"}, removeUnlisted=True)["changes"] == []

    done = gm.importKey(hexKey=edited, removeUnlisted=True)
    assert changes(done) == [("note", "A mill.", None), ("site", "Wolf den", None), added]
    assert [(each["note"], [site["name"] for site in each["sites"]]) for each in gm.map()["hexes"]] == [
        (None, []),
        ("Six wolves.", ["Bell", "Pit", "Bear den"]),
        ("A wight.", ["Barrow"]),
    ]
    assert gm.importKey(hexKey=edited, removeUnlisted=True)["changes"] == []


def test_only_the_gm_imports_a_key_and_a_wrong_file_is_named(api):
    gm = new_game(api)
    assert refusal(gm.player.importKey, hexKey={"text": KEY}, dryRun=True).code == "FORBIDDEN"
    assert "a map, not a key" in str(refusal(gm.importKey, hexKey={"text": DRAWN}))
    assert "a map, not a saved game" in str(refusal(api.look_up, "importSession", file=gm.map()))
    assert "a saved game, not a map" in str(refusal(api.look_up, "importMap", text=json.dumps(gm.export())))


def test_the_command_line_lays_a_key_over_a_map_and_into_a_game(rest, tmp_path):
    def run(*arguments, **environment):
        command = [sys.executable, "-m", "hexmarch", "import", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)

    (drawn := tmp_path / "vale.txt").write_text(DRAWN)
    (key := tmp_path / "key.csv").write_text(KEY)
    laid = json.loads(run(drawn, "--key", key).stdout)
    assert (laid["map"]["name"], laid["keyReports"][0]["hexes"]) == ("vale", 2)

    gm = rest.new_game(map=laid["map"])
    key.write_text(KEY.replace("A mill", "Two mills"))
    into_game = (key, "--game", gm.session()["id"], "--url", rest.url)
    assert json.loads(run(*into_game, "--dry-run", GM_TOKEN=gm.token).stdout)["changeCount"] == 1
    assert gm.map()["hexes"][0]["note"] == "A mill."
    assert "GM" in run(*into_game, GM_TOKEN=gm.player.token).stderr
    assert run(*into_game, GM_TOKEN=gm.token).returncode == 0
    assert gm.map()["hexes"][0]["note"] == "Two mills."
    key.write_text(KEY.replace("A mill.", ""))
    assert run(*into_game, "--remove-unlisted", GM_TOKEN=gm.token).returncode == 0
    assert gm.map()["hexes"][0]["note"] is None
