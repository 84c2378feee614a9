import pytest

from hexmarch.maps.models import Site, Territory
from hexmarch.maps.readers import ImportOptions
from hexmarch.maps.readers.key_layer import read_key
from hexmarch.maps.readers.key_laying import lay_key, map_with_key
from hexmarch.maps.walkable import default_start
from hexmarch.maps.world import World
from hexmarch.refusals import Refusal

DRAWN = '0101 grass city "Ash"\n0102 forest\n0103 hill\n0201 grass\n0101-0102 road\n'


def key(text):
    return read_key(text.encode(), ImportOptions(layout="EVEN_Q"))


def test_a_key_changes_only_what_it_states_and_a_second_time_nothing(read):
    layer = key(
        "Hex,Terrain,Settlement,Road\n0101,,Ashby,yes\n0102,Zorp,,yes\n0103,Bog,,yes\n0104,Sea,,\n0909,Sea,,\n"
    )
    laid = map_with_key(read(DRAWN).map, layer)
    assert [hex_.terrain for hex_ in laid.map.hexes] == ["grassland", "forest", "swamp", "grassland", "water"]
    assert (laid.map.hexes[0].name, laid.map.hexes[0].settlement.kind) == ("Ashby", "CITY")
    assert [[each.cell for each in way.hexes] for way in laid.map.ways] == [
        [(1, 1), (1, 2)],
        [(1, 2), (1, 3)],
    ]
    assert [each.hex.cell for each in (*laid.report.conflicts, *laid.report.skipped)] == [
        (1, 1),
        (1, 3),
        (9, 9),
    ]
    assert lay_key(World.of(laid.map), layer).changes == []


def test_a_found_site_a_drawn_note_and_a_climate_outlast_a_key(read):
    drawn = read(DRAWN).map
    played = drawn.hexes[0].replace(sites=(Site(name="Wolf Den"),), note="Old.", territory="v")
    vale = Territory(key="v", name="Vale", harsh_in=("WINTER",))
    source = drawn.replace(hexes=(played,), territories=(vale,))
    laid = map_with_key(source, key("Hex,Feature,Notes,Region,Danger\n0101,Wolf den,New.,vale,3\n")).map
    assert [(site.hidden, site.note) for site in laid.hexes[0].sites] == [(False, None), (True, "Old.")]
    assert (laid.hexes[0].note, laid.territories) == ("New.", (vale.replace(danger_level=3),))


def test_a_key_numbered_otherwise_is_refused(read):
    with pytest.raises(Refusal, match="numbered alike"):
        map_with_key(read(DRAWN).map, key("Hex,Notes\n5050,Well\n"))


@pytest.mark.parametrize(
    ("more", "start"), [("", (1, 3)), ("0104 town", (1, 4)), ("0101-0103 trail", (1, 1))]
)
def test_the_default_start_is_in_the_largest_part_that_can_be_walked(read, more, start):
    world = World.of(read(f"0101 grass village\n0102 mountain\n0103 grass\n0104 grass\n{more}").map)
    assert default_start(world, lambda terrain: terrain != "mountain") == start
