"""The daily flat check, random hexes, reputation, and house rules that are refused."""

import pytest

from hexmarch.engine.parties.forming import split
from hexmarch.engine.parties.merging import merge
from hexmarch.engine.party import Role
from hexmarch.engine.turn import Turn
from hexmarch.engine.visibility import known_encounter, known_rulings
from support.hexploration import PLAIN, ask, explorers
from support.reaches import refused
from support.table import Table, die, of_kind, sketch, way

rule = pytest.mark.rule


def dawn(on, *rolls, vessel=None):
    table = explorers(on, *[{}] * 4)
    if vessel:
        table.do("setAsset", id="kite", kind=vessel)
    table.do("setOptions", skip=["WEATHER", "NAVIGATION"])
    return table, table.do("camp", rolls=rolls)


@rule("pf2e:encounters.check", "pf2e:encounters.daily", "pf2e:encounters.nature", "pf2e:encounters.hazards")
def test_worked_example_3_the_flat_check_in_forest():
    def outcome(on, face, **more):
        table, turn = dawn(on, die("EVENT", face), die("EVENT_KIND", 7), **more)
        met = table.party.pending_event
        return of_kind(turn.rulings, "EVENT_CHECK")[0].check.dc, met and met.nature

    assert outcome("f f", 12) == (14, None)
    assert outcome(sketch("f f", ways=[way("ROAD", (1, 1), (2, 1))]), 12) == (12, "HAZARD")
    assert outcome("f f", 16, vessel="airship") == (17, None)
    assert ask("encounterFlatCheck", terrain="forest", faces=[20]).encounters == 2


def test_the_second_encounter_comes_before_the_party_can_go_on_and_costs_nothing():
    table, _ = dawn("f f", die("EVENT", 20))
    table.do("resolveEvent")
    turn = table.travel((2, 1))
    assert (turn.stopped, turn.path, table.status.movement_left) == ("ENCOUNTER", ((2, 1),), 2)
    table.do("resolveEvent")
    assert table.travel((2, 1)).stopped == "ARRIVED"


@rule("pf2e:encounters.terrain")
def test_each_terrains_dc():
    dcs = {"grassland": 12, "woods": 14, "swamp": 14, "mountain": 16, "water": 17, "tundra": 17, "desert": 17}
    assert {terrain: ask("encounterFlatCheck", terrain=terrain).dc for terrain in dcs} == dcs


@rule("pf2e:encounters.table")
@pytest.mark.parametrize(
    ("face", "kinds"), [(5, {"TRAVELLER", "AUTHORITY"}), (6, {"HAZARD"}), (8, {"MONSTER", "ENEMY"})]
)
def test_the_kind_of_encounter_narrows_the_table_and_stays_secret(face, kinds):
    for entry in (1, 2 if kinds == {"HAZARD"} else 11):
        table, turn = dawn(PLAIN, die("EVENT", 12), die("EVENT_KIND", face), die("EVENT_ENTRY", entry))
        assert table.party.pending_event.kind in kinds
        assert known_encounter(table.party.pending_event, Role.PLAYER).nature is None
        assert not of_kind(known_rulings(turn.rulings, Role.PLAYER), "EVENT_CHECK")


@rule("pf2e:encounters.safe")
def test_a_town_has_no_check_and_a_village_has():
    assert [bool(of_kind(dawn(on)[1].rulings, "EVENT_CHECK")) for on in (".T", ".v")] == [False, True]


@rule("pf2e:generate.hex")
def test_a_random_hex():
    hexes = [ask("randomHex", faces=[face, face]) for face in (3, 4, 7, 9, 11, 12, 13, 14)]
    terrains = ["plains", "desert", "aquatic", "mountain", "forest", "swamp", "arctic", "previous"]
    assert [each.terrain for each in hexes] == terrains
    assert [each.feature for each in hexes[:5]] == ["landmark", "secret", "resource", "resource", "nothing"]


def scores(table):
    return {each.group: each.points for each in table.status.reputation}


@rule("pf2e:reputation.deeds")
def test_worked_example_5_favours_and_disservices():
    table, seen = explorers(), []
    table.do("setFame", group="The Guild", reputation=4)
    for deed in ("minor_favour", "minor_favour", "moderate_favour", "minor_disservice", "grave_disservice"):
        ruling = table.do("adjustReputation", group="the  guild", deed=deed).rulings[0]
        seen.append(
            (scores(table)["The Guild"], [each.amount for each in ruling.effects if each.kind == "FAME"])
        )
    assert seen == [(5, [1]), (5, []), (7, [2]), (6, [-1]), (-5, [-11])]


@rule("pf2e:reputation.standing")
@pytest.mark.parametrize(
    ("ends", "key", "favours", "disservices"),
    [
        ((30, 50), "revered", 1, 2),
        ((15, 29), "admired", 1, 3),
        ((5, 14), "liked", 2, 3),
        ((-4, 4), "ignored", 3, 3),
        ((-14, -5), "disliked", 3, 2),
        ((-29, -15), "hated", 3, 1),
        ((-50, -30), "hunted", 2, 1),
    ],
)
def test_each_standing_and_the_deeds_that_count(ends, key, favours, disservices):
    sizes = ("major", "moderate", "minor")
    deeds = {f"{size}_favour" for size in sizes[:favours]} | {
        f"{size}_disservice" for size in sizes[:disservices]
    }
    for points in ends:
        band = ask("reputationStanding", reputation=points)
        assert (band.key, set(band.deeds_that_count)) == (key, deeds | {"grave_disservice"})


def test_reputation_keeps_within_its_limits():
    table = explorers()
    table.do("setFame", group="Elves", reputation=48)
    assert not table.do("setFame", group="elves", reputation=48).rulings
    table.do("adjustReputation", group="Elves", deed="major_favour")
    assert scores(table) == {"Elves": 50}
    with refused("INVALID_CHOICE", "reputation"):
        table.do("setFame", group="Elves", reputation=51)
    table.do("setHouseRules", house_rules={"reputation": {"standing": {"most": 20}}})
    assert (scores(table), table.status.reputation[0].standing) == ({"Elves": 20}, "admired")


@rule("pf2e:reputation.merging")
def test_each_part_of_a_split_party_has_its_own_speed_and_brings_back_what_it_gained():
    slow = explorers(PLAIN, {"speed": 20}, {"speed": 45})
    slow.do("setFame", group="Elves", reputation=3)
    scout = Table.__new__(Table)
    scout.game, scout.rulings = split(Turn(slow.game), ["bo"], None, None).game, []
    assert scout.status.movement_left == 3
    scout.do("search")
    scout.do("adjustReputation", group="Elves", deed="major_favour")
    scout.do("adjustReputation", group="Orcs", deed="minor_disservice")
    turn = Turn(type(slow.game)(scout.game.campaign, slow.game.party_number))
    merge(turn, scout.game.party_number)
    slow.game = turn.game
    assert (scores(slow), slow.status.reconnoitered) == ({"Elves": 8, "Orcs": -1}, True)
    assert slow.status.movement_left == 0


@pytest.mark.parametrize(
    ("rule_id", "patch"),
    [
        ("travel.terrain", {"water": ["lava"]}),
        ("temperature.climate", {"wet": ["hail"]}),
        ("temperature.bands", {"bands": [{"least": 0, "key": "cold", "hours": 4, "clothed": "warm"}]}),
        ("temperature.bands", {"bands": [{"least": 0, "key": "cold", "hours": 4, "damage": "dire"}]}),
        ("encounters.terrain", {"otherwise": "moon"}),
        ("encounters.nature", {"harmless": 0, "hazard": 0, "creature": 0}),
        ("reputation.deeds", {"wipes": ["theft"]}),
    ],
)
def test_a_house_rule_that_cannot_be_played_is_refused(rule_id, patch):
    group, name = rule_id.split(".")
    with refused("INVALID_HOUSE_RULE", f"houseRules.{rule_id}"):
        explorers().do("setHouseRules", house_rules={group: {name: patch}})
