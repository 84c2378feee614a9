"""Tables from the files that GMs keep."""

import json
from random import Random

import pytest

from hexmarch.engine.gm_tables.reading.formats import read_tables
from hexmarch.models import given_values
from hexmarch.refusals import Refusal

ROWS = [
    {"text": "wolves", "low": 2, "high": 6, "numberDice": "2d4"},
    {"text": "An ogre, asleep", "low": 7},
    {"text": "Nothing", "low": 8, "high": 12, "nothing": True},
]
FOUNDRY_12 = [
    {"type": "text", "text": "<p>[[/r 2d4]] @UUID[Actor.x1]{wolves}</p>", "range": [2, 6], "weight": 5},
    {"type": "document", "documentCollection": "Actor", "text": "An ogre, asleep", "range": [7, 7]},
    {"type": 0, "text": "Nothing", "range": [8, 12]},
]
FOUNDRY_13 = [{"name": "", "description": each["text"], "range": each["range"]} for each in FOUNDRY_12]
FILES = [
    ("CSV", '2d6,Result\n2-6,2d4 wolves\n7,"An ogre, asleep"\n8-12,Nothing\n'),
    (
        "CSV",
        "Woods;;\r\nROLL (2d6);No. Appearing;Encounter\r\n\r\n02-06;2D4;wolves\r\n07;;An ogre, asleep\r\n8+;-;Nothing",
    ),
    ("CSV", "sep=;\n2d6;Result\n2-6;2d4 wolves\n7;An ogre, asleep\n8-12;Nothing\n"),
    ("CSV", "```csv\n2d6;Result\n2-6;2d4 wolves\n7;An ogre, asleep\n8-12;Nothing\n```\n"),
    ("CSV", "2-6\twolves (2d4)\n7\tAn ogre, asleep\n8-12\tNothing\n"),
    ("CSV", "2d6;Result;2d6;Result\n2-6;2d4 wolves;8-12;Nothing\n7;An ogre, asleep;;\n"),
    (
        "MARKDOWN",
        "# Woods\nRoll.\n\n| 2d6 | What |\n|--|--|\n"
        "| 6 or less | **2d4** [[wolves]] |\n| 7 | An ogre, asleep |\n| 8\u201312 | Nothing |",
    ),
    ("LIST", "Woods (2d6)\n2-6. 2d4 wolves\n7) An ogre,\n   asleep\n8 to 12: Nothing\n\nFrom my blog."),
    ("FOUNDRY", json.dumps({"name": "Woods", "formula": "2d6", "results": FOUNDRY_12})),
    ("FOUNDRY", json.dumps([{"name": "Woods", "formula": "2d6", "results": FOUNDRY_13}])),
]


def read(text):
    return read_tables(text.encode(), "Woods")


@pytest.mark.parametrize(("format_", "text"), FILES)
def test_one_table_reads_the_same_in_every_form(format_, text):
    imported = read(text)
    [table] = imported.tables
    assert (imported.report.format, table.key, table.dice) == (format_, "woods", "2d6")
    assert [given_values(row) for row in table.rows] == ROWS


def test_columns_give_weights_conditions_and_notes_and_the_report_has_what_is_left():
    imported = read(
        "Name,Weight,Terrain,Season,Time,HD\nOwls,3,forest; dense woods,Autumn,Night,2\nTotal,3,,,,\n"
    )
    owls = {
        "text": "Owls",
        "weight": 3,
        "terrains": ["forest", "dense_woods"],
        "seasons": ["FALL"],
        "night": True,
    }
    assert [given_values(row) for row in imported.tables[0].rows] == [owls | {"note": "HD: 2"}]
    assert [each.line for each in imported.report.skipped] == [3]
    assert "'HD'" in imported.report.assumptions[0].message


def test_columns_of_results_by_hour_or_season_are_one_table_with_conditions():
    (hours,) = read("d6,Day,Night\n1-3,Deer,Wolves\n4-6,A pedlar,A ghost\n").tables
    assert [(row.text, row.span, row.night) for row in hours.rows] == [
        ("Deer", (1, 3), False),
        ("A pedlar", (4, 6), False),
        ("Wolves", (1, 3), True),
        ("A ghost", (4, 6), True),
    ]
    (seasons,) = read("| d4 | Autumn | Winter |\n|-|-|-|\n| 1-4 | Rain | Snow |\n").tables
    assert [(row.text, row.seasons) for row in seasons.rows] == [("Rain", ("FALL",)), ("Snow", ("WINTER",))]


def test_a_column_that_numbers_days_is_not_an_hour():
    assert [row.text for row in read("Day,Weather\n1,rain\n2,sun\n").tables[0].rows] == ["rain", "sun"]


def test_a_row_that_is_marked_for_day_and_for_night_comes_up_in_both():
    (table,) = read("Name,Weight,Day,Night\nDeer,1,x,\nOwls,1,,x\nWolves,1,x,x\n").tables
    assert [row.night for row in table.rows] == [False, True, None]


def test_a_foundry_table_of_version_9_rolls_on_another():
    results = [{"type": 1, "collection": "RollTable", "text": "Beasts", "range": [1, 1]}]
    beasts = {"name": "Beasts", "results": [{"text": "A boar, &amp;Reference[prone]", "range": [1, 1]}]}
    road, beasts = read(json.dumps([{"name": "Road", "results": results}, beasts])).tables
    assert (road.rows[0].roll_on, beasts.rows[0].text) == ("beasts", "A boar, prone")


def test_foundry_text_reads_as_foundry_shows_it_and_keeps_its_secrets():
    written = [
        "[[/r 2d6]]{2d6 goblins}",
        "[[/gmr 1d4 #pack]]{wolves}",
        "2 @UUID[Compendium.world.beasts.Actor.St. Osyth's Hound]",
        '<p>A pedlar</p><section id="secret-1" class="secret"><p>He is a spy.</p></section>',
        "@UUID[Actor.AbCdEfGh12345678]",
    ]
    results = [{"name": "", "description": text, "range": [at, at]} for at, text in enumerate(written, 1)]
    imported = read(json.dumps({"name": "Road", "formula": "1d5", "results": results}))
    assert [(row.text, row.number_dice, row.note) for row in imported.tables[0].rows[:4]] == [
        ("goblins", "2d6", None),
        ("wolves", "1d4", None),
        ("St. Osyth's Hound", "2", None),
        ("A pedlar", None, "He is a spy."),
    ]
    assert ["no label" in each.message for each in imported.report.assumptions] == [True]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1. 2d4 rats\n2. 3 ogres\n3. 10 foot pit", [("rats", "2d4"), ("ogres", "3"), ("10 foot pit", None)]),
        ("1. 3 wishes\n2. A curse", [("3 wishes", None), ("A curse", None)]),
        ("d2,Encounter,#\n1,rats,2d4\n2,ogres,3", [("rats", "2d4"), ("ogres", "3")]),
        ("d2,No.,Encounter\n1,2d4,rats\n2,3,ogres", [("rats", "2d4"), ("ogres", "3")]),
        ("#,Encounter,#,Encounter\n1,rats,2,ogres", [("rats", None), ("ogres", None)]),
    ],
)
def test_the_number_met_is_told_from_other_figures(text, rows):
    assert [(row.text, row.number_dice) for row in read(text).tables[0].rows] == rows


def test_the_tables_of_one_file_roll_on_each_other():
    road, beasts = read(
        "Road\n1. A pedlar\n2. Roll on the Beasts table\n\nBeasts\n1. A boar\n1. A bear\n"
    ).tables
    assert (road.rows[1].roll_on, beasts.key, beasts.dice, beasts.rows[1].low) == (
        "beasts",
        "beasts",
        "1d2",
        2,
    )


def test_percentile_dice_end_at_double_nought():
    assert read("d%,Result\n01-95,Calm\n96-00,Doom\n").tables[0].rows[1].span == (96, 100)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d6,Result\n1-2,a\n5-6,b\n", "Line 3: .* no row has 3 to 4"),
        ("d6,Result\n1-2,a\n3-Jun,b\n", "Line 3: .* made a date"),
        ("d2,Result\n1,a, b\n2,c\n", "Line 2: .* more cells"),
        ("d2,Result,Number\n1,a,lots\n2,c,1\n", "Line 2: 'lots'"),
        ('{"hexes": []}', "not a RollTable"),
        ("Once upon a time.", "No table"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_a_damaged_file_gives_tables_or_a_refusal():
    random, outcomes = Random(1), set()
    for _ in range(1500):
        text = random.choice(FILES)[1]
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            piece = random.choice(
                ["", "\n", "0", "99999", '"', "|", ",", ";", "-", "d", "+", "#", "\u0663", text[at // 2 : at]]
            )
            text = text[:at] + piece + text[at + random.randrange(6) :]
        try:
            outcomes.add(bool(read(text).tables))
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert outcomes == {True, "UNREADABLE_TABLE"}
