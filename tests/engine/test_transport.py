import pytest

from hexmarch.engine.party import Role
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.registry import SYSTEMS
from support.table import ANA, BO, Table, east, hexes, of_kind, sketch, swift, way

rule = pytest.mark.rule
IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
PLAIN = ". " * 12
RIVER = sketch(PLAIN + "\n" + PLAIN, rivers=[east(1, 12)])
LAKE = ". . ~ ~ . ."


def outfitted(on, *kinds, **setup):
    table = Table(on, **{"fog": False, **setup})
    for kind in kinds:
        table.do("setAsset", id=kind, kind=kind)
    return table


def refused(call, *cells, **fields):
    with pytest.raises(Refusal) as caught:
        call(*cells, **fields)
    return caught.value


def held(table):
    return [asset.id for asset in table.party.assets]


def left(table):
    return {each.asset.id: each.hex.cell for each in table.party.left_assets}


@rule("spags:table.assets", "spags:table.loads")
def test_four_horses_leave_the_full_supply_in_days_as_it_was():
    table = Table("T .", runs=["SUPPLIES"], members=[ANA, BO])
    table.do("setAsset", id="team", kind="horse", count=4)
    table.travel((2, 1))
    # Survival 6 and 3 give 4 days, for two members and four horses that eat 2 each.
    assert (table.status.full_supply_days, table.status.supplies.party_days) == (4, 4)
    assert table.party.person_days == 4 * (2 + 8)


def test_in_the_western_reaches_a_mule_takes_on_its_whole_load_and_cannot_carouse():
    without, table = (
        outfitted("T", *kinds, ruleset="western_reaches", runs=["SUPPLIES"]) for kinds in ([], ["mule"])
    )
    for each in (without, table):
        each.do("camp")
    assert table.party.person_days == without.party.person_days + 30
    assert refused(table.do, "carouse", member="mule", gold=100).code is Code.UNKNOWN_MEMBER


@IN_EACH
@rule("spags:table.followers")
def test_followers_eat_after_the_members_and_tire_when_they_go_without(ruleset):
    ox = {"table": {"assets": {"kinds": {"ox": {"role": "animal", "speeds": {"land": 3}, "rations": 2}}}}}
    table = outfitted(PLAIN, "ox", ruleset=ruleset, runs=["SUPPLIES"], house_rules=ox)
    table.do("setSupplies", person_days=7)
    days = []
    for _ in range(6):
        table.do("camp", **{"periods": 6} if ruleset == "spags" else {})
        days.append((table.party.person_days, table.party.assets[0].fatigue))
    assert days == [(4, 0), (1, 0), (0, 1), (0, 2), (0, 3), (0, 3)]


def test_three_days_of_pushing_spend_a_horse_and_a_day_of_rest_brings_it_back():
    table, methods = outfitted(PLAIN, "horse", ruleset="western_reaches"), []
    for day, push in enumerate([True, True, True, False, False], start=2):
        table.travel((day, 1), push=push)
        methods.append(table.party.method)
        table.do("camp")
    assert methods == ["mounted"] * 3 + ["walking", "mounted"]


def test_a_night_march_tires_the_followers():
    table = outfitted(PLAIN, "mule")
    table.do("setClock", period=6)
    table.walk((2, 1), (3, 1))
    assert table.party.assets[0].fatigue == 1


@rule("spags:movement.riding", "spags:table.overland")
def test_a_party_rides_only_with_a_seat_for_everyone():
    assert outfitted(PLAIN, "horse").walk(*east(2, 7)) == [1, 1, 1, 2, 2, 2]
    assert outfitted(PLAIN, "horse", members=[ANA, BO]).walk(*east(2, 7)) == [1, 1, 2, 2, 3, 3]
    assert outfitted(PLAIN, "horse", "hireling").walk(*east(2, 7)) == [1, 1, 2, 2, 3, 3]


@IN_EACH
def test_a_cart_needs_its_team_and_keeps_out_of_trackless_forest(ruleset):
    table = outfitted(
        sketch(". f f", ways=[way("TRAIL", (1, 1), (2, 1))]),
        "cart",
        ruleset=ruleset,
        members=swift(ruleset, ANA),
    )
    assert "Too few animals" in refused(table.travel, (2, 1)).errors[0].message
    table.do("setAsset", id="bess", kind="mule")
    table.travel((2, 1))
    assert refused(table.travel, (3, 1)).code is Code.IMPASSABLE
    table.do("leaveAssets", Role.PLAYER, assets=["cart"])
    table.travel((3, 1))
    assert (table.party.position, held(table), left(table)) == ((3, 1), ["bess"], {"cart": (2, 1)})


@rule("spags:movement.boats")
def test_downstream_is_faster_in_spags():
    assert outfitted(RIVER, "canoe").walk(*east(2, 6)) == [1, 1, 1, 1, 2]
    assert outfitted(RIVER, "canoe", start=(4, 1)).walk((3, 1), (2, 1), (1, 1)) == [1, 2, 3]


def test_the_navigation_roll_waits_until_the_party_leaves_the_river():
    table = outfitted(RIVER, "canoe", runs=["NAVIGATION"])
    assert not of_kind(table.travel((2, 1), (3, 1)).rulings, "NAVIGATION")
    assert of_kind(table.travel((3, 2)).rulings, "NAVIGATION")


@rule("western_reaches:movement.transport")
def test_downstream_is_faster_in_the_western_reaches_and_the_land_waits_for_tomorrow():
    down, up = (outfitted(RIVER, "canoe", ruleset="western_reaches", start=(col, 1)) for col in (1, 12))
    down.travel(*east(2, 12))
    up.travel(*east(1, 11)[::-1])
    assert (down.party.position, up.party.position) == ((9, 1), (8, 1))
    down.do("camp")
    assert down.travel((10, 1), (10, 2)).stopped == "OUT_OF_MOVEMENT"
    down.do("camp")
    down.travel((10, 2))
    assert (down.party.method, left(down)) == ("walking", {"canoe": (10, 1)})


@rule("spags:table.boats")
def test_a_party_moors_its_boat_on_landing_and_boards_it_on_coming_back():
    table = outfitted(LAKE, "canoe", start=(2, 1))
    table.walk(*east(3, 6))
    assert (held(table), left(table)) == ([], {"canoe": (5, 1)})
    table.walk(*east(2, 5)[::-1])
    assert (table.party.position, held(table), left(table)) == ((2, 1), ["canoe"], {})
    assert table.game.left_assets == {}


@IN_EACH
def test_a_boat_needs_its_crew_and_room_for_all(ruleset):
    for crew, reason in (3, "crew of 3"), (1, "room for 3, and the party needs 4"):
        punt = {"role": "boat", "speeds": {"water": 2}, "seats": 3, "crew": crew}
        rules = {"table": {"assets": {"kinds": {"punt": punt}}}}
        table = outfitted(LAKE, "punt", "mule", ruleset=ruleset, start=(2, 1), house_rules=rules)
        assert reason in refused(table.travel, (3, 1)).errors[0].message


def test_method_is_a_free_choice_until_the_party_lists_transport():
    outfitted(PLAIN, "hireling", ruleset="western_reaches").travel((2, 1), method="mounted")
    table = outfitted(PLAIN, "horse", ruleset="western_reaches")
    table.do("leaveAssets")
    for method in ("mounted", "sailing"):
        assert refused(table.travel, (2, 1), method=method).errors[0].field == "method"
    table.do("removeAssets")
    table.travel((2, 1), method="mounted")


@rule("spags:table.leftAssets")
def test_what_the_gm_puts_in_a_hex_is_unknown_until_the_party_comes_by():
    table = outfitted(PLAIN)
    turn = table.do("setAsset", id="stray", kind="mule", hex=hexes((2, 1))[0])
    assert all(ruling.secret for ruling in turn.rulings)
    assert refused(table.do, "takeAssets", assets=["stray"]).errors[0].field == "assets.0"
    assert (
        of_kind(table.travel((2, 1), (3, 1)).rulings, "TRANSPORT")[0].text
        == "The party finds the mule at 2,1."
    )
    table.walk((2, 1))
    table.do("takeAssets", Role.PLAYER)
    assert (held(table), table.game.left_assets) == (["stray"], {})


def test_an_asset_given_again_changes_nothing_and_its_kind_must_stay_in_the_rules():
    table = outfitted(PLAIN, "mule")
    assert not table.do("setAsset", id="mule", kind="mule").rulings
    assert refused(table.do, "setAsset", id="x", kind="dragon").errors[0].field == "kind"
    patch = {"table": {"assets": {"kinds": {"mule": None}}}}
    assert refused(table.do, "setHouseRules", house_rules=patch).code is Code.INVALID_HOUSE_RULE


def test_a_mule_that_is_left_keeps_the_stores_that_nobody_else_can_carry():
    table = outfitted("T .", "mule", ruleset="western_reaches", runs=["SUPPLIES"])
    alone = Table("T .", ruleset="western_reaches").party.person_days
    table.do("camp")
    table.travel((2, 1))
    laden = table.party.person_days
    told = table.do("leaveAssets").rulings[0].text
    assert (table.party.person_days, table.party.left_assets[0].person_days) == (alone, laden - alone)
    assert told.endswith(f"with {laden - alone} person-days of stores.")
    table.do("setAsset", id="mule", name="Bess")
    table.do("takeAssets")
    assert table.party.person_days == laden


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_leaving_and_taking_assets_neither_makes_nor_loses_stores(ruleset):
    table = outfitted(".", "mule", "hireling", ruleset=ruleset, runs=["SUPPLIES"])
    for stores, keeps_all in (1, True), (500, False):
        table.do("setSupplies", person_days=stores)
        table.do("leaveAssets")
        assert table.party.person_days + sum(each.person_days for each in table.party.left_assets) == stores
        assert (table.party.person_days == stores) is keeps_all
        for asset in "hireling", "mule":
            table.do("takeAssets", assets=[asset])
        assert table.party.person_days == stores


def overloads(turn):
    return [each.text for each in of_kind(turn.rulings, "TRANSPORT") if each.rule == "table.loads"]


@IN_EACH
def test_a_load_over_the_limit_is_ruled_on_and_nothing_is_dropped(ruleset):
    rules = {"table": {"loads": {"ration": 2}, "assets": {"kinds": {"mule": {"load": 61}}}}}
    bare = Table(".", ruleset=ruleset, runs=["SUPPLIES"])
    room = bare.party.person_days + 30
    assert not overloads(bare.do("setSupplies", person_days=500))
    table = outfitted(".", "mule", ruleset=ruleset, runs=["SUPPLIES"], house_rules=rules)
    assert not overloads(table.do("setSupplies", person_days=room))
    (told,) = overloads(table.do("setSupplies", person_days=room + 50))
    assert told.startswith(f"The party has room for {room} person-days of stores, and is 50 over.")
    (told,) = overloads(table.do("camp"))
    assert f"is {table.party.person_days - room} over" in told
    (told,) = overloads(table.do("setAsset", id="mule", fatigue=3))
    assert f"room for {room - 30} " in told
    assert overloads(table.do("leaveAssets", Role.PLAYER))
