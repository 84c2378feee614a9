"""Our hexes as a virtual tabletop numbers them. All goes through axial coordinates, which keeps adjacency."""

from collections.abc import Iterable
from enum import StrEnum
from math import floor, sqrt
from typing import Annotated

from pydantic import Field

from hexmarch.maps.grid import GRIDS, Axial, Cell, Grid, Layout, label
from hexmarch.maps.models import FARTHEST, Coordinate, Hex
from hexmarch.models import FrozenModel, Request
from hexmarch.refusals import Code, Refusal, UserError, refuse_any

MOST_CONVERTED = 10_000
FARTHEST_PIXEL = 1_000_000_000

Pixels = Annotated[float, Field(ge=-FARTHEST_PIXEL, le=FARTHEST_PIXEL, allow_inf_nan=False)]
Hexes = Annotated[tuple[Hex, ...], Field(max_length=MOST_CONVERTED)]


class FoundryGridType(StrEnum):
    """A hex grid of Foundry VTT, by its name in `CONST.GRID_TYPES`. In order, these are types 2 to 5."""

    HEXODDR = "HEXODDR"
    HEXEVENR = "HEXEVENR"
    HEXODDQ = "HEXODDQ"
    HEXEVENQ = "HEXEVENQ"


class OwlbearGridType(StrEnum):
    """A hex grid of Owlbear Rodeo. `HEX_VERTICAL` has pointy tops, and `HEX_HORIZONTAL` flat ones."""

    HEX_VERTICAL = "HEX_VERTICAL"
    HEX_HORIZONTAL = "HEX_HORIZONTAL"


_FOUNDRY_GRIDS = {
    FoundryGridType.HEXODDR: GRIDS[Layout.ODD_R],
    FoundryGridType.HEXEVENR: GRIDS[Layout.EVEN_R],
    FoundryGridType.HEXODDQ: GRIDS[Layout.ODD_Q],
    FoundryGridType.HEXEVENQ: GRIDS[Layout.EVEN_Q],
}

_EXAMPLE_MAP = {"layout": "EVEN_Q", "anchor": {"col": 1, "row": 1}}
_EXAMPLE_FOUNDRY = {**_EXAMPLE_MAP, "gridType": "HEXODDQ", "anchorOffset": {"i": 3, "j": 4}}
_EXAMPLE_OWLBEAR = {
    **_EXAMPLE_MAP,
    "gridType": "HEX_HORIZONTAL",
    "dpi": 150,
    "anchorPosition": {"x": 0, "y": 0},
}


class FoundryOffset(FrozenModel):
    """A space of a Foundry grid, as `canvas.grid.getOffset` gives it."""

    i: Coordinate
    """The row."""
    j: Coordinate
    """The column."""


class OwlbearPosition(FrozenModel):
    """A point in an Owlbear Rodeo scene."""

    x: Pixels
    """Pixels to the right."""
    y: Pixels
    """Pixels down."""


class Anchored(Request):
    """A map that is pinned to a scene by one hex."""

    layout: Layout
    """The layout of the map."""
    anchor: Hex
    """Any hex whose place in the scene is known."""


class FoundryScene(Anchored):
    """How a map lies on a Foundry scene."""

    grid_type: FoundryGridType
    """The scene's grid."""
    anchor_offset: FoundryOffset
    """The space that the anchor hex covers."""


class OwlbearScene(Anchored):
    """How a map lies on an Owlbear Rodeo scene."""

    grid_type: OwlbearGridType
    """The scene's grid, from `OBR.scene.grid.getType`."""
    dpi: Annotated[float, Field(ge=1, le=10_000, allow_inf_nan=False)]
    """The pixels between the centres of touching hexes, from `OBR.scene.grid.getDpi`."""
    anchor_position: OwlbearPosition
    """The centre of the anchor hex."""


class ToFoundry(FoundryScene):
    """Hexes to find in a Foundry scene."""

    example = _EXAMPLE_FOUNDRY | {"hexes": [{"col": 2, "row": 7}]}

    hexes: Hexes
    """The hexes to convert."""


class FromFoundry(FoundryScene):
    """Spaces of a Foundry scene to find on the map."""

    example = _EXAMPLE_FOUNDRY | {"offsets": [{"i": 9, "j": 5}]}

    offsets: Annotated[tuple[FoundryOffset, ...], Field(max_length=MOST_CONVERTED)]
    """The spaces to convert."""


class ToOwlbear(OwlbearScene):
    """Hexes to find in an Owlbear Rodeo scene."""

    example = _EXAMPLE_OWLBEAR | {"hexes": [{"col": 2, "row": 7}]}

    hexes: Hexes
    """The hexes to convert."""


class FromOwlbear(OwlbearScene):
    """Points of an Owlbear Rodeo scene to find on the map."""

    example = _EXAMPLE_OWLBEAR | {"positions": [{"x": 130, "y": 975}]}

    positions: Annotated[tuple[OwlbearPosition, ...], Field(max_length=MOST_CONVERTED)]
    """The points to convert. Each may lie anywhere in its hex."""


class FoundryOffsets(FrozenModel):
    """Spaces of a Foundry scene."""

    offsets: tuple[FoundryOffset, ...]
    """One for each hex, in order."""


class OwlbearPositions(FrozenModel):
    """Points of an Owlbear Rodeo scene."""

    positions: tuple[OwlbearPosition, ...]
    """The centre of each hex, in order."""


class ConvertedHexes(FrozenModel):
    """Hexes by the map's numbers, whether or not the map reaches that far."""

    hexes: tuple[Hex, ...]
    """One for each space or point, in order."""


def to_foundry(asked: ToFoundry) -> FoundryOffsets:
    ours, theirs, anchor = _foundry_grids(asked)
    steps = (_step(ours, asked.anchor.cell, hex_.cell) for hex_ in asked.hexes)
    cells = _cells(theirs, anchor, steps, "hexes")
    return FoundryOffsets(offsets=tuple(FoundryOffset(i=row, j=col) for col, row in cells))


def from_foundry(asked: FromFoundry) -> ConvertedHexes:
    ours, theirs, anchor = _foundry_grids(asked)
    steps = (_step(theirs, anchor, (offset.j, offset.i)) for offset in asked.offsets)
    return ConvertedHexes(hexes=tuple(map(Hex.at, _cells(ours, asked.anchor.cell, steps, "offsets"))))


def to_owlbear(asked: ToOwlbear) -> OwlbearPositions:
    ours, anchor, along_q, along_r = _owlbear_axes(asked)
    steps = (_step(ours, asked.anchor.cell, hex_.cell) for hex_ in asked.hexes)
    points = [anchor + q * along_q + r * along_r for q, r in steps]
    _require_within([(point.real, point.imag) for point in points], FARTHEST_PIXEL, "hexes")
    return OwlbearPositions(positions=tuple(OwlbearPosition(x=point.real, y=point.imag) for point in points))


def from_owlbear(asked: FromOwlbear) -> ConvertedHexes:
    ours, anchor, along_q, along_r = _owlbear_axes(asked)
    steps = (_nearest(complex(at.x, at.y) - anchor, along_q, along_r) for at in asked.positions)
    return ConvertedHexes(hexes=tuple(map(Hex.at, _cells(ours, asked.anchor.cell, steps, "positions"))))


def _foundry_grids(scene: FoundryScene) -> tuple[Grid, Grid, Cell]:
    theirs = _FOUNDRY_GRIDS[scene.grid_type]
    ours = _our_grid(scene.layout, scene.grid_type, flat_topped=theirs.flat_topped)
    return ours, theirs, (scene.anchor_offset.j, scene.anchor_offset.i)


def _owlbear_axes(scene: OwlbearScene) -> tuple[Grid, complex, complex, complex]:
    """Our grid, then the anchor and one step along each axial axis, in pixels as x + yj."""
    flat_topped = scene.grid_type is OwlbearGridType.HEX_HORIZONTAL
    along_q = scene.dpi * (complex(sqrt(3) / 2, 0.5) if flat_topped else 1)
    along_r = scene.dpi * (1j if flat_topped else complex(0.5, sqrt(3) / 2))
    ours = _our_grid(scene.layout, scene.grid_type, flat_topped=flat_topped)
    return ours, complex(scene.anchor_position.x, scene.anchor_position.y), along_q, along_r


def _our_grid(layout: Layout, grid_type: str, *, flat_topped: bool) -> Grid:
    if GRIDS[layout].flat_topped != flat_topped:
        theirs, ours = ("flat", "pointy") if flat_topped else ("pointy", "flat")
        message = f"{grid_type} has {theirs}-topped hexes, but a map in {layout} needs a {ours}-topped grid."
        raise Refusal(Code.INVALID_CHOICE, message, "gridType")
    return GRIDS[layout]


def _step(grid: Grid, anchor: Cell, cell: Cell) -> Axial:
    (anchor_q, anchor_r), (q, r) = grid.axial(anchor), grid.axial(cell)
    return q - anchor_q, r - anchor_r


def _cells(grid: Grid, anchor: Cell, steps: Iterable[Axial], field: str) -> list[Cell]:
    q, r = grid.axial(anchor)
    cells = [grid.cell((q + dq, r + dr)) for dq, dr in steps]
    _require_within(cells, FARTHEST, field)
    return cells


def _nearest(point: complex, along_q: complex, along_r: complex) -> Axial:
    """The hex that holds a point: the nearest of the four centres around it."""
    q = floor((point / along_r).imag / (along_q / along_r).imag)
    r = floor((point / along_q).imag / (along_r / along_q).imag)
    around = ((q, r), (q + 1, r), (q, r + 1), (q + 1, r + 1))
    return min(around, key=lambda step: abs(step[0] * along_q + step[1] * along_r - point))


def _require_within(pairs: Iterable[tuple[float, float]], limit: int, field: str) -> None:
    refuse_any(
        UserError(
            code=Code.OFF_MAP,
            message=f"{field}.{index} falls at {label((round(across), round(down)))}, and neither number may "
            f"be beyond {limit:,} either way. Check the anchor.",
            field=f"{field}.{index}",
        )
        for index, (across, down) in enumerate(pairs)
        if max(abs(across), abs(down)) > limit
    )
