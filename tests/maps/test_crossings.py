import pytest

from hexmarch.maps.bundled import bundled_map
from hexmarch.maps.crossings import with_settlement_crossings
from hexmarch.maps.readers import ImportOptions, read_map

LAND = (
    "".join(f"{col:02}{row:02} grass\n" for col in range(1, 6) for row in range(1, 6)) + "0301-0305 river\n"
)
CASES = [
    ("0303 town\n0103-0503 road", {(3, 3): "BRIDGE"}),
    ("0303 village\n0103-0503 trail", {(3, 3): "BRIDGE"}),
    ("0303 mountain\n0103-0503 trail", {(3, 3): "FORD"}),
    ("0303 town\n0103-0303 road\n0303-0503 road", {(3, 3): "BRIDGE"}),
    ("0302 town\n0202-0302-0304-0404 road", {(3, 2): "BRIDGE"}),
    ("0303 town\n0103-0303 road", {}),
    ("0303 town\n0202-0303-0203 road", {}),
]


def imported(lines):
    return read_map((LAND + lines).encode(), ImportOptions())


def crossings(source):
    return {hex_.cell: hex_.crossing for hex_ in source.hexes if hex_.crossing}


def without_crossings(source):
    hexes = tuple(hex_.replace(crossing=None) for hex_ in source.hexes)
    return source.replace(hexes=hexes)


@pytest.mark.parametrize(("lines", "added"), CASES)
def test_an_import_adds_and_reports_the_crossing_at_a_settlement_or_pass(lines, added):
    result = imported(lines)
    assert crossings(result.map) == added
    assert {each.hex.cell: each.crossing for each in result.report.added_crossings} == added


@pytest.mark.parametrize(("lines", "added"), [*CASES, ("0103-0503 road", {})])
def test_a_finished_map_gets_crossings_only_at_settlements_and_passes(lines, added):
    assert crossings(with_settlement_crossings(without_crossings(imported(lines).map))) == added


def test_the_bundled_map_lacks_no_crossing_at_a_settlement_or_pass():
    assert crossings(with_settlement_crossings(bundled_map())) == crossings(bundled_map())
