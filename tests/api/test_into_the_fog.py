"""A player travels to a hex that they have not seen, or goes on while lost."""

import random
from functools import partial

import pytest

from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_game, knows_hex
from hexmarch.maps.models import Place
from hexmarch.maps.world import World
from hexmarch.planning.fog import seek_best_known_path
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal
from support.table import Table, action_in, east, hexes, sketch, way

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
PLAIN = (". " * 12 + "\n") * 7


def at(col, row):
    return {"col": col, "row": row}


def planned(game, goal):
    """The path, and about how many arrivals the search examined."""
    knows = partial(knows_hex, game, Role.PLAYER)
    work = seek_best_known_path(known_game(game, Role.PLAYER), knows, goal, action_in(game, "travel"))
    for pauses in range(10**6):
        try:
            next(work)
        except StopIteration as done:
            return done.value, pauses * HEXES_BETWEEN_PAUSES
    raise AssertionError("the search did not end")


@IN_EACH
def test_a_player_gets_round_a_lake_that_they_knew_nothing_of(api, ruleset):
    drawing = ". . . . . . . . . .\n" + ". . . . ~ ~ . . . .\n" * 4
    gm = api.new_game(ruleset=ruleset, map=sketch(drawing), start=at(1, 4), fog=True, skip=BY_HAND)
    for _ in range(20):
        stop = gm.player.travel(to=at(10, 4))["stoppedBecause"]
        if stop == "ARRIVED":
            break
        if stop == "OUT_OF_MOVEMENT" or not gm.session()["movementLeft"]:
            gm.player.camp()
    assert gm.session()["truePosition"] == at(10, 4)


@IN_EACH
def test_the_path_is_the_same_whatever_lies_in_the_fog(ruleset):
    def path(seed):
        secrets = random.Random(seed)
        rows = [
            " ".join("." if col < 5 else secrets.choice(".f^~_") for col in range(secrets.randint(8, 30)))
            for _ in range(9)
        ]
        return planned(Table("\n".join(rows), ruleset=ruleset, start=(1, 5), fog=True).game, (25, 7))[0]

    (only,) = {path(seed) for seed in range(8)}
    assert (len(only), only[-1]) == (24, (25, 7))


def test_a_known_road_is_followed_as_far_as_it_helps():
    drawn = sketch(("s " * 20 + "\n") * 3, ways=[way("ROAD", *east(1, 12, 1))])
    table = Table(drawn, start=(1, 2), fog=True)
    table.do("reveal", hexes=hexes(*(cell for row in (1, 2, 3) for cell in east(1, 12, row))))
    table.do("setPosition", position=at(1, 1))
    assert planned(table.game, (18, 3))[0][:9] == tuple(east(2, 10))


def test_a_lost_party_goes_on_from_a_hex_that_it_has_never_seen(api):
    gm = api.new_game(map=sketch(PLAIN), start=at(2, 4), fog=True, skip=["WEATHER", "EVENTS"])
    gm.navigate(rolls=[{"purpose": "NAVIGATION", "faces": [1]}, {"purpose": "VEER", "faces": [1]}])
    first = gm.player.travel(to=at(6, 4))
    assert (first["stoppedBecause"], first["session"]["position"]["col"]) == ("LOST", 4)
    assert gm.player.travel(to=at(5, 4))["session"]["position"] == at(5, 4)


def test_a_hidden_hex_can_be_made_for_and_a_known_lake_cannot(api):
    drawn = sketch(". . . ~")
    drawn["hexes"][2]["hidden"] = True
    player = api.new_game(map=drawn, skip=BY_HAND).player
    assert [refusal(player.travel, to=at(col, 1)).code for col in (4, 9)] == ["NO_ROUTE"] * 2
    assert player.travel(to=at(3, 1))["stoppedBecause"] == "ARRIVED"


@IN_EACH
@pytest.mark.parametrize("goal", [(500, 500), (500, 1), (250, 499)])
def test_a_far_hex_of_the_largest_map_costs_a_search_of_little_more_than_the_line(ruleset, goal):
    game, grass = Table(PLAIN, ruleset=ruleset, fog=True).game, Place(terrain="grassland")
    cells = ((col, row) for col in range(1, 501) for row in range(1, 501))
    vast = World("", game.world.grid, dict.fromkeys(cells, grass))
    path, examined = planned(type(game)(game.campaign.replace(world=vast)), goal)
    assert len(path) == vast.grid.distance((1, 1), goal)
    assert examined < 4 * len(path)
