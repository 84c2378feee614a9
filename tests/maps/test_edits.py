"""Edited worlds and players' views, against the same map built from nothing."""

import asyncio
import gc
import json
from itertools import groupby, product
from random import Random
from types import SimpleNamespace
from weakref import ref

import pytest

from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_world
from hexmarch.maps.grid import GRIDS, Layout
from hexmarch.maps.models import Map
from hexmarch.maps.player_world import PlayerWorld
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import Changes, World
from hexmarch.sessions.map_parts import edited_world, world_parts
from hexmarch.sessions.migration import _edit_parts
from support.table import build, hexes, sketch, way

GRID = GRIDS[Layout.EVEN_Q]
CELLS = list(product(range(-3, 4), repeat=2))
"""They straddle four tiles."""
LISTS = ("ways", "rivers")


def random_hex(dice, cell):
    return {
        **hexes(cell)[0],
        "terrain": dice.choice(["hills", "forest", "swamp", "desert", "water"]),
        "territory": dice.choice([None, "a", "b"]),
        "note": dice.choice([None, "Two\nlines"]),
        "hidden": dice.random() < 0.2,
    }


def random_chain(dice, part):
    cells = [dice.choice(CELLS)]
    for _ in range(dice.randrange(6)):
        cells.append(dice.choice(GRID.neighbours(cells[-1])))
    return way(dice.choice(["ROAD", "TRAIL", "PATH"]), *cells) if part == "ways" else {"hexes": hexes(*cells)}


def random_map(dice):
    return {
        "hexes": [random_hex(dice, cell) for cell in product(range(-1, 2), repeat=2)],
        **{part: [random_chain(dice, part) for _ in range(4)] for part in LISTS},
        "territories": [{"key": key, "name": key} for key in "abc"],
    }


def random_edit(dice, source):
    """An edit, and the map that it should leave."""
    edit = {"hexes": [random_hex(dice, cell) for cell in dice.sample(CELLS, dice.randrange(3))]}
    after = {"hexes": list({(at["col"], at["row"]): at for at in source["hexes"] + edit["hexes"]}.values())}
    for part in LISTS:
        gone = edit[f"remove_{part}"] = [index for index in range(len(source[part])) if dice.random() < 0.2]
        new = edit[f"add_{part}"] = [random_chain(dice, part) for _ in range(dice.randrange(3))]
        after[part] = [kept for index, kept in enumerate(source[part]) if index not in gone] + new
    gone = edit["remove_territories"] = dice.sample("cde", 1)
    edit["territories"] = [{"key": dice.choice("abcde"), "name": str(dice.random())}]
    kept = [each for each in source["territories"] if each["key"] not in gone]
    after["territories"] = list({each["key"]: each for each in kept + edit["territories"]}.values())
    return build(Changes, **edit), after


def built(source):
    return World.of(build(Map, **source))


def world_with(world, changed, parts):
    return asyncio.run(edited_world(world, changed, parts))


def facts(world):
    return (
        dict(world.places.items()),
        len(world.places),
        sorted(world.places),
        (world.ways, world.rivers, list(world.territories.values())),
        (world.terrains, world.places and world.bounds, world.has_hidden_hexes),
        [
            (
                at in world.places,
                world.places.get(at),
                world.ways_from(at),
                world.has_way(at),
                world.river_sides(at),
            )
            for at in CELLS
        ],
    )


@pytest.mark.parametrize("seed", range(15))
def test_edits_are_made_stored_and_undone_exactly(seed):
    dice = Random(seed)
    source = random_map(dice)
    original = world = follower = built(source)
    parts, frames = {}, []
    for _ in range(12):
        edit, after = random_edit(dice, source)
        edited = world.changed(edit)
        written = world_parts(world, edited)
        assert not any(b"\n" in part for part in written.values())
        frames.append((source, {name: parts.get(name, b"") for name in written}))
        parts |= written
        source, world, follower = after, edited, world_with(follower, written, parts)
        fresh = world_with(original, sorted(parts), parts)
        assert facts(world) == facts(follower) == facts(fresh) == facts(built(source))
        assert list(world.places) == list(fresh.places) == [cell for cell, _ in fresh.places.items()]
    for source, frame in reversed(frames):
        parts |= frame
        world = world_with(world, frame, parts)
        assert facts(world) == facts(built(source))
    assert world.edited_bytes == 0


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_players_know_what_is_seen_and_without_fog_what_is_not_hidden(seed, fog):
    dice = Random(seed)
    first = random_map(dice)
    edit, source = random_edit(dice, first)
    seen = set(dice.sample(CELLS, 30))
    hidden = {(at["col"], at["row"]) for at in source["hexes"] if at["hidden"]}

    def known(at):
        return (cell := (at["col"], at["row"])) in seen or not (fog or cell in hidden)

    shown = {"hexes": [{**at, "note": None, "hidden": False} for at in source["hexes"] if known(at)]}
    named = {at["territory"] for at in shown["hexes"]}
    shown["territories"] = [each for each in source["territories"] if each["key"] in named]
    for part in LISTS:
        shown[part] = [
            {**chain, "hexes": list(run)}
            for chain in source[part]
            for inside, run in groupby(chain["hexes"], known)
            if inside
        ]
    world = built(first).changed(edit)
    facts(
        PlayerWorld(world, SeenHexes().marked(CELLS), fog=fog)
    )  # An earlier view must leave nothing behind.
    view = PlayerWorld(world, SeenHexes().marked(seen), fog=fog)
    assert facts(view) == facts(built(shown))


@pytest.mark.parametrize("fog", [True, False])
def test_a_players_view_is_kept_while_its_game_is_and_no_longer(fog):
    game = SimpleNamespace(world=built(sketch(". .")), known=SeenHexes(), options=SimpleNamespace(fog=fog))
    view, world = ref(known_world(game, Role.PLAYER)), ref(game.world)
    assert known_world(game, Role.PLAYER) is view()
    del game
    gc.collect()
    assert (view(), world()) == (None, None)


def test_the_single_part_of_format_1_is_read():
    road = way("ROAD", (1, 1), (2, 1))
    part = {"hexes": sketch("_ s")["hexes"], "ways": [], "rivers": None, "territories": None}
    before = built(sketch(". .", ways=[road], rivers=[[(1, 1), (1, 2)]]))
    after = built(sketch(". s", rivers=[[(1, 1), (1, 2)]]))
    parts = _edit_parts(json.dumps(part).encode(), before)
    assert facts(world_with(before, parts, parts)) == facts(after)
