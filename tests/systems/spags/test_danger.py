"""A period has the highest Danger Level of the hexes that the party was in."""

import re

import pytest

from hexmarch.engine.planner import risk_cost
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.planner import Orders
from support.table import Table, die, east, of_kind, sketch, way

QUIET = [die("EVENT", 100)] * 3


def road_through(drawing, *dangerous, **territory):
    drawn = sketch(drawing, ways=[way("ROAD", *east(1, len(drawing.split())))])
    drawn["territories"] = [{"key": "dire", "name": "Dire", "dangerLevel": 10, **territory}]
    for col in dangerous:
        drawn["hexes"][col - 1]["territory"] = "dire"
    return Table(drawn, runs=["EVENTS"])


def levels(table):
    checks = of_kind(table.rulings, "EVENT_CHECK")
    return [int(re.search(r"Danger Level (\d+)", check.text)[1]) for check in checks]


@pytest.mark.parametrize(("col", "expected"), [(1, [10, 0]), (2, [10, 0]), (4, [10, 10]), (5, [0, 10])])
def test_a_dangerous_hex_counts_for_each_period_that_the_party_was_in_it(col, expected):
    table = road_through(". . . . . . .", col)
    table.travel(*east(2, 7), rolls=QUIET)
    assert levels(table) == expected


def test_a_period_left_open_remembers_its_danger():
    table = road_through(". . .", 2)
    table.travel(*east(2, 3))
    table.do(Wait, periods=1, rolls=QUIET)
    assert levels(table) == [10, 0]


def test_reaching_a_town_does_not_undo_the_danger_on_the_way():
    table = road_through(". . . T", 2)
    table.travel(*east(2, 4), rolls=QUIET)
    table.do(Wait, periods=1)
    assert levels(table) == [10]


@pytest.mark.parametrize("col", range(1, 7))
def test_the_safest_route_weighs_the_chances_that_play_rolls(col):
    table = road_through(". . . . . .", col)
    world, costs = table.game.world, table.game.system.planner.safest(table.game, Orders())
    progress, total = costs.start, 0
    for origin, target in zip(east(1, 5), east(2, 6), strict=True):
        cost, progress = costs.advance(
            progress, costs.step_through(world, origin, world.grid.side_towards(origin, target))
        )
        total += cost
    table.travel(*east(2, 6), rolls=QUIET)
    table.do(Wait, periods=1, rolls=QUIET)
    chances = [0.2 if level else 0.04 for level in levels(table)[:2]]
    assert total - sum(map(risk_cost, chances)) == 5 * costs.least


def test_the_event_comes_from_the_tables_of_the_dangerous_hex():
    table = road_through(". . . .", 2, encounters=[{"kind": "MONSTER", "name": "The Dire Thing"}])
    table.travel(*east(2, 4), rolls=[die("EVENT", 20), die("EVENT_KIND", 92)])
    assert table.party.pending_event.name == "The Dire Thing"
