"""A section's identity stands for its hexes, whatever is edited, undone or seen, and for whichever role."""

from itertools import product
from random import Random

import pytest

from hexmarch.maps.excerpt import Box
from hexmarch.maps.models import FARTHEST, Map, MapHex
from hexmarch.maps.player_world import PlayerWorld
from hexmarch.maps.sections import sections_of
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import Changes, World

EVERYWHERE = range(-FARTHEST, FARTHEST)
BOXES = (
    None,
    Box(EVERYWHERE, EVERYWHERE),
    Box(range(-5, 3), range(-2, 40)),
    Box(range(1, 2), range(1, 2)),
    Box(range(3, 1), EVERYWHERE),
    Box(EVERYWHERE, range(500, 600)),
)
CELLS = list(product(range(-10, 10), repeat=2))


def plain(cells):
    return World.of(Map(hexes=tuple(MapHex(col=col, row=row, terrain="hills") for col, row in cells)))


def edited(world, dice, cells, *, hides):
    def any_hex(col, row):
        hidden = hides and dice.random() < 0.3
        return MapHex(col=col, row=row, terrain=dice.choice(["hills", "swamp"]), note="Ogres", hidden=hidden)

    return world.changed(Changes(hexes=tuple(any_hex(*cell) for cell in cells)))


@pytest.mark.parametrize("seed", range(8))
def test_sections_hold_the_known_hexes_in_order_and_one_identity_never_holds_two_things(seed):
    dice, held = Random(seed), {}
    cells = dice.sample(CELLS, len(CELLS))
    worlds = [plain(cells[:140])]
    worlds.append(edited(worlds[0], dice, cells[140:380], hides=False))
    sights = [SeenHexes().marked(dice.sample(CELLS, 200))]
    for _ in range(25):
        world, seen = dice.choice(worlds), dice.choice(sights)
        if dice.random() < 0.4:
            world = world.patched(dice.choice(worlds).patch_since(world))
        else:
            far = [(90, 90)] * (dice.random() < 0.1)
            world = edited(world, dice, dice.sample(CELLS, 2) + far, hides=seed % 2 == 0)
        worlds.append(world)
        sights.append(seen := seen.marked(dice.sample(CELLS, 2), seen=dice.random() < 0.7))
        views = world, PlayerWorld(world, seen, fog=True), PlayerWorld(world, seen, fog=False)
        for known, box in product(views, BOXES):
            found = []
            for identity, within in sections_of(known, box):
                hexes = list(known.places_among(within).items())
                assert held.setdefault(identity, hexes) == hexes
                found += hexes
            wanted = sorted(cell for cell in known.places if cell in box) if box else known.places
            assert found == [(cell, known.places[cell]) for cell in wanted]


@pytest.mark.parametrize("box", BOXES[:2])
def test_an_edit_or_a_step_in_the_fog_changes_one_section(box):
    def identities(known):
        return {section.identity for section in sections_of(known, box)}

    world, seen = plain(product(range(50), repeat=2)), SeenHexes().marked(product(range(40), repeat=2))
    after, further = edited(world, Random(0), [(7, 7)], hides=False), seen.marked([(7, 40)])
    view = PlayerWorld(world, seen, fog=True)
    assert len(identities(view)) >= 10
    assert len(identities(after) - identities(world)) == 1
    assert len(identities(PlayerWorld(after, seen, fog=True)) - identities(view)) == 1
    assert len(identities(PlayerWorld(world, further, fog=True)) - identities(view)) == 1


@pytest.mark.parametrize("cells", [product(range(5_000), [0]), product([0], range(5_000))])
def test_the_sections_of_a_thin_map_are_neither_many_nor_large(cells):
    sections = sections_of(plain(cells), Box(EVERYWHERE, EVERYWHERE))
    assert len(sections) < 100
    assert max(len(list(section.cells)) for section in sections) < 1_000
