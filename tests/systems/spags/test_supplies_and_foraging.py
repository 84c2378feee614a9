import pytest

from hexmarch.engine.gm.overrides import SetSupplies, SetWeather
from hexmarch.refusals import Refusal
from hexmarch.systems.spags.clock import Wait
from hexmarch.systems.spags.foraging import Forage
from support.table import ANA, BO, Table, die, of_kind, sketch

rule = pytest.mark.rule
CY = {"id": "cy", "name": "Cy", "survival": 1}


def supplied(drawn=".", stores=None, members=(ANA, BO), **setup):
    table = Table(drawn, runs=["SUPPLIES"], members=members, **setup)
    if stores is not None:
        table.do(SetSupplies, person_days=stores)
    return table


def forage(table, face=10, who="ana", **fields):
    turn = table.do(Forage, foragers=[who], rolls=[die("FORAGE", face, member=who)], **fields)
    return of_kind(turn.rulings, "FORAGE")[0].check


@rule("spags:supplies.full", "spags:table.start")
def test_a_party_starts_with_its_average_survival_in_days():
    assert supplied().party.person_days == 4 * 2
    assert supplied(members=[{**ANA, "survival": -2}]).party.person_days == 0
    assert supplied(house_rules={"supplies": {"full": {"plainTotal": True}}}).party.person_days == 9 * 2


@rule("spags:supplies.meals")
def test_each_member_uses_one_person_day_at_dawn():
    table = supplied()
    table.do(Wait, periods=5)
    assert table.party.person_days == 8
    table.do(Wait)
    assert table.party.person_days == 6


def test_the_longest_unfed_eat_first():
    table = supplied(stores=1)
    table.do(Wait)
    assert [member.days_unfed for member in table.party.members] == [0, 1]
    table.do(SetSupplies, person_days=1)
    table.do(Wait)
    assert [member.days_unfed for member in table.party.members] == [1, 0]


def test_a_day_that_ends_in_a_supplying_settlement_uses_nothing():
    table = supplied("v", stores=1)
    table.do(Wait)
    assert (table.party.person_days, table.member("bo").days_unfed) == (1, 0)


@rule("spags:supplies.settlement")
@pytest.mark.parametrize(("stores", "after"), [(1, 8), (20, 20)])
def test_leaving_a_settlement_raises_the_stores_and_never_lowers_them(stores, after):
    table = supplied(". v .", stores)
    table.travel((2, 1))
    assert table.party.person_days == stores
    table.travel((3, 1))
    assert table.party.person_days == after


def test_a_settlement_that_cannot_supply_gives_nothing():
    drawn = sketch("v .")
    drawn["hexes"][0]["settlement"] = {"kind": "CITY", "supplies": False}
    table = supplied(drawn, 3)
    table.do(Wait)
    table.travel((2, 1))
    assert table.party.person_days == 1


@rule("spags:forage.dc")
@pytest.mark.parametrize(
    ("terrain", "dc"),
    {
        "jungle": 5,
        "forest": 10,
        "woods": 10,
        "swamp": 10,
        "grassland": 15,
        "hills": 15,
        "desert": 20,
        "tundra": 25,
        "barren": 35,
        "blight": 50,
    }.items(),
)
def test_the_dc_of_each_terrain(terrain, dc):
    assert forage(Table({"hexes": [{"col": 1, "row": 1, "terrain": terrain}]})).dc == dc


@rule("spags:forage.modifiers")
@pytest.mark.parametrize(
    ("season", "weather", "wait", "added"),
    [
        ("SPRING", "rain", 1, 0),
        ("FALL", "clear", 1, 5),
        ("SUMMER", "drought", 1, 10),
        ("SUMMER", "lightning_storm", 1, 15),
        ("WINTER", "downpour", 2, 10 + 5 + 15),
    ],
)
def test_modifiers_stack(season, weather, wait, added):
    table = Table("j", season=season)
    table.do(SetWeather, weather=weather)
    table.do(Wait, periods=wait)
    assert forage(table).dc == 5 + added


@rule("spags:forage.darkness")
@pytest.mark.parametrize(
    ("vision", "light", "added"),
    [
        ("NONE", False, 15),
        ("NONE", True, 10),
        ("DARKVISION", False, 5),
        ("DARKVISION", True, 5),
        ("AS_BY_DAY", False, 0),
    ],
)
def test_light_and_sight_ease_the_night(vision, light, added):
    table = Table("j", members=[{**ANA, "nightVision": vision}])
    table.do(Wait, periods=4)
    assert forage(table, light=light).dc == 5 + added


@rule("spags:forage.harvest", "spags:forage.surplus")
@pytest.mark.parametrize(("face", "found"), [(3, 0), (4, 1), (5, 1), (6, 2), (14, 6)])
def test_meeting_the_dc_yields_one_and_each_two_over_yields_another(face, found):
    table = Table("f")
    forage(table, face)
    assert (table.party.person_days, table.time) == (6 + found, (1, 2))


def test_foraging_feeds_the_forager_then_the_others_then_the_stores():
    table = supplied("f", 5, members=[CY, BO, ANA])
    forage(table, 6)
    assert ([member.fed_today for member in table.party.members], table.party.person_days) == (
        [True, False, True],
        5,
    )
    forage(table, 8)
    assert table.party.person_days == 5 + 2
    table.do(Wait)
    assert table.party.person_days == 7


@rule("spags:health.checks")
def test_a_natural_1_or_20_means_nothing_on_a_check():
    assert forage(Table("j"), 1).success
    assert not forage(Table("x"), 20).success


@pytest.mark.parametrize(
    ("foragers", "code", "field"),
    [(["ana", "ana"], "INVALID_CHOICE", "foragers.1"), (["anna"], "UNKNOWN_MEMBER", "foragers.0")],
)
def test_each_forager_is_a_member_named_once(foragers, code, field):
    with pytest.raises(Refusal) as refused:
        Table(".").do(Forage, foragers=foragers)
    assert (refused.value.code, refused.value.errors[0].field) == (code, field)
