"""Times the fastest route across a 100 x 100 map beside networkx's A* on a prebuilt graph of the same hexes.

networkx solves an easier problem: each step has a fixed cost, with no banks, climbs, halts or open period.
"""

from random import Random
from statistics import mean
from time import perf_counter

import networkx

from hexmarch.engine.campaign import FIRST_PARTY, Game
from hexmarch.engine.new_game import new_game, setup_model
from hexmarch.maps.grid import GRIDS, SIDES, Layout
from hexmarch.maps.world import World
from hexmarch.planning.routes import fastest_path
from hexmarch.systems.registry import SYSTEMS
from hexmarch.validation import validate_values

SIZE = 100
GRID = GRIDS[Layout.EVEN_Q]
TERRAINS = {"grassland": 35, "farmland": 10, "forest": 25, "hills": 12, "swamp": 6, "mountain": 7, "water": 5}
WARMING = 30
"""Journeys made before the timed ones, during which the world's tables are built."""
FIRST_ROUTES = 4


def mixed_map(seed):
    """Patches of terrain with some scatter, twelve roads and trails, and six rivers with a few fords."""
    dice = Random(seed)
    cells = [(col, row) for col in range(1, SIZE + 1) for row in range(1, SIZE + 1)]

    def any_terrain():
        return dice.choices(list(TERRAINS), TERRAINS.values())[0]

    def wander():
        cell, end = dice.sample(cells, 2)
        line = [cell]
        while cell != end:
            cell = min(GRID.neighbours(cell), key=lambda near: GRID.distance(near, end) + 1.5 * dice.random())
            line.append(cell)
        return [{"col": col, "row": row} for col, row in line]

    terrain = {}
    for centre in dice.sample(cells, len(cells) // 5):
        terrain |= dict.fromkeys(GRID.within(centre, 2), any_terrain())
    terrain |= {cell: any_terrain() for cell in cells if cell not in terrain or dice.random() < 0.2}
    return {
        "hexes": [
            {"col": col, "row": row, "terrain": terrain[col, row]}
            | ({"crossing": "FORD"} if dice.random() < 0.05 else {})
            for col, row in cells
        ],
        "ways": [{"kind": kind, "hexes": wander()} for kind in ("ROAD", "TRAIL") * 6],
        "rivers": [{"hexes": wander()} for _ in range(6)],
    }


def edges_of(game):
    """Each step that the party can make, at what it costs when made first thing in the day."""
    planner = game.system.planner
    costs = planner.fastest(game, planner.orders_model())
    return [
        (cell, GRID.neighbour(cell, side), costs.advance(costs.start, step)[0])
        for cell in game.world.places
        for side in SIDES
        if (step := costs.step_through(game.world, cell, side))
    ]


def graph_of(edges):
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(edges)
    return graph


def milliseconds(call, *arguments):
    began = perf_counter()
    call(*arguments)
    return (perf_counter() - began) * 1000


def crossings(dice, graph, count):
    """Hexes near opposite edges, by turns west to east and north to south, that a way joins."""
    mainland = sorted(max(networkx.strongly_connected_components(graph), key=len))
    for index in range(count):
        near = dice.choice([cell for cell in mainland if cell[index % 2] <= 5])
        far = dice.choice([cell for cell in mainland if cell[index % 2] > SIZE - 5])
        yield dice.sample([near, far], 2)


def standing_at(game, cell):
    return Game(game.campaign.replace(parties={FIRST_PARTY: game.party.replace(position=cell)}))


def on_a_new_world(game):
    """As a worker loads it, with nothing known of routes."""
    world = World.of(game.world.to_map())
    world.build_indexes()
    return Game(game.campaign.replace(world=world))


def time_map(ruleset, seed, count):
    """No journey is timed twice on one world, so nothing is gained by remembering answers."""
    setup = {"ruleset": ruleset, "members": [{"id": "ana"}], "map": mixed_map(seed), "skip": ["WEATHER"]}
    game = new_game(SYSTEMS[ruleset], validate_values(setup_model(SYSTEMS[ruleset]), setup), "benchmark").game
    graph = graph_of(edges := edges_of(game))
    least = min(weight for *_, weight in edges)
    journeys = list(crossings(Random(seed), graph, WARMING + count))

    def a_star(graph, start, goal):
        networkx.astar_path(graph, start, goal, lambda a, b: least * GRID.distance(a, b))

    def build_and_search(start, goal):
        a_star(graph_of(edges), start, goal)

    ours, theirs, our_first, their_first = [], [], [], []
    for start, goal in journeys[:FIRST_ROUTES]:
        our_first.append(milliseconds(fastest_path, standing_at(on_a_new_world(game), start), goal))
        their_first.append(milliseconds(build_and_search, start, goal))
    for start, goal in journeys:
        ours.append(milliseconds(fastest_path, standing_at(game, start), goal))
        theirs.append(milliseconds(a_star, graph, start, goal))
    return {
        "ruleset": ruleset,
        "seed": seed,
        "first_ms": mean(our_first),
        "networkx_first_ms": mean(their_first),
        "first_ratio": sum(their_first) / sum(our_first),
        "slowest_ms": max(ours),
        "warm_ms": mean(ours[WARMING:]),
        "networkx_ms": mean(theirs[WARMING:]),
        "warm_ratio": sum(theirs[WARMING:]) / sum(ours[WARMING:]),
    }


def measure(seeds=(1, 2, 3), count=40):
    """A row for each system and map: a first route, the one that builds landmarks, and the mean once warm."""
    return [time_map(ruleset, seed, count) for ruleset in SYSTEMS for seed in seeds]
