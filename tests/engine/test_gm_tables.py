"""The GM's own tables."""

import pytest

from hexmarch.engine.party import Role
from hexmarch.engine.visibility import known_game, known_rulings
from hexmarch.refusals import Refusal
from hexmarch.systems.registry import SYSTEMS
from support.table import Table, die, of_kind, sketch

rule = pytest.mark.rule


def ranged(key, dice, *spans, **more):
    rows = [{"low": low, "high": high, "text": f"{low}-{high}"} for low, high in spans]
    return {"key": key, "dice": dice, "rows": rows, **more}


def only(key, **row):
    places = {name: row.pop(name) for name in ("use", "territories", "terrains") if name in row}
    return {"key": key, "rows": [{"text": key, **row}], **places}


def with_tables(*tables, on=".", **setup):
    table = Table(on, **setup)
    table.do("setTables", tables=tables)
    return table


def rolled(table, key, *rolls, **fields):
    return (
        table.do("rollTable", table=key, rolls=rolls, **fields)
        .rulings[0]
        .text.removesuffix(" Dice given by the GM.")
    )


def next_encounter(table):
    if table.party.pending_event:  # A system may make a check as the game begins.
        table.do("resolveEvent")
    for _ in range(400):
        table.do("setSupplies", person_days=50)
        table.do("changeMember", member="ana", changes={"hitPoints": 80, "maxHitPoints": 80})
        table.do("wait")
        if met := table.party.pending_event:
            table.do("resolveEvent")
            return met
    raise AssertionError("nobody was met")


@rule("spags:table.tables")
@pytest.mark.parametrize(
    ("table", "faces", "text"),
    [
        (ranged("t", "2d6", (2, 6), (7, 7), (8, 12)), [(3, 4)], "7-7"),
        (ranged("t", "d66", (11, 36), (41, 66)), [(3, 6)], "11-36"),
        (ranged("t", "d66", (11, 36), (41, 66)), [(4, 1)], "41-66"),
        (ranged("t", "d100", (1, 99), (100, 100)), [(100,)], "100-100"),
        (ranged("t", "d12+d8", (2, 19), (20, 20)), [(12,), (8,)], "20-20"),
        (ranged("t", None, (5, 6), (7, 7)), [(3,)], "7-7"),
        ({"key": "t", "rows": [{"text": "a", "weight": 3}, {"text": "b"}]}, [(4,)], "b"),
    ],
)
def test_a_table_is_read_by_its_dice(table, faces, text):
    assert rolled(with_tables(table), "t", *(die("TABLE", *each) for each in faces)) == f"t: {text}."


@pytest.mark.parametrize(
    ("dice", "faces", "number"), [("2d6+1", (3, 4), 8), ("1d6x10", (3,), 30), ("d4-3", (1,), 1)]
)
def test_the_number_is_rolled_on_the_rows_dice(dice, faces, number):
    assert (
        rolled(with_tables(only("rats", numberDice=dice)), "rats", die("NUMBER", *faces))
        == f"rats: {number} rats."
    )


def test_a_row_with_conditions_goes_first_and_a_total_with_no_row_is_rolled_again():
    rows = [
        {"low": 1, "text": "deer"},
        {"low": 1, "text": "owls", "night": True},
        {"low": 2, "text": "boars", "terrains": ["forest"]},
    ]
    table = with_tables({"key": "t", "dice": "d2", "rows": rows})
    assert rolled(table, "t", die("TABLE", 2), die("TABLE", 1)) == "t: deer."
    table.do("setClock", period=6)
    assert rolled(table, "t", die("TABLE", 1)) == "t: owls."


def test_players_get_an_open_roll_and_nothing_else():
    table = with_tables(only("outer", rollOn="inner", note="A trap."), only("inner"))
    assert known_rulings(table.rulings[-1:], Role.PLAYER) == ()
    assert known_game(table.game, Role.PLAYER).tables == {}
    assert known_rulings(table.do("rollTable", table="outer").rulings, Role.PLAYER) == ()
    rulings = table.do("rollTable", table="outer", secret=False).rulings
    assert [(each.text, each.secret) for each in rulings] == [
        ("outer: outer; inner.", False),
        ("A trap.", True),
    ]


@pytest.mark.parametrize(
    ("tables", "field", "words"),
    [
        ([ranged("t", "2d6", (2, 5), (8, 12))], "tables.0.rows.1.low", "no row has 6 to 7"),
        ([ranged("t", "2d6", (2, 5), (6, 11))], "tables.0.rows.1.high", "no row has 12"),
        ([ranged("t", "d6", (1, 4), (4, 6))], "tables.0.rows.1.low", "overlaps row 1"),
        ([ranged("t", "d6", (1, 6), (7, 7))], "tables.0.rows.1.low", "cannot give"),
        ([only("a", rollOn="a")], "tables.0.rows.0.rollOn", "cycle: a to a"),
        (
            [only("a", rollOn="b"), only("b", rollOn="c"), only("c", rollOn="a")],
            "tables.2.rows.0.rollOn",
            "c to a to b to c",
        ),
        ([only("a", rollOn="b")], "tables.0.rows.0.rollOn", "no such table"),
        ([only("a", use="ENCOUNTERS"), only("b", use="ENCOUNTERS")], "tables.1.use", "same places"),
        ([only("a", use="ENCOUNTERS", terrains=["forrest"])], "tables.0.terrains", "forest"),
        ([only("frogs", use="WEATHER")], "tables.0.rows.0.setsWeather", "unknown"),
        ([only("a", use="CAROUSING")], "tables.0.use", "SPAGS does not have"),
    ],
)
def test_a_faulty_table_is_refused_by_row(tables, field, words):
    with pytest.raises(Refusal, match=words) as refused:
        with_tables(*tables)
    assert refused.value.errors[0].field == field


def test_a_table_that_another_rolls_on_stays_and_the_same_table_changes_nothing():
    table = with_tables(only("a", rollOn="b"), only("b"))
    assert table.do("setTables", tables=[only("b")]).rulings == []
    with pytest.raises(Refusal, match="Row 1 of 'a'"):
        table.do("setTables", remove=["b"])


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_most_particular_table_stands_alone(ruleset):
    table = with_tables(
        only("anywhere", use="ENCOUNTERS"),
        only("woodland", use="ENCOUNTERS", terrains=["forest"], numberDice="7"),
        only("local", use="ENCOUNTERS", territories=["here"], kind="TRAVELLER"),
        on=sketch("f", territory={"dangerLevel": 10}),
        ruleset=ruleset,
        runs=["EVENTS"],
    )
    for key, kind, number in (
        ("local", "TRAVELLER", 1),
        ("woodland", "MONSTER", 7),
        ("anywhere", "MONSTER", 1),
    ):
        assert {(met.name, met.kind, met.number) for met in (next_encounter(table) for _ in range(5))} == {
            (key, kind, number)
        }
        table.do("setTables", remove=[key])


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_territorys_rows_can_stand_alone(ruleset):
    own = {
        "dangerLevel": 5,
        "encountersAlone": True,
        "encounters": [{"kind": "MONSTER", "name": "Wolves", "numberDice": "2d6+20"}],
    }
    table = Table(sketch("f", territory=own), ruleset=ruleset, runs=["EVENTS"])
    assert all(
        met.name == "Wolves" and 22 <= met.number <= 32 for met in (next_encounter(table) for _ in range(12))
    )


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_hazard_among_a_territorys_rows_comes_up(ruleset):
    own = {"dangerLevel": 10, "encounters": [{"kind": "HAZARD", "name": "A rockfall", "weight": 1000}]}
    table = Table(sketch("f", territory=own), ruleset=ruleset, runs=["EVENTS"])
    assert ("HAZARD", "A rockfall") in (
        (met.kind, met.name) for met in (next_encounter(table) for _ in range(20))
    )


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_weather_comes_from_the_gms_table(ruleset):
    first, *_, last = SYSTEMS[ruleset].published_rules.weathers
    rows = [{"low": 2, "high": 11, "text": first}, {"low": 12, "setsWeather": last, "text": "Frogs fall."}]
    table = with_tables(
        {"key": "sky", "use": "WEATHER", "dice": "2d6", "rows": rows}, ruleset=ruleset, runs=["WEATHER"]
    )
    assert table.do("rollWeather", rolls=[die("WEATHER", 6, 5)]).party.weather == first
    told = of_kind(table.do("rollWeather", result=last).rulings, "WEATHER")[0]
    assert (table.party.weather, told.rolls[0].faces, told.text.endswith("Frogs fall.")) == (
        last,
        (6, 6),
        True,
    )


@pytest.mark.parametrize(("face", "gold", "result"), [(4, 30, "1-4"), (4, 100, "5-9"), (8, 1800, "5-9")])
def test_carousing_is_read_on_the_gms_table_at_its_total(face, gold, result):
    table = with_tables(
        ranged("revels", None, (1, 4), (5, 9), use="CAROUSING"), on="T", ruleset="western_reaches"
    )
    [ruling] = table.do("carouse", member="ana", gold=gold, rolls=[die("CAROUSING", face)]).rulings
    assert ruling.outcome.result == result
