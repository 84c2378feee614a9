from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from hexmarch.maps import vtt
from hexmarch.maps.grid import GRIDS, Layout
from hexmarch.maps.models import Hex
from hexmarch.refusals import Code, Refusal
from maps.plane import cells, centre, corner, layouts, quick, same, sides
from support.table import build

pixels = st.floats(-1e6, 1e6)
FOUNDRY = {
    "layout": "EVEN_Q",
    "anchor": Hex.at((1, 1)),
    "grid_type": "HEXODDQ",
    "anchor_offset": {"i": 4, "j": 7},
}
OWLBEAR = {
    "layout": "EVEN_Q",
    "anchor": Hex.at((1, 1)),
    "grid_type": "HEX_HORIZONTAL",
    "dpi": 150,
    "anchor_position": {"x": 0, "y": 0},
}
NEARBY = [Hex.at((1, 2)), Hex.at((2, 1)), Hex.at((3, 1))]


@st.composite
def owlbear_scenes(draw):
    layout = draw(layouts)
    return {
        "layout": layout,
        "anchor": Hex.at(draw(cells)),
        "grid_type": "HEX_HORIZONTAL" if layout.endswith("Q") else "HEX_VERTICAL",
        "dpi": draw(st.floats(1, 10_000)),
        "anchor_position": {"x": draw(pixels), "y": draw(pixels)},
    }


def test_foundry_offsets_are_row_then_column():
    found = vtt.to_foundry(build(vtt.ToFoundry, **FOUNDRY, hexes=NEARBY)).offsets
    assert [(offset.i, offset.j) for offset in found] == [(5, 7), (5, 8), (4, 9)]


def test_owlbear_dpi_is_the_height_of_a_flat_topped_hex():
    found = vtt.to_owlbear(build(vtt.ToOwlbear, **OWLBEAR, hexes=NEARBY)).positions
    assert [(round(at.x, 1), round(at.y, 1)) for at in found] == [(0, 150), (129.9, 75), (259.8, 0)]


@quick
@given(layouts, st.sampled_from(["ODD", "EVEN"]), cells, cells, cells)
def test_a_foundry_scene_keeps_every_hex_in_place_after_any_shift(layout, parity, anchor, space, cell):
    theirs = f"{parity}_{layout[-1]}"
    scene = {
        "layout": layout,
        "anchor": Hex.at(anchor),
        "grid_type": f"HEX{parity}{layout[-1]}",
        "anchor_offset": {"i": space[1], "j": space[0]},
    }
    hexes = tuple(map(Hex.at, [cell, *GRIDS[layout].neighbours(cell)]))
    offsets = vtt.to_foundry(build(vtt.ToFoundry, **scene, hexes=hexes)).offsets
    spaces = [(offset.j, offset.i) for offset in offsets]
    assert same(
        centre(theirs, spaces[0]) - centre(theirs, space), centre(layout, cell) - centre(layout, anchor)
    )
    assert spaces[1:] == GRIDS[Layout(theirs)].neighbours(spaces[0])
    assert vtt.from_foundry(build(vtt.FromFoundry, **scene, offsets=offsets)).hexes == hexes


@quick
@given(owlbear_scenes(), cells)
def test_an_owlbear_scene_keeps_every_hex_in_place_after_any_shift(scene, cell):
    layout, origin = scene["layout"], complex(*scene["anchor_position"].values())
    hexes = tuple(map(Hex.at, [cell, *GRIDS[layout].neighbours(cell)]))
    positions = vtt.to_owlbear(build(vtt.ToOwlbear, **scene, hexes=hexes)).positions
    for hex_, at in zip(hexes, positions, strict=True):
        expected = centre(layout, hex_.cell) - centre(layout, scene["anchor"].cell)
        assert same((complex(at.x, at.y) - origin) / scene["dpi"], expected)
    assert vtt.from_owlbear(build(vtt.FromOwlbear, **scene, positions=positions)).hexes == hexes


@quick
@given(owlbear_scenes(), cells, sides, st.floats(0.01, 0.99))
def test_a_point_just_inside_an_edge_is_in_the_hex_and_one_just_outside_is_not(scene, cell, side, along):
    layout, origin = scene["layout"], complex(*scene["anchor_position"].values())
    middle = centre(layout, cell)
    edge = corner(layout, cell, side) * along + corner(layout, cell, side + 1) * (1 - along)
    from_anchor = middle - centre(layout, scene["anchor"].cell)
    points = [origin + scene["dpi"] * (from_anchor + (edge - middle) * reach) for reach in (0.999, 1.001)]
    asked = build(
        vtt.FromOwlbear, **scene, positions=[{"x": point.real, "y": point.imag} for point in points]
    )
    assert [hex_.cell for hex_ in vtt.from_owlbear(asked).hexes] == [
        cell,
        GRIDS[layout].neighbour(cell, side),
    ]


@pytest.mark.parametrize(
    ("convert", "asked"),
    [
        (vtt.to_foundry, build(vtt.ToFoundry, **FOUNDRY | {"layout": "ODD_R"}, hexes=[])),
        (vtt.from_foundry, build(vtt.FromFoundry, **FOUNDRY | {"grid_type": "HEXEVENR"}, offsets=[])),
        (vtt.to_owlbear, build(vtt.ToOwlbear, **OWLBEAR | {"layout": "EVEN_R"}, hexes=[])),
        (vtt.from_owlbear, build(vtt.FromOwlbear, **OWLBEAR | {"grid_type": "HEX_VERTICAL"}, positions=[])),
    ],
)
def test_flat_tops_do_not_fit_pointy_ones(convert, asked):
    with pytest.raises(Refusal, match="-topped") as refused:
        convert(asked)
    assert [(error.code, error.field) for error in refused.value.errors] == [
        (Code.INVALID_CHOICE, "gridType")
    ]


@pytest.mark.parametrize(
    ("convert", "asked", "field"),
    [
        (
            vtt.to_foundry,
            build(vtt.ToFoundry, **FOUNDRY, hexes=[Hex.at((99_993, 0)), Hex.at((99_994, 0))]),
            "hexes.1",
        ),
        (vtt.from_foundry, build(vtt.FromFoundry, **FOUNDRY, offsets=[{"i": -99_999, "j": 0}]), "offsets.0"),
        (
            vtt.to_owlbear,
            build(
                vtt.ToOwlbear,
                **OWLBEAR | {"dpi": 10_000, "anchor": Hex.at((1, 9))},
                hexes=[Hex.at((1, -99_999))],
            ),
            "hexes.0",
        ),
        (vtt.from_owlbear, build(vtt.FromOwlbear, **OWLBEAR, positions=[{"x": 1e9, "y": 0}]), "positions.0"),
    ],
)
def test_a_result_out_of_range_is_refused(convert, asked, field):
    with pytest.raises(Refusal) as refused:
        convert(asked)
    assert [(error.code, error.field) for error in refused.value.errors] == [(Code.OFF_MAP, field)]


@pytest.mark.parametrize("number", [nan, inf, -inf, 1e300])
def test_floats_are_finite_and_bounded(number):
    with pytest.raises(ValidationError, match="dpi"):
        build(vtt.ToOwlbear, **OWLBEAR | {"dpi": number}, hexes=[])
    with pytest.raises(ValidationError, match=r"positions\.0\.y"):
        build(vtt.FromOwlbear, **OWLBEAR, positions=[{"x": 0, "y": number}])
