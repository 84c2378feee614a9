import gzip
import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.maps.bundled import bundled_map
from hexmarch.maps.faults import map_faults
from hexmarch.maps.models import Map
from hexmarch.maps.readers import MOST_BYTES
from hexmarch.maps.readers.words import known_terrains
from hexmarch.refusals import Code, Refusal
from hexmarch.validation import validate_document

TERRAINS = "grassland farmland barren tundra forest woods jungle swamp hills desert blight mountain water"
SPLINTERS = [
    *'\n\t ,;|"“<>/-.#{}[]0éİ²\0',
    *[
        "",
        "-1",
        "99999",
        "1e400",
        "nan",
        "0101",
        "0303-0101",
        "road",
        "river",
        "town",
        "hex",
        "x",
        "y",
        "true",
    ],
    *["&#99999999999;", "9" * 5_000, "a" * 300, "option horizontal\n", "ROWS", "null"],
]
FUZZ = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)), derandomize=True, deadline=None)


def test_the_table_gives_only_terrains_that_both_systems_have():
    assert known_terrains() == set(TERRAINS.split())


def test_our_json_passes_through_bare_or_wrapped(read):
    text = bundled_map().to_json().decode()
    assert read(text).map == read(f'{{"map": {text}, "report": {{}}}}').map == bundled_map()


def test_our_json_may_spell_a_key_with_underscores(read):
    territory = {"key": "pit", "name": "Pit", "danger_level": 3}
    text = json.dumps({"hexes": [{"col": 1, "row": 1, "terrain": "hills"}], "territories": [territory]})
    assert read(text).map.territories[0].danger_level == 3


def test_our_json_keeps_a_terrain_of_its_own(read):
    result = read('{"hexes": [{"col": 1, "row": 1, "terrain": "lava"}]}', name="Pit")
    assert (result.map.name, result.unknown) == ("Pit", [("lava", 1, "lava")])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary, no maps today.", "No hexes"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "NUL"),
        ('0101 grass\n0102 grass "Oak', "cut short"),
        ('hex,notes\n0101,"A long', "cut short"),
        ('{"hexes": [{"col"', "cut short"),
        ('{"hexes": [{"col": 1}]}', "hexes.0.row"),
        (json.dumps({"hexes": [{"col": 1, "row": 1, "terrain": "hills"}] * 2}), "more than once"),
        (json.dumps({"hexes": [{"col": 100_000, "row": 1, "terrain": "hills"}]}), "hexes.0.col"),
        (json.dumps({"hexes": [], "name": "a" * 201}), "at most 200 characters"),
        (json.dumps({"hexes": [], **dict.fromkeys(range(99))}), "many keys"),
        (f'<map xmlns="{"a" * 999}"/>', "namespace"),
        ('<map hexOrientation="SQUARE"/>', "square grid"),
        ('<map hexOrientation="ROWS"><tiles', "cut short"),
        ('<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "entities"),
        (gzip.compress(b"0101 grass\n" * 99, mtime=0)[:-9], "cut short"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(refusal, data, cause):
    refused = refusal(data)
    assert refused.code is Code.UNREADABLE_MAP
    assert cause in str(refused)


def test_faulty_json_is_refused_at_its_first_faulty_item(refusal):
    refused = refusal(json.dumps({"hexes": [], "rivers": [{"hexes": [{"col": 1}] * 5_000}]}))
    assert [error.message for error in refused.errors] == ["rivers.0.hexes.0.row: Field required."]


@pytest.mark.parametrize(
    "make",
    [
        lambda: gzip.compress(b" " * (MOST_BYTES // 64)) * 1_000,
        lambda: '<map hexOrientation="ROWS"><tiles tilesWide="501" tilesHigh="500"/></map>',
        lambda: "0101 grass" + "\n" * 1_000_001,
    ],
)
def test_too_much_is_refused(refusal, make):
    assert refusal(make()).code is Code.TOO_LARGE


@pytest.mark.parametrize("name", ["vale.txt", "key.csv", "vale.xml", "vale.json"])
@FUZZ
@given(
    edits=st.lists(
        st.tuples(st.integers(0, 9_999), st.integers(0, 2), st.sampled_from(SPLINTERS)), max_size=5
    )
)
def test_a_damaged_file_gives_a_sound_map_or_a_refusal(read, sample, name, edits):
    text = read(sample("vale.txt")).map.to_json().decode() if name == "vale.json" else sample(name)
    pieces = re.findall(r"\w+|\W", text)
    for at, length, splinter in edits:
        pieces[at % len(pieces) : at % len(pieces) + length] = [splinter]
    try:
        result = read("".join(pieces))
    except Refusal as refused:
        codes = {error.code for error in refused.errors}
    else:
        codes = set()
        own = {hex_.terrain for hex_ in result.map.hexes} if result.report.format == "JSON" else ()
        assert not list(map_faults(result.map, own or TERRAINS.split()))
        assert validate_document(Map, result.map.to_json()) == result.map
    assert codes <= {Code.UNREADABLE_MAP, Code.TOO_LARGE}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows_above", [0, 15_000])
@pytest.mark.parametrize(("name", "note"), [("Mühle", "Brews Ale™"), ("Café", "5 €"), ("Ægir", "“No” — ½")])
def test_a_few_accents_and_signs_are_read_as_written(read, encoding, rows_above, name, note):
    above = "".join(f"{2 + row // 200:03}{row % 200:03},Plains,,\n" for row in range(rows_above))
    text = f"Hex,Terrain,Name,Notes\n{above}001001,Plains,{name},\n001002,Hills,,{note}\n"
    hexes = read(text.encode(encoding)).hexes
    assert (hexes[1, 1].name, hexes[1, 2].note) == (name, note)
