from itertools import groupby

from hexmarch.maps.bundled import bundled_map
from hexmarch.maps.faults import map_faults
from hexmarch.maps.models import Crossing, SettlementKind, WayKind
from hexmarch.maps.world import World

TERRAINS = {
    *("grassland", "farmland", "barren", "tundra", "forest", "woods", "jungle"),
    *("swamp", "hills", "desert", "blight", "mountain", "water"),
}
MAP = bundled_map()
WORLD = World.of(MAP)
SETTLED = [hex_ for hex_ in MAP.hexes if hex_.settlement]


def terrain(cell):
    return WORLD.places[cell].terrain if cell in WORLD.places else None


def walkable_from(start, closed=()):
    """Mountains are entered and left only along a way, and nobody walks on water."""
    reached, edge = {start}, [start]
    while edge:
        cell = edge.pop()
        for side, following in enumerate(WORLD.grid.neighbours(cell)):
            if following in reached or following in closed or terrain(following) in (None, "water"):
                continue
            if side in WORLD.ways_from(cell) or "mountain" not in (terrain(cell), terrain(following)):
                reached.add(following)
                edge.append(following)
    return reached


def passes():
    runs = (groupby((hex_.cell for hex_ in way.hexes), key=terrain) for way in MAP.ways)
    return [list(cells) for run in runs for kind, cells in run if kind == "mountain"]


def test_it_has_no_faults():
    assert list(map_faults(MAP, TERRAINS)) == []


def test_it_is_twenty_by_fifteen_with_every_terrain():
    assert set(WORLD.places) == {(col, row) for col in range(1, 21) for row in range(1, 16)}
    assert {hex_.terrain for hex_ in MAP.hexes} == TERRAINS


def test_the_party_starts_in_a_calm_town_with_a_road_east():
    start, road = SETTLED[0], MAP.ways[0]
    assert start.settlement.kind is SettlementKind.TOWN
    assert WORLD.territory_at(start.cell).danger_level == 0
    assert road.kind is WayKind.ROAD
    cells = [hex_.cell for hex_ in road.hexes]
    assert WORLD.places[cells[cells.index(start.cell) + 6]].settlement


def test_it_has_every_kind_of_way_and_settlement():
    assert {way.kind for way in MAP.ways} == set(WayKind)
    assert {hex_.settlement.kind for hex_ in SETTLED} == set(SettlementKind)
    assert any(hex_.settlement.safe for hex_ in SETTLED)
    assert any(not hex_.settlement.supplies for hex_ in SETTLED)
    assert [hex_.terrain for hex_ in MAP.hexes if hex_.oasis] == ["desert"]


def test_rivers_meet_and_have_stretches_with_and_without_crossings():
    wet = [hex_ for hex_ in MAP.hexes if WORLD.river_sides(hex_.cell)]
    assert any(WORLD.river_sides(hex_.cell).bit_count() == 3 for hex_ in wet)
    assert {hex_.crossing for hex_ in wet} == {None, *Crossing}
    assert all(hex_ in wet for hex_ in MAP.hexes if hex_.crossing)


def test_a_short_and_a_long_pass_are_the_only_ways_over_the_range():
    short, long = sorted(passes(), key=len)
    assert (len(short), len(long)) == (1, 3)
    start, east = SETTLED[0].cell, SETTLED[-1].cell
    assert east in walkable_from(start, closed=short)
    assert east in walkable_from(start, closed=long)
    assert east not in walkable_from(start, closed=short + long)


def test_territories_range_from_calm_to_deadly():
    dangers = sorted(territory.danger_level for territory in MAP.territories)
    assert (len(dangers), dangers[0], dangers[-1]) == (6, 0, 8)
    assert {hex_.territory for hex_ in MAP.hexes} == {None, *WORLD.territories}
    for feature in ("encounters", "harsh_in", "harsh_in_storms"):
        assert any(getattr(territory, feature) for territory in MAP.territories)


def test_sites_are_open_and_hidden_and_each_has_a_note():
    sites = [site for hex_ in MAP.hexes for site in hex_.sites]
    assert {site.hidden for site in sites} == {True, False}
    assert all(site.note for site in sites)


def test_every_settlement_site_and_oasis_can_be_walked_to():
    goals = {hex_.cell for hex_ in MAP.hexes if hex_.settlement or hex_.sites or hex_.oasis}
    assert goals <= walkable_from(SETTLED[0].cell)
