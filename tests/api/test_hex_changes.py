"""`editMap` changes some fields of many hexes, and says what replacing one whole wipes."""

import pytest

from support.clients import BY_HAND, refusal
from support.table import hexes, sketch


@pytest.fixture
def gm(api):
    drawn = sketch(". ? v", territory={})
    drawn["hexes"][1]["note"] = "A wight sleeps here."
    return api.new_game(map=drawn, skip=BY_HAND)


def test_one_field_of_many_hexes_changes_and_nothing_else(gm):
    before, change = gm.map()["hexes"], {"hexes": hexes((2, 1), (3, 1)), "terrain": "swamp"}
    ruling = gm.editMap(changeHexes=[change])["rulings"][0]
    assert (ruling["text"], ruling["secret"]) == ("The GM edits the map: changes 2,1; 3,1.", True)
    assert gm.map()["hexes"] == [before[0], *(each | {"terrain": "swamp"} for each in before[1:])]
    again = gm.editMap(changeHexes=[change])
    assert (again["rulings"], again["session"]["version"]) == ([], 2)
    gm.undo()
    assert gm.map()["hexes"] == before


def test_changes_build_on_one_another_and_can_clear_a_field(gm):
    before, barrow = gm.map()["hexes"][1], hexes((2, 1))
    gm.editMap(changeHexes=[{"hexes": barrow, "name": "Howe"}, {"hexes": barrow, "clear": ["NOTE", "SITES"]}])
    assert gm.map()["hexes"][1] == before | {"name": "Howe", "note": None, "sites": []}


def test_a_hex_given_whole_says_what_it_wipes(gm):
    whole = [{"col": col, "row": 1, "terrain": "swamp", "territory": "here"} for col in (1, 2)]
    assert "wipes" not in gm.editMap(hexes=whole[:1])["rulings"][0]["text"]
    assert "wipes the sites of 2,1 and the note of 2,1" in gm.editMap(hexes=whole)["rulings"][0]["text"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"terrain": "swmp"}, ".terrain"),
        ({"territory": "there"}, ".territory"),
        ({"name": "Howe", "clear": ["NAME"]}, ".clear"),
        ({"name": "Howe", "hexes": hexes((1, 1), (9, 9))}, ".hexes.1"),
        ({}, ""),
    ],
)
def test_a_faulty_change_is_refused_by_field(gm, change, field):
    good = {"hexes": hexes((1, 1)), "terrain": "hills"}
    assert (
        refusal(gm.editMap, changeHexes=[good, {"hexes": hexes((2, 1)), **change}]).field
        == f"changeHexes.1{field}"
    )
    assert gm.session()["version"] == 1
