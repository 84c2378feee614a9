import csv
import io

import pytest


def saved(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def test_terrain_settlements_features_and_descriptions_carry_over(read, sample):
    key = read(sample("key.csv"))
    assert [hex_.terrain for hex_ in key.map.hexes] == ["grassland", "forest", "swamp", "hills", "water"]
    assert (key.hexes[1, 1].name, key.hexes[1, 1].settlement.kind) == ("Élan's Rest", "TOWN")
    assert [(site.name, site.hidden) for site in key.hexes[1, 2].sites] == [("Wolf den", True)]
    assert key.hexes[2, 1].note == 'Mist hides the "drowned" stair.'
    assert (key.report.format, key.report.layout_assumed) == ("HEX_KEY", True)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: saved(text, "\t"),
        lambda text: "sep=;\n" + saved(text, ";"),
        lambda text: "My hexes\n\nHex\n" + text + ",,,\n",
        lambda text: text.replace("\n0", "\n").replace("Hex,", "HEX #,"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_a_key_reads_the_same_however_it_was_saved(read, sample, resave):
    assert read(resave(sample("key.csv"))).map == read(sample("key.csv")).map


@pytest.mark.parametrize("name", ["Élan", "Чёрный лес", "森の村", "☠☠☠ ⚔ ☠", "Ñ¿¡§¶"])
def test_any_name_in_utf_8_is_kept(read, name):
    assert read(f"hex,name\n0101,{name}\n").hexes[1, 1].name == name


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("hex,terrain\n12,bog", (0, 12)),
        ("hex,terrain\n03.14,bog", (3, 14)),
        ("hex,terrain\n120045,bog", (120, 45)),
        ("hex,terrain\nC7,bog", (3, 7)),
        ("id,q,r,terrain\n1000,-2,5,bog", (-2, 5)),
        ("q,r,s,terrain\n2,0,-2,bog", (2, 1)),
        ("0314\tbog", (3, 14)),
        ("3,14,bog", (3, 14)),
        ("03,14,,0314,bog,,Ann,Reeds and more reeds.", (3, 14)),
    ],
)
def test_hex_numbers_come_in_many_forms(read, text, cell):
    assert [(hex_.cell, hex_.terrain) for hex_ in read(text).map.hexes] == [(cell, "swamp")]


def test_rows_of_one_hex_are_merged_and_faults_are_reported_by_line(read):
    key = read("x,y,hex,terrain,notes\n1,1,0101,,One\n1,1,0101,bog,Two\n2,1,0101,hill,\nXX,XX,,,junk\n")
    assert [(hex_.terrain, hex_.note) for hex_ in key.map.hexes] == [("swamp", "One\n\nTwo")]
    assert [each.line for each in key.report.conflicts] == [4, 4]
    assert [each.line for each in key.report.skipped] == [5]


def test_blank_and_invented_terrain_is_reported(read):
    key = read("hex,terrain\n0101,\n0102,Sludge Forest\n0103,Zorp", default_terrain="desert", layout="ODD_R")
    assert key.unknown == [("(blank)", 1, "desert"), ("Sludge Forest", 1, "forest"), ("Zorp", 1, "desert")]
    assert (key.map.layout, key.report.layout_assumed) == ("ODD_R", False)


def test_a_quote_left_open_loses_no_rows(read):
    key = read('hex,terrain,notes\n0101,bog,"Say ""hi""\n0102,hill,Goats\n0103,sea,"Fog, mostly"\n')
    assert [hex_.note for hex_ in key.map.hexes] == ['Say "hi"', "Goats", "Fog, mostly"]
    assert [each.line for each in key.report.conflicts] == [2]


def test_a_hidden_row_shows_players_only_its_terrain(read):
    (hex_,) = read("hex,terrain,settlement,GM only\n0101,bog,Smugglers' Town,yes").map.hexes
    assert (hex_.name, hex_.settlement) == (None, None)
    assert [(site.name, site.hidden) for site in hex_.sites] == [("Smugglers' Town", True)]


def test_a_long_description_goes_on_in_hidden_sites(read):
    (hex_,) = read("hex,notes\n0101," + "ab" * 15_000).map.hexes
    assert hex_.note + hex_.sites[0].note == "ab" * 15_000
    assert hex_.sites[0].hidden
