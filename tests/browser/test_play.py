"""The bundled map's road runs from Wrenmarket (2,7) by 3,7, 4,7, 5,8, 6,8 and 7,8 to Highcandle (8,8)."""

from playwright.sync_api import expect

from support.clients import BY_HAND

QUIET = ["WEATHER", "EVENTS"]


def test_a_day_of_spags(tab):
    tab.start("SPAGS", skip=QUIET)
    expect(tab.members).to_have_count(4)

    tab.hex("8,8").click()
    expect(tab.plan).to_contain_text("Highcandle")
    expect(tab.plan.locator(".figures div")).to_have_text(["6hexes", "2periods", "Todayat best"])
    expect(tab.plan.get_by_label("The odds").get_by_role("listitem")).to_have_count(3)
    assert sum("map.svg" in request.url for request in tab.requests) == 1
    tab.press("Set out")
    expect(tab.fact("Position")).to_contain_text("8,8")
    expect(tab.clock).to_contain_text("Period 3 of 6")

    tab.give_roll("FORAGE", "14", "Isolde")
    tab.press("Forage")
    tab.confirm("Forage")
    isolde = tab.ruling("FORAGE").filter(has_text="Isolde")
    isolde.click()
    expect(isolde).to_contain_text("22 against 15")
    expect(isolde.get_by_role("row", name="real dice")).to_contain_text("14")
    expect(isolde.get_by_role("row", name="Survival")).to_contain_text("+8")

    tab.press("Fame")
    tab.field("Amount").fill("3")
    tab.confirm("Record")
    expect(tab.fact("Fame")).to_contain_text("Glory 3")
    tab.press("Undo")
    expect(tab.fact("Fame")).to_contain_text("Glory 0")
    expect(tab.ruling("FAME")).to_have_count(0)
    tab.press("Redo")
    expect(tab.ruling("FAME")).to_have_count(1)

    tab.press("Camp")
    tab.field("Bram, period 5").select_option("WATCH")
    with tab.page.expect_request("**/camp") as sent:
        tab.confirm("Camp")
    assert sent.value.post_data_json["duties"] == [{"member": "bram", "activities": ["REST", "WATCH"]}]
    expect(tab.clock).to_contain_text("Day 2")

    tab.page.reload()
    expect(tab.clock).to_contain_text("Day 2")
    expect(tab.ruling("MOVE")).to_have_count(6)


def test_a_day_in_the_western_reaches(tab):
    tab.start("Western Reaches", skip=["WEATHER"])
    tab.give_roll("EVENT", "1")
    tab.hex("4,7").click()
    tab.field("Method").select_option("mounted")
    tab.field("Push").check()
    tab.press("Set out")
    expect(tab.notice).to_contain_text("Encounter")
    expect(tab.button("Camp")).to_be_disabled()
    tab.press("Resolve")
    tab.dialog.get_by_label("Bram").fill("5")
    tab.confirm("Resolve")
    expect(tab.members.filter(has_text="Bram")).to_contain_text("22/27")

    tab.press("Set out")
    expect(tab.fact("Position")).to_contain_text("4,7")
    expect(tab.fact("Movement")).to_contain_text("7 points left")
    expect(tab.button("Forage")).to_be_disabled()

    tab.press("Fame")
    tab.field("Whose").select_option(label="Tamsin")
    tab.field("Why").select_option("major_triumph")
    tab.confirm("Record")
    expect(tab.members.filter(has_text="Tamsin")).to_contain_text("Renown 4")

    tab.give_roll("EVENT", "1")
    tab.give_roll("EVENT", "6")
    tab.press("Camp")
    tab.confirm("Camp")
    tab.press("Resolve")
    tab.confirm("Resolve")
    tab.press("Finish the camp")
    expect(tab.page.get_by_role("application")).to_be_focused()
    expect(tab.clock).to_contain_text("Day 2")
    expect(tab.fact("Supplies")).to_contain_text("16 person-days")


def test_play_stops_for_real_dice_and_a_wrong_face_can_be_typed_again(tab, rest):
    tab.open(rest.new_game(realDice=True, skip=QUIET))
    tab.press("Forage")
    tab.dialog.get_by_label("Bo").uncheck()
    tab.confirm("Forage")
    tab.field("Ana: 1d20 for forage").fill("21")
    tab.press("Use these rolls")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("20")
    tab.field("Ana: 1d20 for forage").fill("9")
    tab.confirm("Use these rolls")
    expect(tab.ruling("FORAGE")).to_contain_text("15 against 15")


def test_the_other_actions_reach_the_service(tab, rest):
    game = rest.new_game(skip=["EVENTS"])
    tab.open(game)
    for words, confirm in [
        ("Weather", "Roll the weather"),
        ("Weather", "Set the weather"),
        ("Navigate", "Navigate"),
        ("Search", "Search"),
        ("Wait", "Wait"),
    ]:
        tab.press(words)
        if confirm == "Set the weather":
            other = tab.dialog.locator("option:not(:checked)").first.get_attribute("value")
            tab.field("Or choose it").select_option(other)
        with tab.page.expect_response(lambda response: response.request.method == "POST"):
            tab.confirm(confirm)
    tab.members.first.click()
    tab.retype(tab.dialog.get_by_label("Hit points", exact=True), "3")
    tab.confirm("Save")
    played = [entry["action"] for entry in game.journal()["entries"][1:]]
    assert played == ["rollWeather", "setWeather", "navigate", "search", "wait", "changeMember"]
    assert game.session()["members"][0]["hitPoints"] == 3


def test_a_journey_by_keyboard_alone(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND))
    keyboard, the_map = tab.page.keyboard, tab.page.get_by_role("application")
    for _ in range(11):
        keyboard.press("Tab")
    expect(the_map).to_be_focused()
    for key in ("ArrowRight", "ArrowRight", "Enter", "Enter"):
        keyboard.press(key)
    expect(tab.fact("Position")).to_contain_text("4,7")
    expect(the_map).to_be_focused()

    tab.button("Camp").press("Enter")
    keyboard.press("Enter")
    expect(tab.clock).to_contain_text("Day 2")
    expect(tab.dialog).to_have_count(0)
    expect(tab.button("Camp")).to_be_focused()


def test_the_map_pans_and_zooms_without_choosing_a_hex(tab, rest):
    tab.open(rest.new_game())
    mouse, before = tab.page.mouse, tab.hex("6,8").bounding_box()
    mouse.move(700, 400)
    mouse.down()
    mouse.move(600, 400, steps=4)
    mouse.up()
    assert round(tab.hex("6,8").bounding_box()["x"] - before["x"]) == -100
    expect(tab.plan).to_contain_text("Where to?")
    tab.press("Zoom in")
    assert tab.hex("6,8").bounding_box()["width"] > 1.3 * before["width"]


def test_on_a_phone_in_the_dark_all_that_matters_is_in_view(new_tab, rest):
    phone = new_tab(
        viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True, color_scheme="dark"
    )
    phone.open(rest.new_game(skip=BY_HAND))
    phone.hex("4,7").tap()
    facts = map(phone.fact, ("Weather", "Supplies", "Fame"))
    for part in (phone.clock, phone.members.last, phone.button("Set out"), phone.button("Dice"), *facts):
        expect(part).to_be_in_viewport(ratio=0.99)
    phone.button("Set out").tap()
    expect(phone.ruling("MOVE").last).to_be_in_viewport()

    dark = phone.clock.evaluate("clock => getComputedStyle(clock).color")
    phone.press("Light or dark")
    phone.page.reload()
    expect(phone.clock).not_to_have_css("color", dark)


def test_a_big_map_is_drawn_a_region_at_a_time(tab, rest):
    strip = [{"col": col, "row": 1, "terrain": "grassland"} for col in range(1, 201)]
    game = rest.new_game(map={"name": "Long Road", "layout": "EVEN_Q", "hexes": strip})
    tab.open(game)
    expect(tab.hex("40,1")).to_have_count(0)
    tab.press("Fit the map")
    expect(tab.hex("40,1")).to_be_attached()
    game.setPosition(position={"col": 150, "row": 1})
    expect(tab.hex("150,1")).to_be_in_viewport()
