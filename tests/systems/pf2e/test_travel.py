"""Activities, Travel, the forced march and transport."""

import pytest

from hexmarch.engine.party import Role
from support.hexploration import PLAIN, ask, explorers, fatigued
from support.reaches import refused
from support.table import die, east, of_kind, sketch, way

rule = pytest.mark.rule


def activities_for(table, action):
    """Sends the action day after day until it is done."""
    spent = 0
    while True:
        left, turn = table.status.movement_left, action()
        spent += left - table.status.movement_left
        if not of_kind(turn.rulings, "PROGRESS"):
            return spent
        table.do("camp")


@rule("pf2e:day.activities")
@pytest.mark.parametrize(
    ("speed", "activities"),
    [(5, 0.5), (10, 0.5), (15, 1), (25, 1), (30, 2), (40, 2), (45, 3), (55, 3), (60, 4)],
)
def test_the_slowest_speed_gives_the_activities(speed, activities):
    assert explorers(PLAIN, {"speed": 100}, {"speed": speed}).status.movement_left == activities


@rule("pf2e:travel.costs", "pf2e:travel.terrain", "pf2e:travel.roads", "pf2e:explore.reconnoiter")
def test_worked_example_1_travel_and_reconnoiter():
    drawn = sketch(". . f ^ ^", ways=[way("ROAD", (4, 1), (5, 1))])
    table = explorers(drawn, {"speed": 30}, {"speed": 35}, {"speed": 40})
    assert table.status.daily_activities == 2
    taken = []
    for cell in east(2, 5):
        taken.append(activities_for(table, lambda cell=cell: table.travel(cell)))
        table.do("camp")
    assert taken == [1, 2, 3, 2]
    assert activities_for(table, lambda: table.do("search")) == 3


@rule("pf2e:travel.ways")
@pytest.mark.parametrize(("kind", "left"), [("TRAIL", 1), ("PATH", 0)])
def test_a_path_is_no_road(kind, left):
    table = explorers(sketch(". f", ways=[way(kind, (1, 1), (2, 1))]))
    table.travel((2, 1))
    assert table.status.movement_left == left


@rule("pf2e:day.carryOver")
def test_a_part_paid_step_carries_over_unless_the_party_turns():
    table = explorers("^ . ^", start=(2, 1))
    turn = table.travel((3, 1))
    assert (turn.stopped, turn.path, table.status.step_begun.paid) == ("OUT_OF_MOVEMENT", ((3, 1),), 2)
    with refused("NOT_ENOUGH_MOVEMENT", "path.0"):
        table.travel((3, 1))
    table.do("camp")
    next_morning = table.game
    assert (table.travel((3, 1)).stopped, table.status.movement_left) == ("ARRIVED", 1)
    table.game = next_morning
    table.travel((1, 1))
    table.do("camp")
    assert table.travel((3, 1)).stopped == "OUT_OF_MOVEMENT"


def test_at_speed_10_a_hex_takes_two_days_or_one_of_forced_march():
    table = explorers(PLAIN, {"speed": 10})
    assert activities_for(table, lambda: table.travel((2, 1))) == 1
    assert table.party.day == 2
    table.do("camp")
    table.travel(*east(3, 5), push=True)
    assert (table.party.position, table.status.step_begun) == ((3, 1), None)


@rule("pf2e:day.forcedMarch", "pf2e:health.fatigued")
def test_worked_example_2_a_forced_march():
    table = explorers(PLAIN, {"speed": 25}, {"speed": 25, "constitution": 14})
    table.travel((2, 1), push=True)
    with refused("OUT_OF_ORDER", match="nothing but Travel"):
        table.do("forage", foragers=["ana"])
    with refused("OUT_OF_ORDER", "push"):
        table.travel((3, 1), push=False)
    table.travel(*east(3, 9))
    table.do("camp")
    assert (table.party.position, fatigued(table)) == ((3, 1), False)
    assert "-1 to AC" in of_kind(table.travel(*east(4, 9), push=True).rulings, "HEALTH")[0].text
    table.do("camp")
    assert (table.party.position, fatigued(table), fatigued(table, "bo")) == ((5, 1), True, False)
    with refused("OUT_OF_ORDER", "push", "Ana"):
        table.travel((6, 1), push=True)
    table.travel((6, 1))
    table.do("camp")
    assert fatigued(table), "a night is not a whole day's rest"
    table.do("downtime", days=1)
    table.travel(*east(7, 8), push=True)
    assert (table.party.position, fatigued(table)) == ((8, 1), False)


def test_a_forced_march_is_chosen_as_the_day_starts():
    table = explorers()
    table.travel((2, 1))
    with refused("OUT_OF_ORDER", "push", "before"):
        table.travel((3, 1), push=True)


@rule("pf2e:day.sight")
def test_water_is_refused_where_known_and_blocks_where_unseen():
    table = explorers(". . . ~", fog=True, house_rules={"day": {"sight": {"hexes": 2}}}, start=(1, 1))
    assert ((3, 1) in table.game.seen, (4, 1) in table.game.seen) == (True, False)
    with refused("IMPASSABLE", "path.2"):
        table.travel(*east(2, 4))
    table.do("changeMember", member="ana", changes={"speed": 60})
    assert table.travel(*east(2, 4), role=Role.PLAYER).stopped == "BLOCKED"


@rule("pf2e:navigation.check", "pf2e:navigation.conditions", "pf2e:navigation.landmarks")
def test_sense_direction():
    assert (ask("navigationDc").dc, ask("navigationDc", weather="fog").dc) == (15, 17)
    table = explorers("f . .T .", {"survival": 7, "travelGear": []}, runs=["NAVIGATION"])
    check = table.travel(*east(2, 3), rolls=[die("NAVIGATION", 15)]).rulings[0].check
    assert (check.total, check.dc, check.success) == (20, 20, True)
    table.do("camp")
    assert not of_kind(table.travel((4, 1)).rulings, "NAVIGATION")


@rule("pf2e:navigation.lost", "pf2e:navigation.found")
def test_a_lost_party_veers_in_secret_until_it_finds_its_way():
    table = explorers(". . . .\n" * 5, {"survival": 15}, start=(2, 3), runs=["NAVIGATION"])
    turn = table.travel((2, 2), (2, 1), rolls=[die("NAVIGATION", 1), die("VEER", 2)])
    truth = table.party.position
    assert (turn.stopped, table.party.reckoned) == ("LOST", (2, 2)), (
        "a natural 1 fails, though 16 meets the DC"
    )
    assert truth[0] == 3
    assert all(ruling.secret for ruling in turn.rulings if ruling.hex and ruling.hex.cell == truth)
    with refused("OUT_OF_ORDER", match="lost"):
        table.do("search")
    table.do("camp")
    table.do("navigate", rolls=[die("NAVIGATION", 10)])
    assert (table.party.reckoned, table.party.position) == (None, truth)


@rule("pf2e:travel.transport")
def test_riders_have_their_mounts_activities():
    table = explorers(PLAIN, {"speed": 25}, {"speed": 20})
    table.do("setAsset", id="bay", kind="horse")
    assert table.status.daily_activities == 1
    table.do("setAsset", id="grey", kind="horse")
    assert table.status.daily_activities == 2


@rule("pf2e:travel.afloat")
@pytest.mark.parametrize(
    ("kind", "river", "hexes"), [("rowboat", 1, 4), ("rowboat", -1, 1), ("airship", -1, 6)]
)
def test_two_days_by_vessel(kind, river, hexes):
    """Downstream is open at Speed 30, upstream difficult at Speed 20, and the air open at Speed 45."""
    table = explorers(sketch("f " * 9, rivers=[east(1, 9)[::river]]), *[{"speed": 25}] * 4)
    table.do("setAsset", id="boat", kind=kind)
    for _ in range(2):
        table.travel(*east(table.party.position[0] + 1, 9))
        table.do("camp")
    assert table.party.position == (1 + hexes, 1)


def test_hours_in_a_dungeon_use_up_the_days_activities():
    table = explorers()
    table.do("spendHours", hours=4)
    assert table.status.movement_left == 1
    table.do("spendHours", hours=20)
    assert (table.party.day, fatigued(table)) == (2, True)
