import io
import json
import os
import random
import re
import subprocess
import sys
import zipfile

import pytest
from openpyxl.comments import Comment

from hexmarch.maps.faults import map_faults
from hexmarch.maps.grid import GRIDS
from hexmarch.maps.readers import MOST_BYTES
from hexmarch.maps.readers.words import known_terrains
from hexmarch.refusals import Code, Refusal
from support.key_files import ROWS, WRITERS, ods, ods_row, xlsx, zipped

TWO = "Hex,Terrain\n0101,Plains\n0102,Hills\n"
TABLE = "| Hex | Terrain |\n|---|---|\n| 0101 | Plains |\n| 0102 | Hills |\n"
HEADINGS = "## 0101 Plains\n\n## 0102 Hills\n"
FENCE = "```text-mapper\n0101 grass\n0102 hill\n```\n"
SPLINTERS = [
    *'\n\t ,;:|"<>/-.#{}[]*&`0é²\0',
    "",
    "---\n",
    "```",
    "-1",
    "99999",
    "1e400",
    "0101",
    "*a",
    "&a ",
    "hex",
]
SPLINTERS += [
    "9" * 5_000,
    "a" * 300,
    "null",
    "q",
    "r",
    "N",
    "d6",
    "[[",
    "\\ud800",
    "\n\n",
    "nan",
    "name",
    "- ",
]


def terrains(result):
    return {cell: hex_.terrain for cell, hex_ in result.hexes.items()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_key_gives_the_same_map_in_every_format(read, name):
    key = read(WRITERS[name](ROWS), file_name=f"C:\\Games\\Ashby Vale.{name.split('.')[1]}")
    assert [(h.cell, h.terrain, h.name, h.territory, h.note) for h in key.map.hexes] == [
        ((1, 1), "grassland", "Élan's Rest", "vale", "A market, and a mill."),
        ((1, 2), "forest", None, "vale", "Six wolves."),
        ((2, 1), "swamp", None, "mire", "Mist hides the stair."),
        ((2, 2), "hills", "Kärnhof", "vale", None),
    ]
    assert [(site.name, site.hidden) for site in key.hexes[1, 2].sites] == [("Wolf den", True)]
    assert [(each.name, each.danger_level) for each in key.map.territories] == [("Vale", 1), ("Mire", 3)]
    assert (key.ways, key.map.name) == ([[(1, 1), (1, 2), (2, 2)]], "Ashby Vale")


@pytest.mark.parametrize(
    "data",
    [
        TWO + "\nd100,Encounter\n01-50,Wolves\n100,Dragon\n",
        TWO + "d6,Terrain\n1-3,Forest\n4-6,Swamp\n",
        TWO + "Level,XP\n1,100\n2,300\n",
        '{"hexes": {"0101": "plains", "0102": "hills"}, "pins": [{"name": "Bo", "x": 340, "y": 220}]}',
        TABLE.replace("Terrain |", "Terrain | Notes |"),
        TWO + "\nYear,Event\n1204,Flood\n",
        TWO + "\nRumours\n\n1,Gold\n\n2,War\n",
        "2d6,Weather\n2,Snow\n\n" + TWO,
        "Hex,Terrain,,d6,Encounter\n0101,Plains,,1,Wolves\n0102,Hills,,2,Bandits\n",
        "Name,x,y,Terrain\n,1,1,Plains\n,1,2,Hills\nTotal:,2,3,\n",
        TABLE + "\n| Roll | Hex |\n|-|-|\n| 1 | 0909 |\n",
        TABLE + "\n| ID | Name |\n|-|-|\n| 101 | Ann |\n| 205 | Bo |\n",
        TABLE + "\n1204 was the year of the flood.\n\n- 1000 gp for its head\n",
        HEADINGS + "\n## 1204: The flood\n",
        "1204 was a wet year\n\n" + FENCE,
        FENCE + "\n" + FENCE.replace("01", "03"),
        "0101 grass\n0102 hill\n1204 was the year of the flood\n",
        "0101 grass trail\n0102 hill\n",
        '{"hexes": {"0101": "plains", "0102": "hills"}, "people": [{"id": 205, "name": "Bo"}]}',
        xlsx([["d6", "Loot"], [1, "Gold"]], [["Hex", "Terrain"], [101, "Plains"], [102, "Hills"]]),
        zipped(
            {"0101 Plains.md": "", "Hex 0102 - Hills.md": "", "2024-01-05.md": "Rain", ".trash/0303.md": ""}
        ),
    ],
    ids=lambda data: "packed" if isinstance(data, bytes) else None,
)
def test_what_is_not_the_key_is_left_out_and_reported(read, data):
    result = read(data)
    assert terrains(result) == {(1, 1): "grassland", (1, 2): "hills"}
    assert [hex_.note for hex_ in result.map.hexes] == [None, None]
    assert result.report.skipped


@pytest.mark.parametrize(
    "more",
    ["\nThe north\n0201,Bog\n", "\nTerrain,Hex\nBog,0201\n", "\nHex,Terrain\n0201,Bog\n", "\n\n201,Bog\n"],
)
def test_a_key_may_go_on_below_a_gap(read, more):
    assert terrains(read(TWO + more)) == {(1, 1): "grassland", (1, 2): "hills", (2, 1): "swamp"}


@pytest.mark.parametrize(
    "text",
    [
        "| Hex | Terrain | Name |\n|-|-|-|\n| **0314** | *Fenside* | [[Towns/Oak|Oakby]] |",
        "Hex,Terrain,Name\n[[0314]],Bog,~~Ash~~ [Oakby](oak.md) %%a trap%%",
        "### 03.14: Oakby (Swamp)",
        "## Oakby (0314)\nTerrain:: bog",
        "- **0314 Oakby**: Swamp.",
        "## Hex 0314\n- **Terrain:** Bog **Name:** Oakby",
        "0314: Swamp - **Oakby**",
        "---\nhex: 0314\nterrain: [bog]\n---\n# Oakby\n",
        "id: 0314\nname: Oakby\nterrain: bog",
        "wet: &wet {terrain: bog}\nhexes:\n  - {<<: *wet, coords: [3, 14], name: Oakby}",
        "0314:\n  terrain: bog\n  name: Oakby",
        '[{"position": {"x": 3, "y": 14}, "terrainType": "Bog", "name": "Oakby"}]',
        '0314 swamp pop="30" "Reeds" rotate(30) name="Oakby"',
    ],
)
def test_a_hex_may_be_written_in_many_ways(read, text):
    assert [(h.cell, h.terrain, h.name) for h in read(text).map.hexes] == [((3, 14), "swamp", "Oakby")]


@pytest.mark.parametrize("above", ["### The spy", "A spy lives here.", "> [!secret]"])
def test_a_name_that_is_not_the_hexs_stays_in_the_secret_note(read, above):
    (hex_,) = read(f"## Hex 0101\nTerrain: bog\n{above}\nName: Ann\n").map.hexes
    assert (hex_.name, hex_.note) == (None, f"{above}\nName: Ann")


def test_a_key_of_plain_sentences_shows_players_none_of_them(read):
    key = read("0901 Forest. A wolf den.\n1001 It is said that gold lies here.\n")
    assert [(hex_.terrain, hex_.sites, hex_.note) for hex_ in key.map.hexes] == [
        ("forest", (), "A wolf den."),
        ("grassland", (), "It is said that gold lies here."),
    ]


def test_a_spreadsheet_keeps_the_last_zero_of_a_dotted_number(read):
    assert list(read(xlsx([["Hex", "Terrain"], [3.09, "bog"], [3.1, "bog"]])).hexes) == [(3, 9), (3, 10)]
    padded = xlsx(
        [["Hex", "Terrain"], [3.1, "bog"]],
        change=lambda sheet: setattr(sheet["A2"], "number_format", "00.00"),
    )
    assert list(read(padded).hexes) == [(3, 10)]


MERGED = [
    ["Hex", "Terrain", "Feature", "Region"],
    ["0101", "bog", "Well", "Vale"],
    ["", "", "Crypt"],
    ["0102"],
]


def merged_xlsx():
    def merge(sheet):
        for cells in ("A2:A3", "B2:B4", "D2:D4"):
            sheet.merge_cells(cells)
        sheet["A2"].comment = Comment("The well is dry.", "GM")

    return xlsx(MERGED, change=merge)


def merged_ods():
    rows = "".join(map(ods_row, MERGED)).replace("<text:p>Well", "<office:annotation/><text:p>Well")
    for text, height in (("0101", 2), ("bog", 3), ("Vale", 3)):
        rows = rows.replace(f"><text:p>{text}", f' table:number-rows-spanned="{height}"><text:p>{text}')
    return ods([rows])


@pytest.mark.parametrize("make", [merged_xlsx, merged_ods])
def test_a_merged_cell_counts_in_each_of_its_rows_and_comments_are_reported(read, make):
    result = read(make())
    assert [(hex_.terrain, hex_.territory) for hex_ in result.map.hexes] == [("swamp", "vale")] * 2
    assert [site.name for site in result.hexes[1, 1].sites] == ["Well", "Crypt"]
    assert [each.message.split()[0] for each in result.report.skipped] == ["Comments"]


def test_merges_that_overlap_fill_each_cell_once(read):
    """Filled again for each merge, these 5,000 rows would be 12.5 million cells, which is past the limit."""
    cells = [(col, row) for col in range(1, 101) for row in range(1, 51)]
    rows = "".join(ods_row([str(col), str(row), "bog"]) for col, row in cells)
    rows = rows.replace("><text:p>bog", ' table:number-rows-spanned="5000"><text:p>bog')
    assert set(read(ods([ods_row(["Col", "Row", "Terrain"]) + rows])).hexes) == set(cells)


@pytest.mark.parametrize(
    "name", ["E\u0301lan".encode(), "\u00c9lan".encode("cp437")], ids=["macOS", "Windows"]
)
def test_a_note_keeps_the_accents_of_a_name_whose_encoding_the_zip_does_not_state(read, name):
    stand_in = "Q" * len(name)
    data = zipped({f"0101 {stand_in}.md": "Terrain: bog", "0102.md": "Terrain: bog"})
    assert read(data.replace(stand_in.encode(), name)).hexes[1, 1].name == "\u00c9lan"


@pytest.mark.parametrize("layout", ["EVEN_Q", "ODD_Q", "EVEN_R", "ODD_R"])
def test_axial_hexes_touch_as_they_did(read, layout):
    ring = "q,r\n5,5\n6,5\n6,4\n5,4\n4,5\n4,6\n5,6\n"
    middle = GRIDS[layout].cell((5, 5))
    assert set(read(ring, layout=layout).hexes) == {middle, *GRIDS[layout].neighbours(middle)}
    assert "axial" in read(ring).report.assumptions[0].message
    assert (6, 4) in read(ring, coordinates="OFFSET").hexes


def test_directions_draw_a_river_and_a_road_over_it_gets_a_bridge(read):
    key = read("Hex,River,Road\n0102,,SE\n0201,Wend (S),\n0202,Wend (S),0303\n0203,,\n0303,,\n")
    assert [(each.name, len(each.hexes)) for each in key.map.rivers] == [("Wend", 3)]
    assert (key.ways, key.added) == ([[(1, 2), (2, 2), (3, 3)]], {(2, 2): "BRIDGE"})


def test_a_region_of_two_dangers_is_two_territories(read):
    key = read(
        "Hex,Region,Danger\n0101,Vale,1\n0102,\uff56ale,\n0103,Vale,\uff11\n0104,Vale,deadly\n0105,,Wolves\n"
    )
    levels = {each.key: each.danger_level for each in key.map.territories}
    assert [levels.get(hex_.territory) for hex_ in key.map.hexes] == [1, 1, 1, 4, None]
    assert key.hexes[1, 5].note == "Danger: Wolves"


def test_a_tiled_map_gives_terrain_roads_and_places(read, sample):
    vale = read(sample("vale.tmx"))
    assert (vale.map.layout, vale.ways) == ("ODD_Q", [[(0, 0), (0, 1), (1, 1)]])
    assert [hex_.terrain for hex_ in vale.map.hexes] == [
        "grassland",
        "grassland",
        "forest",
        "grassland",
        "swamp",
    ]
    assert (vale.hexes[1, 1].name, vale.hexes[1, 1].settlement.kind) == ("Oakby", "TOWN")
    assert [(site.name, site.hidden) for site in vale.hexes[2, 0].sites] == [("Barrow", True)]
    assert "Draft" in vale.report.skipped[0].message


def test_an_endless_tiled_map_in_json_may_have_its_tiles_named_by_the_caller(read):
    layer = {"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]}
    document = {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "even", "layers": [layer]}
    document["tilesets"] = [{"firstgid": 1, "source": "land.tsx"}]
    result = read(json.dumps(document), terrain_words=[{"word": "tile 1", "terrain": "hills"}])
    assert terrains(result) == {(-2, 0): "grassland", (-1, 0): "hills"}
    assert (result.map.layout, result.report.includes) == ("EVEN_R", ("land.tsx",))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("x,y\n0,0\n150,0\n75,130\n", "pixels"),
        ("Hex,Notes\n0101,Well\n0505,Ruin\n0909,Cave\n", "lay it over your map"),
        ("include gridmapper.txt\n0101 empty\n", "square grid"),
        ('<map orientation="orthogonal"/>', "hexagonal"),
        ("d100,Encounter\n01-50,Wolves\n51-00,Bears\n", "No hexes"),
        ("0101:\n  name: Ash\n0101:\n  name: Elm\n", "twice"),
        ("hexes: &all [*all]", "alias"),
        pytest.param("hexes: " + "[" * 100_000, "nesting", id="deep"),
        ('{"format": 2, "product": "hexmarch", "map": {"hexes": []}}', "saved game"),
    ],
)
def test_a_file_that_is_no_map_is_refused_with_the_likely_cause(refusal, data, cause):
    assert cause in str(refusal(data))


@pytest.mark.parametrize(
    "make",
    [
        lambda: zipped({"0101.md": b" " * (MOST_BYTES + 1)}),
        lambda: "hex: &a0 [x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)),
        lambda: f"hex: &a {'x' * 100_000}\nnotes: [{'*a,' * 1_000}]",
        lambda: "hexes: " + "[" * 99 + "]" * 99,
        lambda: ods([ods_row(["0101", "bog" * 100], 'table:number-rows-repeated="900000"')]),
        lambda: '<map orientation="hexagonal"><layer width="99999" height="99999"/></map>',
    ],
)
def test_a_small_file_that_expands_past_the_limits_is_refused(refusal, make):
    assert refusal(make()).code is Code.TOO_LARGE


def test_a_serving_worker_loads_no_library_for_files():
    libraries = {"yaml", "openpyxl", "markdown_it", "chardet"}
    code = f"import sys, hexmarch.cli, hexmarch.api.app; print({libraries} & set(sys.modules))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True, env=environment).strip() == "set()"
    )


def damaged(data, dice):
    if data.startswith(b"PK"):
        if dice.random() < 0.3:
            at = dice.randrange(len(data))
            return data[:at] + dice.randbytes(2) + data[at + 2 :]
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        name = dice.choice([name for name in files if re.search("sheet|content|Strings|md$|book", name)])
        return zipped(files | {name: damaged(files[name], dice)})
    pieces = re.findall(r"\w+|\W", data.decode())
    for _ in range(dice.randint(1, 5)):
        at = dice.randrange(len(pieces))
        pieces[at : at + dice.randint(0, 2)] = [dice.choice(dice.choice([SPLINTERS, pieces]))]
    return "".join(pieces).encode()


@pytest.mark.parametrize("name", [*WRITERS, "vale.tmx"])
def test_a_damaged_key_gives_a_sound_map_or_a_refusal(read, sample, name):
    whole = WRITERS[name](ROWS) if name in WRITERS else sample(name).encode()
    codes = set()
    for seed in range(int(os.environ.get("FUZZ_EXAMPLES", 40))):
        try:
            result = read(damaged(whole, random.Random(seed)))
        except Refusal as refused:
            codes.add(refused.code)
        else:
            assert not list(map_faults(result.map, known_terrains()))
    assert codes <= {Code.UNREADABLE_MAP, Code.TOO_LARGE}
