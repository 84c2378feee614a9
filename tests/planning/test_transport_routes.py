"""Plans for a party with mounts, vehicles and boats, against real play."""

from heapq import heappop, heappush
from itertools import count
from random import Random

import pytest

from hexmarch.planning.questions import FindRoute, Reachable
from hexmarch.planning.reachable import reachable
from hexmarch.planning.routes import find_route
from hexmarch.planning.work import finish
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.registry import SYSTEMS
from support.random_games import clock, go_on, small_random_map, wander
from support.table import Table, build, hexes

OUTFITS = (
    ["canoe"],
    ["horse", "barge", "crew"],
    ["horse"],
    ["mule", "cart"],
    ["canoe", "horse"],
    ["ship", "crew"],
)
OWN_KINDS = {
    "srd5": {"canoe": "rowboat", "horse": "riding_horse", "barge": "keelboat", "ship": "airship"},
    "pf2e": {"canoe": "rowboat"},
}
CASES = pytest.mark.parametrize(
    ("ruleset", "seed"),
    [(ruleset, seed) for ruleset in SYSTEMS for seed in range(12)],
)


def outfitted(ruleset, seed):
    """In the middle of a journey, so that it has often moored its boats."""
    dice = Random(seed)
    drawn = small_random_map(dice, 4, (".", ".", "f", "^", "~", "~"))
    drawn["rivers"].append({"hexes": hexes(*[(col, 3) for col in range(1, 5)])})
    table = Table(drawn, ruleset=ruleset, start=(3, 3), fog=False)
    kinds = OWN_KINDS.get(ruleset, {})
    for kind in OUTFITS[seed % len(OUTFITS)]:
        table.do(
            "setAsset",
            id=kind,
            **{"kind": "hireling", "count": 9} if kind == "crew" else {"kind": kinds.get(kind, kind)},
        )
    wander(table, dice, go_on)
    return table


def soonest(game):
    """The clock on first reaching each hex, by trying every step for real. Boats that it moors stay there."""
    order, best, seen = count(), {}, set()
    waiting = [(clock(game), next(order), game, (game.party.position,))]
    while waiting:
        time, _, game, trail = heappop(waiting)
        party = game.party
        day = (
            game.system.key in ("srd5", "pf2e")
            or getattr(party, "movement", None)
            or (party.spent, party.method, party.landed)
        )
        if (likeness := (party.position, party.assets, day)) not in seen:
            seen.add(likeness)
            best.setdefault(party.position, time)
            for cell in game.world.grid.neighbours(party.position):
                if later := go_on(game, cell):
                    heappush(waiting, (clock(later), next(order), later, (*trail, cell)))
    return best


def played(game, path):
    for hex_ in path:
        game = go_on(game, hex_.cell)
    return game


def route(table, goal, **options):
    night = {"by_night": True} if table.game.system.key == "spags" else {}
    return finish(find_route(table.game, build(FindRoute, to=hexes(goal)[0], **night, **options)))


@CASES
def test_a_route_is_found_wherever_play_can_go_and_is_as_fast_as_the_best(ruleset, seed):
    table = outfitted(ruleset, seed)
    best, start = soonest(table.game), table.party.position
    for goal in table.game.world.places.keys() - {start}:
        if goal not in best:
            with pytest.raises(Refusal) as refused:
                route(table, goal)
            assert refused.value.code is Code.NO_ROUTE
            continue
        found = route(table, goal)
        end = played(table.game, found.hexes)
        assert end.party.position == goal
        if ruleset == "spags":
            assert clock(end) == best[goal]
            # A step that ends its period leaves the clock at the start of the next.
            periods = end.party.day * 6 + end.party.period - (not end.party.movement.spent)
            assert found.arrival.day * 6 + found.arrival.period == periods
            assert found.periods == periods - (table.party.day * 6 + table.party.period) + 1
        else:
            assert found.arrival.day == end.party.day == best[goal][0]


@CASES
def test_what_is_in_reach_today_is_what_play_reaches_and_the_safest_way_can_be_played(ruleset, seed):
    table = outfitted(ruleset, seed)
    best, party = soonest(table.game), table.party
    within, last = ("PERIOD", (party.day + party.period // 6, party.period % 6 + 1, 0))
    if ruleset != "spags":
        within, last = "DAY", (party.day, 9, 0)
    reach = {each.cell for each in finish(reachable(table.game, build(Reachable, within=within))).hexes}
    assert reach == {cell for cell, time in best.items() if time <= last} - {party.position}
    goal = list(best)[-1]
    assert played(table.game, route(table, goal, prefer="SAFEST").hexes).party.position == goal
