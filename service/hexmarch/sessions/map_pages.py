"""A game's edits to its map, and the hexes that its party has seen, as pages.

| Page | Holds |
|---|---|
| `hex:COL:ROW` | What an edited hex holds |
| `way:N`, `river:N`, `territory:N` | An edited item, or `null` if it was removed. The original's count from 0 |
| `seen:COL:ROW` | A tile of seen hexes, as a hexadecimal number |

An empty page is the same as none: the original map shows through.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import orjson

from hexmarch.maps.chart import Chart
from hexmarch.maps.edits import Patch, Removed
from hexmarch.maps.shapes import Map, Place, River, Territory, Way
from hexmarch.maps.world import World
from hexmarch.shapes import Shape

FORMAT_1_EDITS = "changes"
"""The one page in which format 1 kept all edits. It is read and never written."""

_REMOVED = b"null"
_SHAPES: dict[str, type[Shape]] = {"hex": Place, "way": Way, "river": River, "territory": Territory}


def world_pages(before: World, after: World) -> dict[str, bytes]:
    if after is before:
        return {}
    patch = after.patch_since(before)
    pages = {f"hex:{col}:{row}": _page(place) for (col, row), place in patch.places.items()}
    for kind, items in (("way", patch.ways), ("river", patch.rivers), ("territory", patch.territories)):
        pages.update((f"{kind}:{number}", _page(item)) for number, item in items.items())
    return pages


def world_with(world: World, names: Iterable[str], pages: Mapping[str, bytes]) -> World:
    """The world after the named pages have changed to what `pages` holds."""
    read = cache(_read)  # Equal hexes share one place.
    edits: dict[str, dict[Any, Any]] = {kind: {} for kind in _SHAPES}
    for name in names:
        kind, _, key = name.partition(":")
        if kind in edits:
            edits[kind][_pair(key) if kind == "hex" else int(key)] = read(kind, pages.get(name))
    return world.patched(Patch(edits["hex"], edits["way"], edits["river"], edits["territory"]))


def with_format_1_edits(world: World, page: bytes) -> World:
    edits = {name: value for name, value in orjson.loads(page).items() if value is not None}
    edited = World.of(Map.model_validate(edits))
    return World(
        world.name,
        world.grid,
        {**world.places, **edited.places},
        (edited if "ways" in edits else world).ways,
        (edited if "rivers" in edits else world).rivers,
        (edited if "territories" in edits else world).territories,
    )


def chart_pages(before: Chart, after: Chart) -> dict[str, bytes]:
    changed = () if after is before else after.tiles.items() - before.tiles.items()
    return {f"seen:{across}:{down}": b"%x" % bits for (across, down), bits in sorted(changed)}


def chart_with(chart: Chart, names: Iterable[str], pages: Mapping[str, bytes]) -> Chart:
    """The chart after the named pages have changed to what `pages` holds."""
    tiles = {
        _pair(name.removeprefix("seen:")): int(pages.get(name) or b"0", 16)
        for name in names
        if name.startswith("seen:")
    }
    return Chart({**chart.tiles, **tiles}) if tiles else chart


def _page(item: Shape | Removed | None) -> bytes:
    if item is None:
        return b""
    return _REMOVED if isinstance(item, Removed) else item.to_brief_json()


def _read(kind: str, page: bytes | None) -> Shape | Removed | None:
    if not page:
        return None
    return Removed.REMOVED if page == _REMOVED else _SHAPES[kind].model_validate_json(page)


def _pair(key: str) -> tuple[int, int]:
    first, _, second = key.partition(":")
    return int(first), int(second)
