"""Movement, and the navigation switch."""

import pytest

from hexmarch.engine.gm.overrides import SetSeason, SetWeather
from hexmarch.engine.party import Role
from hexmarch.maps.bundled import bundled_world
from hexmarch.systems.western_reaches.night import Camp, Forage
from support.reaches import HARSH, PLAIN, reaches, refused
from support.table import ANA, die, east, hexes, of_kind, sketch, way

DIFFICULT = {"forest", "jungle", "swamp", "mountain", "blight"}
NAVIGATING = {"runs": ["NAVIGATION"], "house_rules": {"navigation": {"check": {"on": True}}}}


@pytest.mark.rule("western_reaches:movement.methods", "western_reaches:movement.push")
@pytest.mark.parametrize(
    ("method", "push", "covered"),
    [
        ("walking", False, 4),
        ("walking", True, 6),
        ("mounted", False, 6),
        ("mounted", True, 9),
        ("sailing", False, 8),
        ("sailing", True, 12),
    ],
)
def test_a_long_path_goes_as_far_as_the_days_movement(method, push, covered):
    table = reaches("~ " * 14 if method == "sailing" else PLAIN)
    turn = table.travel(*east(2, 14), method=method, push=push)
    assert (table.party.position, turn.stopped) == ((1 + covered, 1), "OUT_OF_MOVEMENT")
    assert list(turn.path) == east(2 + covered, 14)


@pytest.mark.rule("western_reaches:movement.push")
def test_pushing_rounds_down():
    table = reaches(house_rules={"movement": {"methods": {"points": {"walking": 5}}}})
    table.travel((2, 1), push=True)
    assert table.status.movement_left == 7 - 1


@pytest.mark.rule(
    "western_reaches:movement.costs", "western_reaches:movement.terrain", "western_reaches:weather.storm"
)
@pytest.mark.parametrize("terrain", sorted(bundled_world().terrains - {"water"}))
def test_a_step_costs_by_its_terrain_its_way_and_the_storm(terrain):
    def cost(weather, *ways):
        on = sketch(". .", ways=ways)
        on["hexes"][1]["terrain"] = terrain
        table = reaches(on, weather=weather)
        table.travel((2, 1))
        return 4 - table.status.movement_left

    assert (cost("fair"), cost("stormy")) == (2 if terrain in DIFFICULT else 1, 2)
    trail = way("TRAIL", *east(1, 2))
    assert (cost("fair", trail), cost("stormy", trail)) == (1, 1)


@pytest.mark.rule("western_reaches:movement.costs", "western_reaches:movement.spending")
def test_a_first_step_that_cannot_be_paid_is_refused_but_a_cheaper_one_is_not():
    table = reaches(". . . . f")
    assert table.travel(*east(2, 4)).stopped == "ARRIVED"
    with refused("NOT_ENOUGH_MOVEMENT", "path.0", "costs 2 points, and the party has 1 left"):
        table.travel((5, 1))
    table.travel((3, 1))
    assert table.status.movement_left == 0


@pytest.mark.rule("western_reaches:movement.water")
def test_a_path_with_a_known_illegal_step_is_refused_whole():
    table = reaches(". . ~ .")
    with refused("IMPASSABLE", "path.1", "only sailing"):
        table.travel((2, 1), (3, 1))
    with refused("IMPASSABLE", "path.0", "keeps to the water"):
        table.travel((2, 1), method="sailing")
    assert (table.party.position, table.status.method) == ((1, 1), None)


@pytest.mark.rule("western_reaches:movement.water")
def test_a_boat_follows_water_and_rivers_to_a_shore_and_goes_no_further_inland():
    table = reaches(sketch(". ~ f f ~ . .", rivers=[east(3, 5)]))
    table.travel(*east(2, 5), method="sailing")
    assert table.status.movement_left == 8 - 4
    with refused("IMPASSABLE", "path.1", "keeps to the water"):
        table.travel((6, 1), (7, 1))
    table.travel((6, 1))
    table.do(Camp)
    assert table.travel((7, 1)).stopped == "ARRIVED"


@pytest.mark.rule("western_reaches:movement.water")
def test_a_boat_docks_at_the_quay_that_it_left_and_sails_no_more_that_day():
    table = reaches("T ~ ~", runs=["EVENTS"])
    turn = table.travel((2, 1), (1, 1), (2, 1), method="sailing", rolls=[die("EVENT", 6)])
    assert (table.party.position, turn.stopped, turn.path) == ((1, 1), "OUT_OF_MOVEMENT", ((2, 1),))
    assert (table.status.movement_left, table.status.step.number) == (0, 7)
    with refused("NOT_ENOUGH_MOVEMENT", "path.0", "has landed"):
        table.travel((2, 1))
    table.do(Camp)
    assert table.travel((2, 1), (3, 1), method="sailing", rolls=[die("EVENT", 6)]).stopped == "ARRIVED"


@pytest.mark.rule("western_reaches:movement.water", "western_reaches:encounters.timing")
def test_the_movement_that_a_landing_leaves_unspent_earns_no_check():
    table = reaches(". ~ f", runs=["EVENTS"])
    turn = table.travel((2, 1), (3, 1), method="sailing", rolls=[die("EVENT", 6)] * 2)
    assert (table.party.spent, len(of_kind(turn.rulings, "EVENT_CHECK"))) == (2, 1)


@pytest.mark.rule("western_reaches:movement.water", "western_reaches:sight.update")
@pytest.mark.parametrize("drawing", [". . ~", ". ."])
def test_something_unseen_blocks_a_player_and_never_refuses(drawing):
    table = reaches(drawing)
    turn = table.travel((2, 1), (3, 1), role=Role.PLAYER)
    assert (turn.stopped, table.party.position, turn.path) == ("BLOCKED", (2, 1), ((3, 1),))


@pytest.mark.rule("western_reaches:movement.costs")
@pytest.mark.parametrize("ahead", [".", "f", "~", "_"])
def test_a_refusal_for_movement_tells_nothing_of_an_unseen_hex(ahead):
    table = reaches(f". . . {ahead}", weather="stormy")
    table.travel((2, 1), (3, 1), role=Role.PLAYER)
    with refused("NOT_ENOUGH_MOVEMENT", "path.0", "costs at least 1 point, and the party has 0 left"):
        table.travel((4, 1), role=Role.PLAYER)


@pytest.mark.rule("western_reaches:movement.costs")
def test_an_unseen_hex_that_proves_too_dear_blocks_and_is_charted():
    table = reaches(sketch(". . . .", ways=[way("ROAD", *east(1, 2))]), weather="stormy")
    table.travel((2, 1), (3, 1), role=Role.PLAYER)
    # The point that is left would do if the road went on, which the party has yet to see.
    assert table.travel((4, 1), role=Role.PLAYER).stopped == "BLOCKED"
    assert (4, 1) in table.game.seen


@pytest.mark.rule("western_reaches:weather.storm", "western_reaches:weather.harsh")
def test_a_storm_in_a_harsh_climate_stops_travel_and_foraging():
    table = reaches(HARSH, weather="stormy")
    assert table.status.allowed_actions[:2] == ("camp", "wait")
    with refused("NOT_ENOUGH_MOVEMENT", "path.0", "storm"):
        table.travel((2, 1))
    with refused("INVALID_CHOICE", "foragers", "storm"):
        table.do(Forage, foragers=["ana"])


@pytest.mark.rule("western_reaches:weather.storm", "western_reaches:weather.harsh")
def test_a_party_that_walks_into_a_harsh_storm_is_held_there():
    on = sketch(PLAIN, territory={"harshInStorms": ["SUMMER"]})
    del on["hexes"][0]["territory"]
    turn = reaches(on, weather="stormy").travel((2, 1), (3, 1))
    assert (turn.stopped, turn.party.position) == ("OUT_OF_MOVEMENT", (2, 1))


@pytest.mark.rule("western_reaches:weather.harsh")
def test_a_territory_is_harsh_by_season_always_or_in_storms():
    table = reaches(sketch(". .", territory={"harshIn": ["WINTER"], "harshInStorms": ["FALL"]}))
    harsh = set()
    for season in ("SUMMER", "FALL", "WINTER"):
        for weather in ("fair", "stormy"):
            table.do(SetSeason, season=season)
            table.do(SetWeather, weather=weather)
            harsh |= {(season, weather)} if table.status.harsh else set()
    assert harsh == {("FALL", "stormy"), ("WINTER", "fair"), ("WINTER", "stormy")}


@pytest.mark.rule("western_reaches:navigation.check")
@pytest.mark.parametrize(
    "setup",
    [
        {"runs": ["NAVIGATION"]},
        {"house_rules": NAVIGATING["house_rules"]},
        {**NAVIGATING, "on": sketch(". .", ways=[way("PATH", *east(1, 2))])},
    ],
    ids=["switched off", "skipped", "along a way"],
)
def test_no_navigation_check_is_made(setup):
    assert not of_kind(reaches(**setup).travel((2, 1)).rulings, "NAVIGATION")


@pytest.mark.rule("western_reaches:navigation.check", "western_reaches:navigation.dc")
def test_the_cleverest_navigates_and_a_failure_moves_to_a_random_neighbour():
    table = reaches(". . . .\n. f . .", members=[ANA, {"id": "cy", "intelligence": 14}], **NAVIGATING)
    rolls = [die("NAVIGATION", 10, member="cy"), die("NAVIGATION", 9, member="cy"), die("VEER", 4)]
    turn = table.travel(*east(2, 4), rolls=rolls)
    assert (table.party.position, turn.stopped, turn.path) == ((2, 2), "LOST", ())
    assert table.status.movement_left == 4 - 1 - 2
    assert all(ruling.secret for ruling in turn.rulings for roll in ruling.rolls if roll.purpose == "VEER")


@pytest.mark.rule("western_reaches:navigation.check")
def test_straying_towards_a_hex_that_cannot_be_entered_wastes_the_step():
    table = reaches(**NAVIGATING)
    table.travel((2, 1), rolls=[die("NAVIGATION", 1), die("VEER", 1)])
    assert (table.party.position, table.status.movement_left) == ((1, 1), 3)


@pytest.mark.rule("western_reaches:navigation.check")
def test_real_dice_keep_the_steps_made_before_the_missing_roll():
    table = reaches(real_dice=True, **NAVIGATING)
    turn = table.travel((2, 1), (3, 1), rolls=[die("NAVIGATION", 20)])
    assert (turn.stopped, table.party.position, hexes(*turn.path)) == ("ROLL_NEEDED", (2, 1), hexes((3, 1)))
