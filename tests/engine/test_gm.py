"""What the GM can do in either system."""

import pytest

from hexmarch.engine.gm.cartography import EditMap
from hexmarch.engine.gm.fog import Hide, Reveal
from hexmarch.engine.gm.options import SetOptions
from hexmarch.engine.gm.overrides import SetClock, SetPosition, SetSupplies
from hexmarch.engine.gm.roster import AddMember, ChangeMember, RemoveMember
from hexmarch.engine.new_game import new_game, setup_model
from hexmarch.engine.notes import WriteNote
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS, system_named
from support.table import ANA, BO, Table, build, east, hexes, sketch, swift, way

rule = pytest.mark.rule
pytestmark = pytest.mark.parametrize("ruleset", SYSTEMS)


def refused(table, action, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(action, **fields)
    return [(error.code, error.field) for error in caught.value.errors]


@pytest.mark.parametrize(("drawn", "start"), [("~ . v T", (3, 1)), ("~ ~ f .", (3, 1)), ("~ ^ f .", None)])
def test_the_start_is_the_first_settlement_or_else_the_first_open_ground(ruleset, drawn, start):
    system = system_named(ruleset)
    setup = build(setup_model(system), ruleset=ruleset, members=[ANA], map=sketch(drawn))
    on_a_mountain = ruleset in ("srd5", "pf2e")  # These walk on mountains with no way.
    assert new_game(system, setup, "").party.position == (start or ((2, 1) if on_a_mountain else (3, 1)))


@rule("spags:table.hitPoints")
def test_a_member_gets_fitting_hit_points(ruleset):
    table = Table(
        ".", ruleset=ruleset, members=[{**ANA, "level": 3, "constitution": 14}, {**BO, "hitPoints": 40}]
    )
    dice = table.game.rules.table.hit_points
    assert (
        table.member().hit_points
        == table.member().max_hit_points
        == dice.first_level + 2 * dice.later_levels + 3 * 2
    )
    assert table.member("bo").max_hit_points == 40


@rule("spags:table.overrides")
def test_setting_the_clock_runs_no_rule(ruleset):
    table = Table(". .", ruleset=ruleset, runs=["SUPPLIES", "WEATHER", "EVENTS"])
    table.do(SetSupplies, person_days=3)
    weather = table.party.weather
    period = min(2, table.game.rules.periods_a_day)
    turn = table.do(SetClock, day=30, period=period)
    assert ([ruling.kind for ruling in turn.rulings], table.time) == (["OVERRIDE"], (30, period))
    assert (table.party.person_days, table.party.weather) == (3, weather)
    assert refused(table, SetClock, period=7) == [("INVALID_CHOICE", "period")]


def test_a_party_that_is_put_somewhere_sees_around_it(ruleset):
    table = Table(". " * 9, ruleset=ruleset, fog=True)
    table.do(SetPosition, position=hexes((8, 1))[0])
    assert [col for col, _ in east(1, 9) if (col, 1) in table.game.seen] == [1, 2, 7, 8, 9]
    assert refused(table, SetPosition, position=hexes((8, 2))[0]) == [("OFF_MAP", "position")]


@rule("spags:table.notes")
def test_notes_are_open_or_secret(ruleset):
    table = Table(".", ruleset=ruleset)
    assert [table.do(WriteNote, text="Hm.", secret=secret).rulings[0].secret for secret in (False, True)] == [
        False,
        True,
    ]


def test_members_join_change_and_leave(ruleset):
    table = Table(".", ruleset=ruleset, navigator="ana")
    assert refused(table, RemoveMember, member="ana") == [("INVALID_PARTY", "member")]
    assert refused(table, AddMember, member=ANA) == [("INVALID_PARTY", "member.id")]
    assert refused(table, ChangeMember, member="ana", changes={"hitPoints": 99}) == [
        ("INVALID_PARTY", "changes.hitPoints")
    ]
    table.do(AddMember, member=BO)
    table.do(ChangeMember, member="bo", changes={"name": "Bolt", "maxHitPoints": 2})
    table.do(RemoveMember, member="ana")
    assert [(each.id, each.name, each.hit_points) for each in table.party.members] == [("bo", "Bolt", 2)]
    assert table.party.navigator is None


def test_the_gm_reveals_and_hides_under_fog(ruleset):
    table = Table(". " * 6, ruleset=ruleset, fog=False)
    assert refused(table, Reveal, hexes=hexes((6, 1))) == [("NOTHING_TO_DO", None)]
    table.do(SetOptions, fog=True)
    table.do(Reveal, hexes=hexes((6, 1)))
    table.do(Hide, hexes=hexes((1, 1), (2, 1)))
    assert [col for col, _ in east(1, 6) if (col, 1) in table.game.seen] == [1, 6]


def test_an_edit_changes_hexes_ways_rivers_and_territories(ruleset):
    table = Table(
        sketch(". h .", ways=[way("TRAIL", (3, 1), (4, 1))], territory={}),
        ruleset=ruleset,
        members=swift(ruleset),
    )
    before = table.game.world
    table.do(
        EditMap,
        hexes=[{"col": 4, "row": 1, "terrain": "forest", "territory": "dark"}],
        add_ways=[way("ROAD", *east(1, 3))],
        remove_ways=[0],
        add_rivers=[{"hexes": hexes((4, 0), (4, 1))}],
        territories=[{"key": "dark", "name": "Darkwood", "dangerLevel": 7}],
    )
    world = table.game.world
    assert (
        [each.kind for each in world.ways],
        len(world.rivers),
        world.territory_at((4, 1)).danger_level,
    ) == (["ROAD"], 1, 7)
    assert table.travel(*east(2, 4)).stopped == "ARRIVED"
    assert (len(before.places), len(before.rivers)) == (3, 0)


def test_a_faulty_edit_is_refused_with_every_fault(ruleset):
    table = Table(sketch(". .", territory={}), ruleset=ruleset)
    faulty = {"hexes": [{"col": 1, "row": 1, "terrain": "lava"}], "add_ways": [way("ROAD", (1, 1), (5, 5))]}
    assert [field for _, field in refused(table, EditMap, **faulty)] == [
        "hexes.0.terrain",
        "addWays.0.hexes.1",
    ]
    assert refused(table, EditMap, remove_territories=["here"]) == [("INVALID_MAP", "removeTerritories")] * 2
    assert refused(table, EditMap, remove_rivers=[0]) == [("INVALID_MAP", "removeRivers.0")]
