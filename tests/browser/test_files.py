from playwright.sync_api import expect

from support.clients import BY_HAND

HTML = "<img src=x onerror=alert(1)><b>&amp;"


def choose_file(tab, name, content, media_type="text/plain"):
    content = content.encode() if isinstance(content, str) else content
    tab.page.locator("input[type=file]").first.set_input_files(
        {"name": name, "mimeType": media_type, "buffer": content}
    )


def test_a_map_file_is_reported_on_and_names_full_of_html_stay_text(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "vale.csv", f"hex,terrain,name\n0101,grass,{HTML}\n0102,grass,\n0103,<i>qwxz,\n")
    expect(tab.page.locator(".report")).to_contain_text("3 hexes")
    expect(tab.page.locator(".report")).to_contain_text("Words not known (1)")
    tab.field("Name of the map").fill(HTML)
    tab.page.get_by_label("Name", exact=True).first.fill(HTML)
    tab.button("Remove").last.click()
    tab.press("Begin")

    tab.wait_until_live()
    expect(tab.members.locator("strong")).to_have_text([HTML, "Bram", "Oriel"])
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(HTML)
    expect(tab.ruling("START")).to_contain_text(HTML)
    tab.hex("1,1").click()
    expect(tab.plan.get_by_role("heading")).to_have_text(HTML)
    tab.press("Camp")
    expect(tab.dialog).to_contain_text(HTML)
    expect(tab.page.locator("b, i, [onerror]")).to_have_count(0)


def test_a_map_that_cannot_be_read_starts_no_game(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "letter.txt", "Dear aunt,")
    expect(tab.page.locator(".report .problem")).to_contain_text("letter.txt")
    tab.press("Begin")
    expect(tab.page.locator("form > .problem")).to_be_visible()
    assert not [request for request in tab.requests if request.url.endswith("/sessions")]


def test_a_game_is_exported_and_imported(tab, new_tab, rest):
    game = rest.new_game(skip=BY_HAND)
    game.travel(to={"col": 4, "row": 7})
    tab.open(game)
    tab.press("This game")
    with tab.page.expect_download() as download:
        tab.press("Export the game")

    other = new_tab()
    other.page.goto(other.url)
    other.field("Import a saved game").set_input_files(download.value.path())
    expect(other.fact("Position")).to_contain_text("4,7")
    assert game.id not in other.page.url


def test_a_long_journal_is_read_back_a_page_at_a_time(tab, rest):
    game = rest.new_game()
    for number in range(45):
        game.writeNote(text=f"Note {number}")
    tab.open(game)
    expect(tab.ruling("NOTE").last).to_be_in_viewport()
    expect(tab.ruling("START")).to_have_count(0)
    tab.press("Earlier")
    expect(tab.ruling("NOTE")).to_have_count(45)
    expect(tab.button("Earlier")).to_have_count(0)
