import pytest


@pytest.fixture
def vale(read, sample, wxx):
    def changed(*swaps):
        xml = sample("vale.xml")
        for old, new in swaps:
            assert old in xml
            xml = xml.replace(old, new)
        return read(wxx(xml))

    return changed


def test_each_tilerow_is_a_column(vale):
    result = vale()
    others = {cell: hex_.terrain for cell, hex_ in result.hexes.items() if hex_.terrain != "farmland"}
    assert (len(result.hexes), others) == (12, {(0, 2): "mountain", (3, 0): "swamp"})
    assert (result.map.layout, result.report.layout_assumed) == ("ODD_Q", False)


def test_features_notes_and_curves_carry_over(vale):
    result = vale()
    assert (result.hexes[0, 0].name, result.hexes[0, 0].settlement.kind) == ("Oakham", "TOWN")
    assert result.hexes[2, 0].note == "Barrow\nSalt & bones.\nCold."
    assert result.ways == [[(0, 0), (1, 0), (2, 1)]]
    assert result.added == {(1, 0): "BRIDGE"}


def test_gm_only_features_labels_and_hexes_give_hidden_sites(vale):
    hexes = vale().map.hexes
    sites = {(site.name, site.hidden) for hex_ in hexes for site in hex_.sites}
    assert sites == {("Thieves' Rest", True), ("Tower", False), ("Lich's Seat", True), ("Cave", True)}
    assert [hex_.cell for hex_ in hexes if hex_.name or hex_.settlement] == [(0, 0)]


def test_a_gm_only_hex_is_hidden(vale):
    assert [cell for cell, hex_ in vale().hexes.items() if hex_.hidden] == [(3, 0)]


def test_a_gm_only_road_is_not_shown_as_a_way(vale):
    result = vale(('tags="road" isGMOnly="false"', 'tags="road" isGMOnly="true"'))
    assert (result.ways, result.added) == ([], {})
    assert [(site.name, site.hidden) for site in result.hexes[0, 0].sites] == [("Secret road", True)]


def test_printed_numbers_are_kept_and_move_the_stagger(vale):
    result = vale(('Col="0"', 'Col="1"'), ('Row="0"', 'Row="10"'))
    assert (result.map.layout, result.ways) == ("EVEN_Q", [[(1, 10), (2, 10), (3, 11)]])


def test_rows_swap_the_axes(vale):
    result = vale(("COLUMNS", "ROWS"), ("WORLD,600.0,150.0", "WORLD,600.0,375.0"))
    assert (result.map.layout, [cell for cell, hex_ in result.hexes.items() if hex_.note]) == (
        "ODD_R",
        [(1, 1)],
    )


def test_a_road_that_stops_short_of_a_bridge_reaches_it(vale):
    bridge = '<feature type="Symbol Bridge"><location x="760" y="570"/></feature></features>'
    result = vale(("</features>", bridge))
    assert (result.ways[0][-1], result.hexes[3, 1].crossing) == ((3, 1), "BRIDGE")


def test_a_road_that_ends_at_a_feature_goes_no_further(vale):
    bridge = '<feature type="Symbol Bridge"><location x="760" y="570"/></feature>'
    quay = '<feature type="Symbol Anchor"><location x="600" y="450"/></feature>'
    assert vale(("</features>", f"{bridge}{quay}</features>")).ways[0][-1] == (2, 1)
