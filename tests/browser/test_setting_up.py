import io
import re
import zipfile

from playwright.sync_api import expect

from browser.test_files import choose_file

DRAWN = "0101 grass town\n0102 forest\n0201 grass\n0202 swamp\n"


def test_the_start_is_picked_on_a_preview_or_typed_as_the_map_numbers_it(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "Ashby Vale.txt", DRAWN)
    expect(tab.field("Name of the map")).to_have_value("Ashby Vale")
    start, about = tab.field("Starting hex"), tab.page.locator(".start-hex")
    tab.hex("2,2").click()
    expect(start).to_have_value("2,2")
    expect(about).to_contain_text("Swamp")
    start.fill("0909")
    expect(about).to_contain_text("9,9 is not on this map")
    for number in ("A2", "01.02", "102", "001002", "0102"):
        start.fill(number)
        expect(about).to_contain_text("1,2 · Forest")
    start.press("Enter")
    tab.retype(tab.field("Most hit points").first, "31")
    tab.field("Most hit points").first.press("Enter")
    assert not tab.posts("/sessions")
    tab.press("Begin")
    expect(tab.wait_until_live().fact("Position")).to_contain_text("1,2")
    expect(tab.members.first).to_contain_text("/31")


def test_a_key_is_laid_over_a_drawn_map_and_its_remarks_name_their_file(tab):
    notes = io.BytesIO()
    with zipfile.ZipFile(notes, "w") as archive:
        archive.writestr("Vale.md", "| Hex | Name |\n|---|---|\n| 0102 | Oakham |\n| afar | Thule |\n")
        archive.writestr("0201 Mill.md", "A burnt mill.")
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "vale.txt", DRAWN)
    add_key = tab.field("Add a hex key")
    add_key.set_input_files({"name": "aunt.txt", "mimeType": "text/plain", "buffer": b"Dear aunt,"})
    expect(tab.page.locator(".report .problem")).to_contain_text("aunt.txt")
    tab.press("Go on without that key")
    add_key.set_input_files({"name": "notes.zip", "mimeType": "application/zip", "buffer": notes.getvalue()})
    expect(tab.page.locator(".report li", has_text="Line 4")).to_contain_text("Vale.md")
    expect(tab.hex("1,2")).to_have_text("Oakham")
    tab.press("Begin")
    expect(tab.wait_until_live().hex("1,2")).to_have_text("Oakham")


def test_a_key_is_read_again_with_other_coordinates(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(
        tab, "key.csv", "q,r,terrain\n" + "".join(f"{q},{r},grass\n" for q in range(5) for r in (0, 1))
    )
    expect(tab.hex("4,0")).to_be_attached()
    tab.field("Hexes are numbered").select_option("AXIAL")
    expect(tab.hex("4,3")).to_be_attached()
    expect(tab.hex("4,0")).to_have_count(0)


def test_a_word_that_is_not_known_is_given_its_terrain(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "key.csv", "hex,terrain\n0101,grass\n0102,qwxz\n0201,zzyx\n")
    for word, terrain, label in [("qwxz", "swamp", "1,2"), ("zzyx", "hills", "2,1")]:
        tab.field(f"“{word}” is").select_option(terrain)
        expect(tab.hex(label)).to_have_attribute("href", re.compile(terrain))
    tab.press("Begin")
    expect(tab.wait_until_live().hex("1,2")).to_have_attribute("href", re.compile("swamp"))
