import re
from itertools import accumulate
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmarch.maps.bundled import bundled_map
from hexmarch.maps.drawing import Overlay, draw
from hexmarch.maps.drawing.courses import Courses
from hexmarch.maps.drawing.lettering import Lettering, Style
from hexmarch.maps.drawing.surface import Surface
from hexmarch.maps.grid import GRIDS, Layout, label, opposite
from hexmarch.maps.models import Hex, Map, MapHex, River, Way
from hexmarch.maps.world import World
from maps.plane import cells, centre, layouts, quick, sides
from support.table import build

JOURNEY = {"party": (3, 7), "true_party": (3, 8), "track": [(2, 7), (3, 7)], "route": [(3, 7), (4, 7)]}


def picture(source, **overlay):
    return ElementTree.fromstring(draw(source, Overlay(**overlay)).encode())


def plains(area, **fields):
    return build(Map, hexes=[MapHex(col=col, row=row, terrain="grassland") for col, row in area], **fields)


def texts(root):
    return [element.text for element in root.findall(".//{*}text")]


def tiles(root):
    return {element.get("data-hex"): element for element in root.findall(".//*[@data-hex]")}


def point(element):
    return complex(float(element.get("x")), float(element.get("y")))


def uses(root, key):
    return root.findall(f".//*[@href='#hx-{key}']")


def added_lines(source, **overlay):
    """The points of each piece of line that an overlay adds."""
    before, after = (
        {piece for path in root.findall(".//{*}path") for piece in path.get("d").split("M")}
        for root in (picture(source, legend=False), picture(source, legend=False, **overlay))
    )
    numbers = (
        [float(number) for number in re.findall(r"[-\d.]+", piece)]
        for piece in after - before
        if "Q" in piece
    )
    return [list(map(complex, piece[::2], piece[1::2])) for piece in numbers]


@quick
@given(layouts, st.lists(cells, min_size=1, max_size=6, unique=True))
def test_each_hex_is_numbered_and_can_be_picked_where_its_layout_puts_it(layout, area):
    root = picture(plains(area, layout=layout), legend=False)
    drawn = tiles(root)
    assert sorted(drawn) == sorted(texts(root)) == sorted(map(label, area))
    for cell in area:
        at = point(drawn[label(cell)])
        expected = 70 * (centre(layout, cell) - centre(layout, area[0]))
        assert at - point(drawn[label(area[0])]) == pytest.approx(expected, rel=0.011)
        assert 0 < at.real < float(root.get("width"))
        assert 0 < at.imag < float(root.get("height"))


@quick
@given(layouts, cells, st.lists(sides, min_size=1, max_size=12))
def test_lines_join_at_each_edge_and_a_way_keeps_apart_from_its_river(layout, start, turns):
    grid = GRIDS[layout]
    walk = list(accumulate(turns, grid.neighbour, initial=start))
    hexes = [Hex.at(cell) for cell in walk]
    source = plains(
        set(walk),
        layout=layout,
        ways=[build(Way, kind="ROAD", hexes=hexes)],
        rivers=[build(River, hexes=hexes)],
    )
    courses = Courses(Surface(World.of(source), fog=False))
    for cell, side in zip(walk, turns, strict=False):
        for arms in (courses.ways, courses.rivers):
            assert abs(arms[cell][side].edge - arms[grid.neighbour(cell, side)][opposite(side)].edge) < 0.01
        assert abs(courses.ways[cell][side].edge - courses.rivers[cell][side].edge) > 12


@pytest.mark.parametrize(("ends", "east"), [([(1, 0), (1, 3)], True), ([(-1, 0), (-1, 3)], False)])
def test_a_way_beside_a_river_keeps_to_the_bank_that_it_came_from(ends, east):
    river = build(River, hexes=[Hex.at((0, row)) for row in range(-1, 5)])
    way = build(Way, kind="ROAD", hexes=[Hex.at(cell) for cell in (ends[0], (0, 0), (0, 1), (0, 2), ends[1])])
    courses = Courses(Surface(World.of(plains([(0, 1)], ways=[way], rivers=[river])), fog=False))
    for side in (0, 3):
        assert (courses.ways[0, 1][side].edge.real > courses.rivers[0, 1][side].edge.real) == east


def test_what_lies_beyond_the_picture_does_not_change_it():
    def drawn(rows):
        hexes = [Hex.at((0, row)) for row in rows]
        return draw(
            plains([(0, 0)], ways=[build(Way, kind="ROAD", hexes=hexes)], rivers=[build(River, hexes=hexes)]),
            Overlay(),
        )

    assert drawn(range(-1, 2)) == drawn(range(-9, 9)) != drawn([])
    far = Overlay(party=(5, 5), true_party=(6, 6), track=[(5, 4), (5, 5)], route=[(5, 5)], unseen=[(5, 5)])
    assert draw(plains([(0, 0)]), far) == draw(plains([(0, 0)]), Overlay())


def test_the_track_breaks_where_it_jumps():
    source = plains([(0, row) for row in range(6)])
    pieces = added_lines(source, track=[(0, 0), (0, 1), (0, 1), (0, 4), (0, 5)])
    top = point(tiles(picture(source))["0,0"]).imag
    spans = sorted(sorted((end.imag - top) / 70 for end in (piece[0], piece[-1])) for piece in pieces)
    assert spans == [[0, 0.5], [0.5, 1], [4, 4.5], [4.5, 5]]


def test_a_track_walked_again_and_again_adds_nothing():
    source, trip = plains([(0, 0), (0, 1), (0, 2)]), [(0, 0), (0, 1), (0, 2), (0, 1)]
    assert draw(source, Overlay(track=trip * 500)) == draw(source, Overlay(track=trip * 2))


def test_markers_and_veils_lie_on_their_hexes():
    root = picture(
        plains([(0, 0), (1, 0), (2, 0)]), party=(0, 0), true_party=(1, 0), unseen={(2, 0)}, legend=False
    )
    for key, hex_ in (("party", "0,0"), ("true-party", "1,0"), ("flat-veil", "2,0")):
        assert [point(use) for use in uses(root, key)] == [point(tiles(root)[hex_])]


@pytest.mark.parametrize("layout", Layout)
def test_fog_is_a_fringe_one_hex_deep(layout):
    drawn = tiles(picture(plains([(-3, -4)], layout=layout), fog=True))
    fogged = {hex_ for hex_, tile in drawn.items() if "data-fog" in tile.attrib}
    assert fogged == set(drawn) - {"-3,-4"} == set(map(label, GRIDS[layout].neighbours((-3, -4))))


def test_an_empty_map_is_a_titled_blank_page():
    assert texts(picture(build(Map, name="Nowhere", hexes=[]), fog=True, **JOURNEY)) == ["Nowhere"]


def test_the_legend_lists_only_what_is_there():
    source = plains([(0, 0)], name="Lea", territories=[{"key": "far", "name": "Far Away"}])
    assert texts(picture(source, party=(0, 0))) == ["Lea", "0,0", "Grassland", "The party"]


def test_the_bundled_map_shows_its_names_and_features_but_no_notes():
    source = bundled_map()
    words = " ".join(texts(picture(source, **JOURNEY)))
    names = [named.name for hex_ in source.hexes for named in (hex_, *hex_.sites) if named.name]
    names += [territory.name.upper() for territory in source.territories]
    names += ["River", "Road", "Trail", "Path", "Ford", "Bridge", "City", "Oasis", "Hidden site", "danger 8"]
    assert [name for name in names if name not in words] == []
    svg = draw(source, Overlay())
    secrets = [noted.note for hex_ in source.hexes for noted in (hex_, *hex_.sites) if noted.note]
    secrets += [entry.name for territory in source.territories for entry in territory.encounters]
    assert [secret for secret in secrets if secret[:12] in svg] == []


@pytest.mark.parametrize("level", [0, 1, 10])
def test_a_territory_has_a_skull_for_each_level_of_danger_by_its_name_and_in_the_legend(level):
    hexes = [{"col": col, "row": 0, "terrain": "grassland", "territory": "far"} for col in range(5)]
    source = build(Map, hexes=hexes, territories=[{"key": "far", "name": "Far", "danger_level": level}])
    assert "FAR" in texts(root := picture(source))
    assert (
        len([each for each in root.findall(".//{*}path") if each.get("d").startswith("M-3 1a")]) == 2 * level
    )


def test_it_needs_no_style_script_or_other_file():
    root = picture(bundled_map(), fog=True, unseen=[(1, 1)], **JOURNEY)
    assert {element.tag.split("}")[1] for element in root.iter()} <= {
        *("svg", "defs", "g", "use", "path", "circle", "ellipse", "text", "title")
    }
    assert not [name for element in root.iter() for name in element.attrib if re.match("style|on", name)]
    defined = sorted(f"#{element.get('id')}" for element in root.findall(".//*[@id]"))
    assert defined == sorted({use.get("href") for use in root.findall(".//{*}use")})


def test_every_terrain_has_its_own_colour_whatever_else_is_on_the_map():
    def colours(terrains):
        root = picture(
            build(Map, hexes=[MapHex(col=col, row=0, terrain=name) for col, name in enumerate(terrains)])
        )
        return [
            root.find(f".//*[@id='{tile.get('href')[1:]}']")[0].get("fill") for tile in tiles(root).values()
        ]

    terrains = [*sorted({hex_.terrain for hex_ in bundled_map().hexes}), "fog", "lava", "glass sea"]
    assert len(set(colours(terrains))) == len(terrains)
    assert colours(["glass sea"]) == colours(terrains)[-1:]


def named_everywhere(name):
    line = [Hex.at((4, row)) for row in range(6)]
    town = {"name": name, "settlement": {"kind": "TOWN"}, "sites": [{"name": name[::-1], "kind": name}]}
    hexes = [
        build(MapHex, col=col, row=row, terrain=name, territory=name, **(town if col == row == 0 else {}))
        for col in range(6)
        for row in range(6)
    ]
    territories = [{"key": name, "name": name}]
    return build(
        Map, name=name, hexes=hexes, rivers=[build(River, name=name, hexes=line)], territories=territories
    )


@pytest.mark.parametrize("name", ["<b>x</b>", '"/><g a="', "]]>&amp;", "<!--", "Þórsmörk 竜"])
def test_markup_in_a_name_stays_text(name):
    root = picture(named_everywhere(name))
    assert root.get("aria-label") == name
    assert texts(root).count(name) >= 3
    assert name.upper() in texts(root)


@quick
@given(
    st.text(
        st.characters(codec="utf-8") | st.sampled_from("\0\x0b\x1b\ufffe\uffff <&"), min_size=1, max_size=64
    )
)
def test_any_name_gives_a_picture_that_parses(name):
    assert len(tiles(picture(named_everywhere(name)))) == 36


@pytest.mark.parametrize("shift", range(6))
def test_a_name_is_not_written_over_another(shift):
    lettering, style, spot = Lettering(400 + 400j), Style(10), complex(200, 200 + shift)
    assert lettering.write([("Bridge", style)], [spot])
    assert not lettering.write([("Ford", style)], [spot + 5])
    lettering.write_along("River", style, [(spot, 1)])
    assert texts(ElementTree.fromstring(lettering.art())) == ["Bridge"]
