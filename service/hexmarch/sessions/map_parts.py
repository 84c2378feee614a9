"""A campaign's edits to its map, and the hexes that a party has seen, as parts.

| Part | Holds |
|---|---|
| `hex:COL:ROW` | What an edited hex holds |
| `way:N`, `river:N`, `territory:N` | An edited item, or `null` if it was removed. The original's count from 0 |
| `seen:COL:ROW` | A tile of a party's seen hexes, as a hexadecimal number |
| `visited:COL:ROW` | The same for the hexes that it has been in |

An empty part is the same as none: the original map shows through.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

from anyio import to_thread

from hexmarch.maps.edits import Patch, Removed
from hexmarch.maps.models import Place, River, Territory, Way
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World
from hexmarch.models import Model, from_json, given_values, to_json

_REMOVED = b"null"
_MODELS: dict[str, type[Model]] = {"hex": Place, "way": Way, "river": River, "territory": Territory}
_EDITS = tuple(f"{kind}:" for kind in _MODELS)
SEEN, VISITED = "seen:", "visited:"
_FEW_PARTS, _FEW_BYTES = 500, 200_000
"""More edits than these are read in a thread. Another process would not do, as the world must end up here."""


def is_map_edit(name: str) -> bool:
    return name.startswith(_EDITS)


def world_parts(before: World, after: World) -> dict[str, bytes]:
    return {} if after is before else patch_parts(after.patch_since(before))


def patch_parts(patch: Patch) -> dict[str, bytes]:
    parts = {f"hex:{col}:{row}": _encoded(place) for (col, row), place in patch.places.items()}
    for kind, items in (("way", patch.ways), ("river", patch.rivers), ("territory", patch.territories)):
        parts.update((f"{kind}:{number}", _encoded(item)) for number, item in items.items())
    return parts


async def edited_world(world: World, changed: Iterable[str], parts: Mapping[str, bytes]) -> World:
    """The world after the named parts have changed to what `parts` holds."""
    names = list(filter(is_map_edit, changed))
    if len(names) > _FEW_PARTS or sum(len(parts.get(name, b"")) for name in names) > _FEW_BYTES:
        return await to_thread.run_sync(_edited, world, names, parts)
    return _edited(world, names, parts) if names else world


def _edited(world: World, names: Collection[str], parts: Mapping[str, bytes]) -> World:
    decode = cache(_decoded)  # Equal hexes share one place.
    edits: dict[str, dict[Any, Any]] = {kind: {} for kind in _MODELS}
    for name in names:
        kind, _, key = name.partition(":")
        edits[kind][_pair(key) if kind == "hex" else int(key)] = decode(kind, parts.get(name))
    return world.patched(Patch(edits["hex"], edits["way"], edits["river"], edits["territory"]))


def seen_parts(before: SeenHexes, after: SeenHexes, kind: str = SEEN) -> dict[str, bytes]:
    changed = {tile for tile, _ in after.tiles.items() ^ before.tiles.items()}
    return {
        f"{kind}{across}:{down}": b"%x" % after.tiles.get((across, down), 0)
        for across, down in sorted(changed)
    }


def seen_with(
    seen: SeenHexes, changed: Iterable[str], prefix: str, parts: Mapping[str, bytes], kind: str = SEEN
) -> SeenHexes:
    """What a party has seen after the named parts, given without its prefix, have changed to what `parts` holds."""
    tiles = {
        _pair(name.removeprefix(kind)): int(parts.get(prefix + name) or b"0", 16)
        for name in changed
        if name.startswith(kind)
    }
    return SeenHexes({**seen.tiles, **tiles}) if tiles else seen


def _encoded(item: Model | Removed | None) -> bytes:
    if item is None:
        return b""
    return _REMOVED if isinstance(item, Removed) else to_json(given_values(item))


def _decoded(kind: str, part: bytes | None) -> Model | Removed | None:
    if not part:
        return None
    return Removed.REMOVED if part == _REMOVED else from_json(_MODELS[kind], part)


def _pair(key: str) -> tuple[int, int]:
    first, _, second = key.partition(":")
    return int(first), int(second)
