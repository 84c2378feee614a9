"""An edit stores what it changes, however much has been edited before."""

from types import SimpleNamespace

import pytest

from hexmarch.engine.gm.cartography import EditMap
from hexmarch.sessions.campaigns import CACHE_BYTES, _weight
from hexmarch.sessions.parts import PARTY, encode_changes
from hexmarch.store.base import Snapshot
from support.table import Table, east, hexes, way


@pytest.fixture(scope="module")
def keyed():
    table = Table(". . .")
    for first in (0, 100):
        cells = [(col, row) for col in range(first, first + 100) for row in range(100)]
        table.do(EditMap, hexes=[{**at, "terrain": "hills", "note": f"{at}" * 20} for at in hexes(*cells)])
    table.do(
        EditMap,
        add_ways=[way("ROAD", *east(0, 9, row)) for row in range(100)],
        add_rivers=[{"hexes": hexes(*east(10, 19, row))} for row in range(100)],
        territories=[{"key": f"t{number}", "name": "Land"} for number in range(100)],
    )
    return table.game


@pytest.mark.parametrize(
    "edit",
    [
        {"hexes": [{"col": 5, "row": 5, "terrain": "swamp"}]},
        {"add_ways": [way("PATH", (1, 1), (1, 2))]},
        {"remove_ways": [0]},
        {"remove_rivers": [7]},
        {"territories": [{"key": "t3", "name": "Waste", "dangerLevel": 9}]},
        {"remove_territories": ["t0"]},
    ],
)
def test_one_edit_after_20000_stores_one_small_part(keyed, edit):
    table = Table()
    table.game = keyed
    table.do(EditMap, **edit)
    parts = encode_changes(keyed.campaign, table.game.campaign).parts
    del parts[PARTY]
    assert [len(part) < 100 for part in parts.values()] == [True]


def test_a_game_with_20000_keyed_hexes_fits_the_cache(keyed):
    snapshot = Snapshot(b"", encode_changes(None, keyed.campaign).parts)
    record = SimpleNamespace(campaign=keyed.campaign, snapshot=snapshot, histories={1: None})
    assert 20_000 * 400 < _weight(record) <= CACHE_BYTES


def test_an_edit_that_changes_nothing_keeps_the_world():
    table = Table(". f")
    before = table.game.world
    table.do(EditMap, hexes=[{"col": 2, "row": 1, "terrain": "forest", "note": None}])
    assert table.game.world is before
