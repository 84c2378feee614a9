from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from hexmarch.maps.faults import map_faults
from hexmarch.maps.grid import GRIDS
from hexmarch.maps.models import Hex, Map, MapHex, River, Territory, Way
from hexmarch.refusals import Code
from maps.plane import cells, centre, layouts, quick, sides
from support.table import build

WOOD = MapHex(col=-1, row=-2, terrain="forest")


def faults(**fields):
    return list(map_faults(build(Map, **{"hexes": [WOOD], **fields}), ["forest", "hills"]))


@quick
@given(layouts, cells, st.lists(sides, max_size=8))
def test_a_chain_of_touching_hexes_is_sound_even_off_the_map(layout, start, turns):
    hexes = [Hex.at(cell) for cell in accumulate(turns, GRIDS[layout].neighbour, initial=start)]
    assert (
        faults(layout=layout, ways=[build(Way, kind="ROAD", hexes=hexes)], rivers=[build(River, hexes=hexes)])
        == []
    )


@quick
@given(layouts, cells)
def test_a_step_between_hexes_that_do_not_touch_is_a_fault_that_names_both(layout, start):
    for col in range(start[0] - 2, start[0] + 3):
        for row in range(start[1] - 2, start[1] + 3):
            hexes = [Hex.at(start), Hex(col=col, row=row)]
            found = faults(
                layout=layout, ways=[build(Way, kind="PATH", hexes=hexes)], rivers=[build(River, hexes=hexes)]
            )
            touching = abs(abs(centre(layout, (col, row)) - centre(layout, start)) - 1) < 1e-6
            fields = [] if touching else ["map.ways.0.hexes.1", "map.rivers.0.hexes.1"]
            assert [fault.field for fault in found] == fields
            assert all(
                f"{col},{row} does not touch {start[0]},{start[1]}" in fault.message for fault in found
            )


def test_a_map_needs_a_hex():
    assert [fault.field for fault in faults(hexes=[])] == ["map.hexes"]


def test_every_fault_is_listed_with_its_hex_and_the_nearest_word():
    vale = Territory(key="vale", name="The Vale")
    misspelt = MapHex(col=3, row=-4, terrain="forrest", territory="vail")
    found = faults(hexes=[WOOD, WOOD, misspelt], territories=[vale, vale])
    assert {fault.code for fault in found} == {Code.INVALID_MAP}
    assert {fault.field: fault.message for fault in found} == {
        "map.hexes.1": "-1,-2 is listed more than once.",
        "map.hexes.2.terrain": "3,-4 has the unknown terrain 'forrest'. Did you mean 'forest'?",
        "map.hexes.2.territory": "3,-4 has the unknown territory 'vail'. Did you mean 'vale'?",
        "map.territories.1.key": "The territory 'vale' is listed more than once.",
    }
