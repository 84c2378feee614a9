import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.network import Stall, wait_until
from browser.test_files import choose_file
from hexmarch.systems.registry import SYSTEMS
from support.clients import Seat

FIELDS = {
    "hexes": [{"col": col, "row": row, "terrain": "grassland"} for col in range(1, 7) for row in (1, 2, 3)]
}


def prepare(tab, game):
    tab.open(game).press("This game")
    tab.press("Prepare the map")
    expect(tab.button("Terrain")).to_be_visible()
    tab.wait_until_live()


def middle(tab, label):
    """The hex is found and measured in one step, since the map may be drawn afresh between two."""
    expect(tab.hex(label)).to_be_attached()
    measure = """(label) =>
      document.querySelector(`.map-content [data-hex="${label}"]`).getBoundingClientRect().toJSON()"""
    box = tab.page.evaluate(measure, label)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def edited(tab, act):
    """The GM's map once `act` has made its edit, and the page has drawn it."""
    with tab.page.expect_response(lambda reply: reply.url.endswith("/edit-map")) as edit:
        act()
    assert edit.value.ok, edit.value.text()
    expect(tab.page.locator("#progress")).to_be_hidden()
    sent = edit.value.request
    headers = {"Authorization": sent.headers["authorization"]}
    return tab.page.request.get(sent.url.replace("edit-map", "map"), headers=headers).json()


def drag(tab, *labels):
    tab.page.mouse.move(*middle(tab, labels[0]))
    tab.page.mouse.down()
    for label in labels[1:]:
        tab.page.mouse.move(*middle(tab, label))
    tab.page.mouse.up()


def teal_picture():
    picture = io.BytesIO()
    Image.new("RGB", (600, 350), "teal").save(picture, "PNG")
    return picture.getvalue()


def having(map_, field, value):
    return {(hex_["col"], hex_["row"]) for hex_ in map_["hexes"] if hex_[field] == value}


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_blank_grid_is_painted_a_stroke_at_a_time(tab, ruleset):
    tab.page.goto(f"{tab.url}/#setup")
    tab.field("System").select_option(ruleset)
    tab.press("Start from a blank grid")
    tab.retype(tab.field("Columns").first, "5")
    tab.retype(tab.page.get_by_role("spinbutton", name="Rows"), "4")
    tab.press("Begin")
    tab.wait_until_live().field("Forest").check()
    painted = edited(tab, lambda: drag(tab, "2,1", "2,4"))
    assert len(painted["hexes"]) == 20
    assert having(painted, "terrain", "forest") == {(2, 1), (2, 2), (2, 3), (2, 4)}
    forest = tab.page.locator('[data-hex][href*="forest"]')
    expect(forest).to_have_count(4)
    tab.press("Undo")
    expect(forest).to_have_count(0)
    tab.page.get_by_role("link", name="Go to the table").click()
    expect(tab.members).to_have_count(4)


def test_roads_rivers_and_territories_are_drawn_and_removed(tab, rest):
    prepare(tab, rest.new_game(map=FIELDS))
    tab.press("Roads and rivers")
    tab.press("Add to the map")
    expect(tab.page.locator(".problem")).to_contain_text("at least two hexes")
    tab.hex("3,1").click()
    tab.hex("3,3").click()
    tab.field("Draw a").select_option("RIVER")
    tab.page.get_by_role("textbox", name="Name").fill("The Wend")
    (river,) = edited(tab, tab.button("Add to the map").click)["rivers"]
    assert (river["name"], river["hexes"]) == ("The Wend", [{"col": 3, "row": row} for row in (1, 2, 3)])
    expect(tab.page.get_by_role("textbox", name="Name")).to_have_value("")
    drag(tab, "1,2", "2,2", "3,2", "4,2", "3,2")
    tab.field("Draw a").select_option("TRAIL")
    (trail,) = edited(tab, lambda: tab.page.get_by_role("textbox", name="Name").press("Enter"))["ways"]
    assert (trail["kind"], [hex_["col"] for hex_ in trail["hexes"]]) == ("TRAIL", [1, 2, 3])

    tab.press("Key a hex")
    tab.hex("3,2").click()
    left = edited(tab, tab.button("Remove all of The Wend").click)
    assert (left["rivers"], left["ways"]) == ([], [trail])

    tab.press("Territories")
    tab.press("New territory")
    tab.dialog.get_by_label("Name").fill("Wolfwood")
    tab.retype(tab.field("Danger"), "4")
    tab.confirm("Save")
    expect(tab.field("Territory to mark").locator(":checked")).to_have_text("Wolfwood")
    marked = edited(tab, lambda: drag(tab, "5,1", "5,2"))
    (wood,) = marked["territories"]
    assert (wood["dangerLevel"], having(marked, "territory", wood["key"])) == (4, {(5, 1), (5, 2)})
    tab.press("Change it")
    assert edited(tab, tab.button("Remove this territory").click)["territories"] == []

    tab.press("The party")
    with tab.page.expect_response(lambda reply: reply.url.endswith("/set-position")) as placed:
        tab.hex("6,2").click()
    assert placed.value.json()["session"]["position"] == {"col": 6, "row": 2}


def test_a_stroke_made_before_the_territories_have_loaded_rubs_none_out(tab, rest):
    prepare(tab, rest.new_game(map=FIELDS | {"territories": [{"key": "vale", "name": "The Vale"}]}))
    stall = Stall(tab, "**/map?*")
    tab.press("Territories")
    tab.hex("2,2").click()
    assert having(edited(tab, stall.release), "territory", "vale") == {(2, 2)}


def test_a_late_list_of_territories_does_not_lose_a_new_one(tab, rest):
    held = []
    prepare(tab, rest.new_game(map=FIELDS))
    tab.page.route("**/map?*", lambda route: held.append((route, route.fetch())), times=1)
    tab.press("Territories")
    wait_until(tab.page, lambda: held)
    tab.press("New territory")
    tab.dialog.get_by_label("Name").fill("Wolfwood")
    tab.confirm("Save")
    ((route, reply),) = held
    route.fulfill(response=reply)
    expect(tab.page.locator("#progress")).to_be_hidden()
    marked = edited(tab, tab.hex("2,2").click)
    assert having(marked, "territory", marked["territories"][0]["key"]) == {(2, 2)}


def test_a_hex_is_keyed_from_the_keyboard_and_keeps_what_the_form_does_not_show(tab, rest):
    barrow = {"name": "Barrow", "kind": "tomb", "hidden": True, "metadata": {"scene": 7}}
    hexes = [FIELDS["hexes"][0], {**FIELDS["hexes"][1], "sites": [barrow]}]
    prepare(tab, rest.new_game(map={"hexes": hexes}, start={"col": 1, "row": 1}))
    tab.press("Key a hex")
    for key in ("ArrowDown", "Enter"):
        tab.page.get_by_role("application").press(key)
    tab.field("Name of the hex").fill("Oakham")
    tab.field("There is a settlement").check()
    tab.field("Size").select_option("TOWN")
    tab.field("Your notes, which").fill("A mill.\nA ghost.")
    keyed = edited(tab, lambda: tab.confirm("Save"))["hexes"][1]
    assert (keyed["name"], keyed["settlement"]["kind"]) == ("Oakham", "TOWN")
    assert keyed["note"] == "A mill.\nA ghost."
    assert [site | barrow for site in keyed["sites"]] == keyed["sites"] != []


def test_the_gms_own_picture_lies_on_the_grid_and_is_never_sent(tab):
    tab.page.goto(f"{tab.url}/#setup")
    choose_file(tab, "Isle.png", teal_picture(), "image/png")
    tab.field("Columns").first.fill("6")
    tab.page.get_by_role("spinbutton", name="Rows").fill("3")
    tab.press("Begin")
    expect(tab.wait_until_live().page.get_by_role("heading", level=1)).to_have_text("Isle")
    canvas = tab.page.locator("canvas")
    expect(canvas).to_be_visible()
    box, first, last = canvas.bounding_box(), middle(tab, "1,1"), middle(tab, "6,3")
    assert box["x"] + box["width"] / 2 == pytest.approx((first[0] + last[0]) / 2, abs=2)
    assert box["y"] + box["height"] / 2 == pytest.approx((first[1] + last[1]) / 2, abs=2)

    tab.press("Your picture")
    tab.field("Width").fill("50")
    tab.press("Terrain")
    tab.field("Swamp").check()
    assert having(edited(tab, tab.hex("2,2").click), "terrain", "swamp") == {(2, 2)}
    tab.page.reload()
    expect(canvas).to_be_visible()
    assert canvas.bounding_box()["width"] == pytest.approx(box["width"] / 2, abs=1)
    posted = {sent.url.rsplit("/", 1)[1] for sent in tab.requests if sent.method == "POST"}
    assert posted == {"sessions", "edit-map"}
    tab.press("Your picture")
    tab.press("Remove the picture")
    expect(canvas).to_have_count(0)


@pytest.mark.parametrize("ending", ["Delete", "Forget"])
def test_the_picture_is_every_partys_and_goes_with_the_game(tab, rest, ending):
    def pictures():
        ask = "async (id) => Boolean(await (await import('./web/prepare/own-picture.js')).keptPicture(id))"
        return tab.page.evaluate(ask, game.id)

    game = rest.new_game(map=FIELDS)
    prepare(tab, Seat(rest, game.splitParty(members=["bo"])["newSession"]["id"], game.token))
    tab.press("Your picture")
    choose_file(tab, "Isle.png", teal_picture(), "image/png")
    expect(tab.page.locator("canvas")).to_be_visible()
    assert pictures()
    if ending == "Delete":
        tab.press("This game")
        tab.confirm("Delete the game")
    else:
        tab.page.get_by_role("link", name="all games").click()
        tab.press("Forget")
    tab.confirm(ending)
    assert not pictures()


def test_a_map_is_enlarged_and_its_hexes_keep_their_numbers(tab, rest):
    prepare(tab, rest.new_game(map=FIELDS))
    tab.press("Enlarge the map")
    tab.field("to the east").fill("9000")
    tab.press("Enlarge")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("27,000 hexes")
    for side, count in {"east": "0", "west": "1", "south": "2"}.items():
        tab.field(f"to the {side}").fill(count)
    tab.field("The new hexes are").select_option("water")
    enlarged = edited(tab, lambda: tab.confirm("Enlarge"))
    old = {(col, row) for col in range(1, 7) for row in (1, 2, 3)}
    assert having(enlarged, "terrain", "grassland") == old
    assert (
        having(enlarged, "terrain", "water") == {(col, row) for col in range(7) for row in range(1, 6)} - old
    )
    expect(tab.hex("0,5")).to_be_visible()


def test_a_key_shows_its_changes_before_it_makes_them(tab, rest):
    game = rest.new_game(map=FIELDS)
    prepare(tab, game)
    tab.press("Key a hex")
    tab.press("Import a hex key")
    # A key this long is sent gzipped.
    choose_file(tab, "key.csv", "Hex,Name,Terrain\n0202,Oakham,Qwxz\n" + (" " * 999 + "\n") * 2100)
    tab.field("“Qwxz” is").select_option("swamp")
    expect(tab.dialog).to_contain_text("2,2 · Terrain · “grassland” becomes “swamp”")
    assert game.writeNote(text="Meanwhile")["session"]["version"] == 2
    tab.press("Make these changes")
    expect(tab.dialog).to_contain_text("Someone else acted first")
    tab.confirm("Make these changes anyway")
    expect(tab.hex("2,2")).to_have_text("Oakham")


def test_a_key_can_remove_the_sites_that_it_no_longer_has(tab, rest):
    game = rest.new_game(map={"hexes": [FIELDS["hexes"][0] | {"sites": [{"name": "Old mill"}]}]})
    prepare(tab, game)
    tab.press("Key a hex")
    tab.press("Import a hex key")
    choose_file(tab, "key.csv", "Hex,Site\n0101,Burnt mill\n")
    tab.field("remove the sites").check()
    expect(tab.dialog).to_contain_text("“Old mill” is removed")
    expect(tab.dialog).to_contain_text("unless a “Hidden” column")
    tab.confirm("Make these changes")
    assert [site["name"] for site in game.map()["hexes"][0]["sites"]] == ["Burnt mill"]


def test_house_rules_are_a_form_that_shows_where_each_rule_comes_from(tab, rest):
    def open_rule():
        tab.press("This game")
        tab.press("House rules")
        tab.field("Find a rule").fill("forage.dc")
        rule.locator("summary").first.click()

    def applied():
        tab.confirm("Apply")
        return tab.posts("/set-house-rules")[-1].post_data_json["houseRules"]

    tab.open(rest.new_game())
    rule = tab.page.locator('[data-rule="forage.dc"]')
    open_rule()
    expect(tab.page.locator(".rule:visible")).to_have_count(1)
    expect(rule.locator(".origin")).to_have_text("From the book")
    rule.get_by_label("Other").fill("12")
    rule.get_by_label("Blight").fill("")
    rule.get_by_label("new entry").fill("Hills")
    rule.get_by_label("new entry").press("Enter")
    rule.get_by_label("Hills").fill("18")
    assert applied() == {"forage": {"dc": {"other": 12, "terrain": {"blight": None, "hills": 18}}}}

    open_rule()
    expect(rule.locator(".origin")).to_have_text("A house rule")
    tab.press("Back to the usual rule")
    expect(rule.get_by_label("Other")).to_have_value("15")
    assert applied() == {"forage": {"dc": {"other": 15, "terrain": {"blight": 50, "hills": None}}}}


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_every_rule_reads_back_from_its_form_unchanged(tab, rest, ruleset):
    tab.open(rest.new_game(ruleset=ruleset, members=[{"id": "ana"}])).press("This game")
    tab.press("House rules")
    expect(tab.page.locator(".rule").first).to_be_visible()
    closed = tab.page.locator(".rules details:not([open])")
    while closed.count():
        closed.evaluate_all(
            "folds => Promise.all(folds.map(fold => new Promise(done => {"
            "fold.addEventListener('toggle', done); fold.open = true; })))"
        )
    tab.dialog.locator("footer .primary").dispatch_event("click")
    expect(tab.dialog.locator(".problem")).to_have_text("Nothing has been changed.")
