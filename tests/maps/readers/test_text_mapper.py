import pytest

FIELD = "".join(f"{col:02}{row:02} grass\n" for col in range(1, 6) for row in range(1, 6))
RIVER = FIELD + "0300-0306 river\n"


def test_terrain_names_places_and_lines_carry_over(read, sample):
    vale = read(sample("vale.txt"))
    terrains = "grassland farmland forest grassland grassland swamp mountain forest water"
    assert [hex_.terrain for hex_ in vale.map.hexes] == terrains.split()
    assert (vale.hexes[1, 2].name, vale.hexes[1, 2].settlement.kind) == ("Élan's Rest", "TOWN")
    assert [(site.name, site.kind) for site in vale.hexes[3, 2].sites] == [("Owl Tower", "tower")]
    assert (vale.map.rivers[0].name, len(vale.map.rivers[0].hexes)) == ("Wend", 5)
    assert vale.report.includes == ("gnomeyland.txt",)
    assert (vale.report.format, vale.unknown, vale.report.skipped) == ("TEXT_MAPPER", [], ())


def test_a_line_is_filled_in_on_the_printed_numbers(read):
    assert read(FIELD + "0404-0302 trail").ways == [[(4, 4), (4, 3), (3, 3), (3, 2)]]


def test_numbers_may_be_negative_or_long(read):
    result = read("-01-02 sand\n100.205 “Far” swamp\n-01-02--01-01 road\n010101 hill")
    assert {cell: hex_.name for cell, hex_ in result.hexes.items()} == {(-1, -2): None, (100, 205): "Far"}
    assert result.ways == [[(-1, -2), (-1, -1)]]
    assert "level 1" in result.report.skipped[0].message


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("", "EVEN_Q"),
        ("swap-even-odd", "ODD_Q"),
        ("horizontal", "EVEN_R"),
        ("horizontal swap-even-odd", "ODD_R"),
    ],
)
def test_options_set_the_layout(read, options, layout):
    result = read(FIELD + "".join(f"option {option}\n" for option in options.split()))
    assert (result.map.layout, result.report.layout_assumed) == (layout, not options)


def test_a_later_line_is_drawn_on_top_and_reported(read):
    result = read("0101 swamp\n0101 desert\n0101 village\nhello there")
    assert result.hexes[1, 1].terrain == "desert"
    assert [each.line for each in (*result.report.conflicts, *result.report.skipped)] == [2, 4]


def test_unknown_words_are_counted_and_can_be_taught(read):
    text = "0101 gloop\n0102 gloop\n0103 gloop hill\n0104 coast"
    assert read(text).unknown == [("gloop", 2, "grassland"), ("gloop", 1, "hills")]
    words = [{"word": "Gloop", "terrain": "blight"}, {"word": "coast", "terrain": "barren"}]
    taught = read(text, terrain_words=words)
    assert [hex_.terrain for hex_ in taught.map.hexes] == ["blight", "blight", "blight", "barren"]
    assert taught.unknown == []


@pytest.mark.parametrize(
    ("lines", "added"),
    [
        ("0202-0303-0403 road", {(3, 3): "BRIDGE"}),
        ("0202-0303-0403 trail", {(3, 3): "FORD"}),
        ("0202-0303-0403 trail\n0202-0303-0403 road", {(3, 3): "BRIDGE"}),
        ("0202-0303-0203 road", {}),
        ("0201-0302-0303-0304-0204 trail", {}),
        ("0201-0302-0303-0304-0404 trail", {(3, 4): "FORD"}),
        ("0202-0303 road", {}),
        ("0202-0303 road\n0303-0403 trail", {(3, 3): "BRIDGE"}),
        ("0202-0303-0203 trail\n0403-0303 trail", {(3, 3): "FORD"}),
        ("0202-0303-0203 road\n0402-0303-0403 road", {}),
        ("0202-0303-0403 road\n0303 village", {(3, 3): "BRIDGE"}),
        ("0202-0303-0403 road\n0303 ford", {}),
    ],
)
def test_a_crossing_is_added_only_where_a_way_changes_bank(read, lines, added):
    result = read(RIVER + lines)
    assert result.added == added
    assert all(result.hexes[cell].crossing == crossing for cell, crossing in added.items())


def test_places_behind_mountains_or_water_are_cut_off_until_a_way_leads_there(read):
    text = '0101 grass\n0102 grass\n0103 mountain village "Eyrie"\n0104 water\n0105 grass "Isle"\n'
    assert [(each.hex.cell, each.names) for each in read(text).report.cut_off] == [
        ((1, 3), ("Eyrie",)),
        ((1, 5), ("Isle",)),
    ]
    assert read(text + "0102-0105 trail").report.cut_off == ()
