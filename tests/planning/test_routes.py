from math import prod
from random import Random

import pytest

from hexmarch.engine.campaign import Game
from hexmarch.engine.gm.overrides import SetClock, SetWeather
from hexmarch.engine.referee import decide
from hexmarch.engine.turn import Turn
from hexmarch.planning.questions import FindRoute, Reachable
from hexmarch.planning.reachable import reachable
from hexmarch.planning.routes import fastest_path, find_route
from hexmarch.planning.work import finish
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.registry import SYSTEMS
from hexmarch.systems.spags.clock import close_open_period
from hexmarch.systems.spags.danger import riskiest_hex
from support.random_games import any_table, earliest, go_on, small_random_map
from support.reaches import HARSH, reaches
from support.table import ANA, EVERYTHING, Table, action_in, build, die, east, hexes, of_kind, sketch


def route(table, goal, **options):
    return finish(find_route(table.game, build(FindRoute, to=hexes(goal)[0], **options)))


def cells(hexes):
    return [hex_.cell for hex_ in hexes]


def in_reach(table, **options):
    return {
        hex_.cell: hex_.movement for hex_ in finish(reachable(table.game, build(Reachable, **options))).hexes
    }


def follow(game, path, *, by_night=False, close_period=False, **orders):
    """Travels as a table would, camping when night falls or the movement is spent. Returns the rulings."""
    rulings = []
    for cell in path:
        while game.party.position != cell:
            try:
                camps = game.system.status(game).night and not by_night
                travel = action_in(game, "travel", path=hexes(cell), **orders)
                turn = decide(game, action_in(game, "wait") if camps else travel)
            except Refusal as refusal:
                if refusal.code is not Code.NOT_ENOUGH_MOVEMENT:
                    raise
                turn = decide(game, action_in(game, "camp"))
            game = turn.game
            rulings += turn.rulings
    if close_period:
        close_open_period(Turn(game))
    return rulings


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_route_takes_exactly_the_time_that_it_says(ruleset, seed):
    table, orders = any_table(ruleset, seed, size=9)
    by_night = ruleset == "spags" and seed % 2 == 0
    for goal in list(earliest(table.game, **orders))[1::5]:
        found = route(table, goal, by_night=by_night, **orders)
        moves = of_kind(follow(table.game, cells(found.hexes), by_night=by_night, **orders), "MOVE")
        planned = [each for stage in found.itinerary for each in of_kind(stage.rulings, "MOVE")]
        assert planned == [move.replace(effects=()) for move in moves]  # A plan changes nothing.
        assert (found.arrival.day, found.arrival.period, found.hexes[-1].cell) == (
            moves[-1].day,
            moves[-1].period,
            goal,
        )


def test_an_itinerary_camps_at_night_unless_told_to_go_on():
    table = Table(". " + "f " * 7)
    camping, marching = route(table, (8, 1)), route(table, (8, 1), by_night=True)
    assert [(stage.day, stage.ends_at.col) for stage in camping.itinerary] == [(1, 5), (2, 8)]
    assert (camping.periods, camping.points, camping.arrival.day, camping.arrival.period) == (7, None, 2, 3)
    assert (marching.periods, marching.arrival.day, marching.arrival.period) == (7, 2, 1)


def test_a_route_asked_for_by_night_begins_at_dawn():
    table = Table(". . . .")
    table.do(SetClock, period=6)
    table.travel((2, 1))
    found = route(table, (4, 1))
    assert [cells(stage.hexes) for stage in found.itinerary] == [[], [(3, 1), (4, 1)]]
    assert (found.periods, found.arrival.day, found.arrival.period) == (1, 2, 1)


def test_the_route_to_where_the_party_stands_takes_no_time():
    table = Table(". .")
    table.travel((2, 1))
    found = route(table, (2, 1))
    assert (found.hexes, found.periods, found.arrival.period, found.itinerary) == ((), 0, 1, ())


def test_a_disease_is_not_expected_to_stop_the_party():
    healthy, ill = (
        Table(". " + "f " * 59, runs=EVERYTHING, members=[ANA | {"constitution": 1, "fortitude": -20}])
        for _ in "ab"
    )
    ill.do("changeMember", member="ana", changes={"diseases": [{"disease": "filth_fever"}]})
    assert route(ill, (60, 1)) == route(healthy, (60, 1))


def test_a_storm_slows_today_and_is_not_expected_tomorrow():
    found = route(reaches(weather="stormy", runs=["WEATHER"]), (8, 1))
    assert ([len(stage.hexes) for stage in found.itinerary], found.points) == ([2, 4, 1], 9)


def test_weather_that_is_run_by_hand_is_expected_to_last():
    assert [len(stage.hexes) for stage in route(reaches(weather="stormy"), (6, 1)).itinerary] == [2, 2, 1]


def test_a_stormbound_party_waits_for_tomorrow():
    table = reaches(HARSH, weather="stormy", runs=["WEATHER"])
    assert [len(stage.hexes) for stage in route(table, (3, 1)).itinerary] == [0, 2]
    assert in_reach(table) == {}


def test_todays_choices_hold_and_the_orders_begin_tomorrow():
    table = reaches()
    table.travel((2, 1))
    assert [len(stage.hexes) for stage in route(table, (14, 1), method="mounted", push=True).itinerary] == [
        3,
        9,
    ]


def test_a_party_can_walk_today_and_sail_tomorrow():
    table = reaches(". . . ~ ~")
    table.travel((2, 1))
    assert [cells(stage.hexes) for stage in route(table, (5, 1), method="sailing").itinerary] == [
        [(3, 1)],
        east(4, 5),
    ]


def test_a_landing_ends_the_days_sailing():
    table = reaches(". ~ . ~ .")
    found = route(table, (5, 1), method="sailing")
    assert ([cells(stage.hexes) for stage in found.itinerary], found.points) == ([east(2, 3), east(4, 5)], 4)
    assert in_reach(table, method="sailing") == {(2, 1): 1, (3, 1): 2}
    table.travel((2, 1), (3, 1), method="sailing")
    assert (in_reach(table), route(table, (4, 1)).arrival.day) == ({}, 2)


def with_danger(drawn, danger_at):
    drawn["territories"] = [
        {"key": f"d{level}", "name": "Wilds", "dangerLevel": level} for level in range(11)
    ]
    for hex_ in drawn["hexes"]:
        hex_["territory"] = f"d{danger_at((hex_['col'], hex_['row']))}"
    return drawn


@pytest.mark.parametrize(("ruleset", "goes_round"), [("spags", True), ("western_reaches", False)])
def test_the_safest_route_goes_round_danger_only_where_that_lowers_the_chance(ruleset, goes_round):
    drawn = with_danger(sketch(". . . . . . .\n. f f f f f ."), lambda cell: 10 * (cell in east(2, 6)))
    table = Table(drawn, ruleset=ruleset)
    assert cells(route(table, (7, 1)).hexes) == east(2, 7)
    assert (not set(east(2, 6)) <= set(cells(route(table, (7, 1), prefer="SAFEST").hexes))) == goes_round


def test_the_safest_route_does_not_dawdle_to_avoid_a_night_at_its_goal():
    table = Table(with_danger(sketch(". . f"), lambda cell: 10 * (cell == (3, 1))), start=(2, 1))
    table.do(SetClock, period=4)
    assert cells(route(table, (3, 1), prefer="SAFEST").hexes) == [(3, 1)]


def paths_from(game, length):
    yield ()
    for cell in game.world.grid.neighbours(game.party.position) if length else ():
        if later := go_on(game, cell):
            yield from ((cell, *rest) for rest in paths_from(later, length - 1))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_no_short_way_meets_fewer_or_milder_checks_than_the_safest(ruleset, seed, monkeypatch):
    dice, checks = Random(seed), []
    table = Table(
        with_danger(small_random_map(dice, 3), lambda _: dice.randint(0, 10)), ruleset=ruleset, start=(2, 2)
    )
    if ruleset == "spags":
        table.do(SetClock, period=3)
    elif ruleset in ("srd5", "pf2e"):
        table.do("search")
    else:
        table.do(SetWeather, weather="stormy")
    events_only = table.game.options.replace(skip=tuple(set(EVERYTHING) - {"EVENTS"}))
    checked = Game(table.game.campaign.replace(options=events_only))

    def no_event(turn, purpose, rolled, member=None, roll=Turn.roll):
        checks.append(turn.world.danger_at(riskiest_hex(turn) if ruleset == "spags" else turn.party.position))
        return roll(turn, purpose, rolled, member).replace(faces=(1 if ruleset == "pf2e" else 100,))

    def safety(path):
        checks.clear()
        rulings = follow(checked, path, close_period=ruleset == "spags")
        if ruleset == "pf2e":
            return prod((each.check.dc - 1) / 20 for each in of_kind(rulings, "EVENT_CHECK"))
        if ruleset == "spags":
            return prod(1 - table.game.rules.events.chance.percent_by_danger[level] / 100 for level in checks)
        if ruleset == "srd5":
            return prod(
                1 - table.game.rules.encounters.checks.chance_by_danger[level] / 20 for level in checks
            )
        return (5 / 6) ** len(checks)

    monkeypatch.setattr(Turn, "roll", no_event)
    best = {}
    for path in filter(None, paths_from(table.game, 3)):
        best[path[-1]] = max(safety(path), best.get(path[-1], -1000))
    for goal in best.keys() - {(2, 2)}:
        assert safety(cells(route(table, goal, prefer="SAFEST").hexes)) >= best[goal] - 1e-6


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_what_is_reachable_is_what_travel_can_reach(ruleset, seed):
    table, orders = any_table(ruleset, seed, size=9)
    (day, period), entered = table.time, {}
    nights = {"by_night": ruleset == "spags"}
    for goal in list(earliest(table.game, **orders))[1:]:
        path = cells(route(table, goal, **nights, **orders).hexes)
        last = of_kind(follow(table.game, path, by_night=True, **orders), "MOVE")[-1]
        entered[goal] = last.day, last.period
    dusk = 6 if table.status.night else 4
    assert set(in_reach(table, **orders)) == {cell for cell, time in entered.items() if time == (day, period)}
    assert set(in_reach(table, within="DAY", **orders)) == {
        cell for cell, time in entered.items() if time <= (day, dusk)
    }
    assert set(in_reach(table, within="DAY", **nights, **orders)) == {
        cell for cell, time in entered.items() if time[0] == day
    }


def test_reach_counts_what_is_left_of_the_open_period():
    table = Table(". . . . .")
    assert in_reach(table) == {(2, 1): 3, (3, 1): 6}
    table.travel((2, 1))
    assert in_reach(table) == {(1, 1): 3, (3, 1): 3}


def test_a_party_that_has_made_camp_can_reach_nothing_today():
    table = reaches()
    assert in_reach(table, push=True) == {(col, 1): col - 1 for col in range(2, 8)}
    table.do("forage", foragers=["ana"], rolls=[die("FORAGE", 20)])
    assert in_reach(table) == {}
    assert route(table, (2, 1)).arrival.day == 2


def test_a_route_keeps_to_the_road_where_open_ground_is_no_faster():
    game = Table(ruleset="western_reaches").game
    assert fastest_path(game, (8, 8))[:2] == ((3, 7), (4, 7))
    assert fastest_path(game, (4, 7)) == ((3, 7), (4, 7))
