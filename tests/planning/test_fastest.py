import gc
import weakref
from functools import partial, reduce
from random import Random

import pytest

from hexmarch.engine.campaign import Game
from hexmarch.engine.referee import own_action
from hexmarch.maps.grid import GRIDS
from hexmarch.maps.models import MapHex
from hexmarch.maps.world import Changes
from hexmarch.planning.landmarks import find_landmarks
from hexmarch.planning.network import network_of, node_of
from hexmarch.planning.routes import fastest_path
from hexmarch.planning.search import by_distance
from hexmarch.planning.work import finish
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.registry import SYSTEMS
from support.random_games import any_table, clock, earliest, go_on, wander
from support.random_play import public_action
from support.table import Table, east, sketch, way


def path_to(table, goal, **orders):
    return fastest_path(table.game, goal, own_action(table.game.system, public_action("travel", **orders)))


def fastest_costs(game, **orders):
    planner = game.system.planner
    return planner.fastest(game, planner.at_once(planner.orders_model(**orders)))


def refusal_of(table, goal, **orders):
    with pytest.raises(Refusal) as refused:
        path_to(table, goal, **orders)
    return refused.value.errors[0]


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_no_way_that_can_really_be_travelled_is_faster(ruleset, seed):
    table, orders = any_table(ruleset, seed)
    best = earliest(table.game, **orders)
    for goal in table.game.world.places:
        if goal in best:
            arrived = reduce(partial(go_on, **orders), path_to(table, goal, **orders), table.game)
            assert clock(arrived) == clock(best[goal]), goal
        else:
            assert refusal_of(table, goal, **orders).code is Code.NO_ROUTE


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_landmarks_lead_to_no_slower_way(ruleset, seed):
    table, orders = any_table(ruleset, seed, size=9)
    game = table.game
    costs = fastest_costs(game, **orders)
    with network_of(game, costs) as network:
        origin, stand_in = (
            node_of(game.world.grid, game.party.position),
            network.stand_in_for(network.progresses[costs.start]),
        )
        network.landmarks = finish(find_landmarks(network, game.world.grid, origin, stand_in))
    assert network.landmarks.to_landmarks
    wander(table, Random(seed), partial(go_on, **orders))
    for goal, best in earliest(table.game, **orders).items():
        assert clock(reduce(partial(go_on, **orders), path_to(table, goal, **orders), table.game)) == clock(
            best
        )


def test_a_map_that_is_searched_often_gets_landmarks():
    table = Table("\n".join(["f " * 32] * 32))
    paths = [path_to(table, (32, 32)) for _ in range(6)]
    with network_of(table.game, fastest_costs(table.game)) as network:
        assert network.landmarks
    assert {len(path) for path in paths} == {table.game.world.grid.distance((1, 1), (32, 32))}


def test_a_map_whose_searches_go_straight_is_spared_landmarks():
    table = Table("\n".join([". " * 32] * 32), ruleset="srd5")
    for _ in range(100):
        path_to(table, (32, 32))
    with network_of(table.game, fastest_costs(table.game)) as network:
        assert network.pattern_at
        assert not network.landmarks


@pytest.mark.parametrize("grid", GRIDS.values())
def test_the_estimate_by_distance_counts_the_hexes_in_every_direction(grid):
    estimate = by_distance(node_of(grid, (3, -2)), 7)
    for cell in grid.within((3, -2), 5):
        assert estimate(node_of(grid, cell), 0) == 7 * grid.distance(cell, (3, -2))


def test_a_short_route_looks_at_little_of_a_big_map():
    table = Table("\n".join([". " * 60] * 60), start=(30, 30))
    path_to(table, (33, 30))
    with network_of(table.game, fastest_costs(table.game)) as network:
        assert len(network.pattern_at) < 40


def test_an_edited_map_is_searched_afresh():
    table = Table(". . .")
    assert path_to(table, (3, 1)) == ((2, 1), (3, 1))
    flooded = table.game.world.changed(Changes(hexes=(MapHex(col=2, row=1, terrain="water"),)))
    table.game = Game(table.game.campaign.replace(world=flooded))
    assert refusal_of(table, (3, 1)).code is Code.NO_ROUTE


def test_searching_keeps_no_world_alive():
    table = Table(". . .")
    path_to(table, (3, 1))
    world = weakref.ref(table.game.world)
    del table
    gc.collect()
    assert world() is None


def test_a_search_that_grows_too_big_is_refused(monkeypatch):
    monkeypatch.setattr("hexmarch.planning.search.MOST_ARRIVALS", 40)
    assert "choose a nearer hex" in refusal_of(Table(". " * 100), (100, 1)).message


def test_a_longer_road_beats_the_forest():
    road = [(1, 1), *east(1, 4, row=2), (4, 1)]
    table = Table(sketch(". f f f\n f f f f", ways=[way("ROAD", *road)]))
    assert path_to(table, (4, 1)) == tuple(road[1:])


def test_the_path_to_where_the_party_stands_is_empty():
    assert path_to(Table(". ."), (1, 1)) == ()


@pytest.mark.parametrize(
    ("goal", "why"),
    [((9, 9), "not on the map"), ((2, 1), "water that the party cannot enter"), ((4, 1), "No known way")],
)
def test_no_route_says_why(goal, why):
    error = refusal_of(Table(". ~ . ."), goal)
    assert (error.code, error.field) == (Code.NO_ROUTE, "to")
    assert why in error.message


def test_a_route_longer_than_a_path_may_be_is_refused_with_a_hex_to_make_for():
    table = Table(". " * 1002)
    assert len(path_to(table, (1001, 1))) == 1000
    assert "go first to 502,1" in refusal_of(table, (1002, 1)).message


def test_spags_has_no_method_of_travel():
    error = refusal_of(Table(". ."), (2, 1), method="mounted")
    assert (error.code, error.field) == (Code.NOT_IN_THIS_SYSTEM, "method")
