"""Routes, reach and forecasts through each interface."""

import asyncio

import pytest

from hexmarch.planning.questions import FindRoute
from hexmarch.planning.routes import find_route
from hexmarch.planning.work import HEXES_BETWEEN_PAUSES
from hexmarch.sessions.operations.planning import run_with_pauses
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal
from support.reaches import HARSH
from support.table import ANA, BO, Table, build, east, hexes, sketch, way

DETOUR = [*east(1, 4, row=2), (4, 1)]
WOODS = sketch(". f f f\n f f f f", ways=[way("ROAD", (1, 1), *DETOUR)])
PLAIN = sketch(". " * 12)


def at(col, row):
    return {"col": col, "row": row}


def test_travel_to_a_hex_follows_the_route_and_arrives_when_it_says(api):
    player = api.new_game(map=WOODS, skip=BY_HAND).player
    route = player.route(to=at(4, 1))
    assert (route["hexes"], route["periods"], route["arrival"]) == (
        hexes(*DETOUR),
        2,
        {"day": 1, "period": 2},
    )

    trip = player.travel(to=at(4, 1))
    # A plan changes nothing, so its rulings have no effects.
    assert [each | {"effects": []} for each in trip["rulings"]] == route["itinerary"][0]["rulings"]
    assert (trip["session"]["position"], trip["stoppedBecause"]) == (at(4, 1), "ARRIVED")
    assert player.travel(to=at(4, 1))["stoppedBecause"] == "ARRIVED"


def test_the_reaches_plan_by_method_and_push(api):
    gm = api.new_game(ruleset="western_reaches", map=PLAIN, skip=BY_HAND)
    route = gm.route(to=at(12, 1), method="mounted", push=True, prefer="SAFEST")
    assert ([stage["endsAt"] for stage in route["itinerary"]], route["points"]) == (
        hexes((10, 1), (12, 1)),
        11,
    )
    assert len(gm.reachable(method="mounted")["hexes"]) == 6
    trip = gm.travel(to=at(12, 1), method="mounted", push=True)
    assert trip["remainingPath"] == route["itinerary"][1]["hexes"]
    assert refusal(gm.route, to=at(1, 1), method="flying").field == "method"


def test_reach_is_for_this_period_or_this_day(api):
    gm = api.new_game(map=PLAIN, skip=BY_HAND)
    assert gm.reachable()["hexes"] == [at(2, 1) | {"movement": 3}, at(3, 1) | {"movement": 6}]
    assert gm.reachable(within="DAY")["hexes"][-1] == at(9, 1) | {"movement": 24}


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_forecast_changes_nothing_and_is_the_same_in_both_interfaces(rest, gql, ruleset):
    gm = rest.new_game(ruleset=ruleset, map=PLAIN, houseRules={"table": {"fog": {"on": False}}})
    before = gm.session()
    found = gm.forecast(to=at(9, 1), runs=40)
    assert found == gm.through(gql).forecast(path=found["route"]["hexes"], runs=40)
    assert found == gm.forecast(path=found["route"]["hexes"], runs=40)
    assert found["runs"] == 40
    odds = found["meetingSomething"]
    assert 0 < odds["low"] < odds["estimate"] <= odds["high"]
    assert gm.session() == before


def test_a_forecast_needs_one_of_path_and_to(api):
    gm = api.new_game(map=PLAIN)
    assert refusal(gm.forecast).field == refusal(gm.forecast, to=at(2, 1), path=[at(2, 1)]).field == "path"


def test_an_unseen_hex_is_refused_just_as_one_off_the_map_is(api):
    wide, narrow = (api.new_game(map=drawn, fog=True, skip=BY_HAND) for drawn in (PLAIN, sketch(". .")))
    for ask in ("route", "forecast"):
        errors = [refusal(getattr(gm.player, ask), to=at(3, 1)).errors for gm in (wide, narrow)]
        assert errors[0] == errors[1]
        assert (errors[0][0]["code"], errors[0][0]["field"]) == ("NO_ROUTE", "to")
    assert wide.player.reachable(within="DAY") == narrow.player.reachable(within="DAY")
    assert wide.route(to=at(3, 1))["hexes"] == hexes((2, 1), (3, 1))


def test_a_lost_partys_plans_tell_nothing_of_where_it_is(api):
    # Veering one way from 3,3 puts the party on a bank of the river, and the other way does not.
    field = sketch("\n".join([". " * 6] * 6), rivers=[[(3, 2), (4, 2), (4, 3)]])
    answers, places = [], []
    for veer, seed in ((1, "one"), (2, "other")):
        gm = api.new_game(map=field, start=at(3, 3), skip=["WEATHER"], seed=seed)
        rolls = [{"purpose": "NAVIGATION", "faces": [1]}, {"purpose": "VEER", "faces": [veer]}]
        places.append(gm.travel(path=[at(3, 2)], rolls=rolls)["session"]["truePosition"])
        player = gm.player
        routes = [player.route(to=at(col, row)) for col, row in ((1, 1), (3, 5), (6, 1), (1, 4))]
        answers.append((routes, player.reachable(), player.forecast(to=at(6, 6), runs=30)))
    assert places == hexes((2, 2), (4, 2))
    assert answers[0] == answers[1]


def test_a_territorys_own_encounters_do_not_reach_a_players_forecast(api):
    tables = ([], [{"kind": "MONSTER", "name": "Wyrm", "number": 9}])
    maps = [sketch(". " * 12, territory={"dangerLevel": 9, "encounters": rows}) for rows in tables]
    rules = {"events": {"encounters": {"rows": []}}}
    one, other = (api.new_game(map=drawn, houseRules=rules) for drawn in maps)
    question = {"to": at(9, 1), "runs": 30}
    assert one.player.forecast(**question) == other.player.forecast(**question)
    assert one.forecast(**question) != other.forecast(**question)


def test_other_work_goes_on_all_through_long_searches():
    game = Table("\n".join(["f " * 70] * 70)).game
    question = build(FindRoute, to=at(70, 70), prefer="SAFEST")

    async def count_turns():
        searches, turns = asyncio.gather(*(run_with_pauses(find_route(game, question)) for _ in range(2))), 0
        while not searches.done():
            turns += 1
            await asyncio.sleep(0)
        return turns, searches.result()

    turns, (one, other) = asyncio.run(count_turns())
    assert one == other
    assert one.hexes[-1].cell == (70, 70)
    assert turns > 70 * 70 / HEXES_BETWEEN_PAUSES


def test_days_of_supply_are_counted_at_the_appetite_that_the_climate_gives(api):
    setup = {"map": HARSH, "start": {"col": 1, "row": 1}, "members": [ANA, BO], "skip": ["WEATHER"]}
    gm = api.new_game(ruleset="western_reaches", **setup)
    assert gm.session()["supplies"] == {"personDays": 10, "partyDays": 2, "remainder": 2}
    gm.setSeason(season="FALL")
    assert gm.session()["supplies"] == {"personDays": 10, "partyDays": 5, "remainder": 0}
