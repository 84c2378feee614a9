"""Two games that share ids do not mix in a normalising cache."""

import json
import shutil
from pathlib import Path

import graphql

from support.clients import BY_HAND, schema
from support.commands import installed_copy, run
from support.processes import ROOT, program
from support.table import east, sketch, way


def game_named(api, name):
    drawn = sketch(". . .", ways=[way("ROAD", *east(1, 3)) | {"id": "road", "name": name}])
    drawn["hexes"][0]["sites"] = [{"name": "Well", "note": name}]
    return api.new_game(map=drawn, members=[{"id": "ana", "name": name}], skip=BY_HAND)


def test_the_examples_cache_keeps_two_games_apart_where_the_default_mixes_them(rest, tmp_path):
    shutil.copy(ROOT / "schema.graphql", tmp_path)
    folder = installed_copy(ROOT / "examples/typescript", tmp_path / "examples/typescript")
    run(program("npm"), "run", "build", cwd=folder)
    script = shutil.copy(Path(__file__).with_name("apollo_cache.mjs"), folder)
    games = [{"id": gm.id, "token": gm.token} for gm in (game_named(rest, "A"), game_named(rest, "B"))]
    assert json.loads(run(program("node"), script, rest.url, json.dumps(games))) == {
        "byCacheKey": [["A", "A", "A"], ["Renamed", "A", "A"]],
        "byId": ["B", "B", "B"],
    }


def test_every_type_with_an_id_has_a_key():
    objects = [each for each in schema().type_map.values() if graphql.is_object_type(each)]
    with_id = {each.name for each in objects if "id" in each.fields}
    assert {each.name for each in objects if "cacheKey" in each.fields} == with_id > {"Member", "Site"}


def test_keys_differ_by_game_viewer_and_stretch_even_on_one_shared_map(gql):
    query = """query($id: ID!) { session(id: $id) {
        cacheKey members { cacheKey } rules { rules { cacheKey } }
        map { hexes { sites { cacheKey } } ways { cacheKey } } } }"""

    def keys_in(value):
        if isinstance(value, dict | list):
            return [
                key
                for each in (value.values() if isinstance(value, dict) else value)
                for key in keys_in(each)
            ]
        return [value]

    first, second = gql.new_game(), gql.new_game()
    seats = (first, first.player, second, first)
    *keys, again = (keys_in(gql.query(query, {"id": seat.id}, seat.token)["data"]) for seat in seats)
    together = [key for each in keys for key in each]
    assert len(set(together) - {None}) == len(together)
    assert again == keys[0]

    gm = game_named(gql, "A")
    parts = """query($id: ID!) { session(id: $id) {
        map { ways { cacheKey } } part: map(maxCol: 1) { ways { cacheKey } } } }"""
    whole, part = keys_in(gql.query(parts, {"id": gm.id}, gm.token)["data"])
    assert whole != part
