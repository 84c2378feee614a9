"""The forms that the page builds from `capabilities`."""

import json

from playwright.sync_api import expect

from support.clients import BY_HAND
from support.processes import eventually


def from_menu(tab, words):
    tab.press("This game")
    tab.confirm(words)


def test_every_editable_field_of_a_member_can_be_changed(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    tab.open(game).members.first.click()
    tab.field("Nonlethal").fill("2")
    tab.dialog.get_by_text("More").click()
    tab.field("Wisdom").fill("14")
    tab.field("Tent").check()
    tab.field("Spells ready").uncheck()
    tab.field("Night vision").select_option("DARKVISION")
    tab.press("Diseases: add")
    tab.dialog.get_by_role("combobox", name="Disease").select_option("filth_fever")
    tab.press("Ability damage: add")
    tab.dialog.get_by_role("spinbutton", name="Points", exact=True).fill("3")
    with tab.page.expect_request("**/change-member") as sent:
        tab.confirm("Save")
    assert sent.value.post_data_json["changes"] == {
        "nonlethal": 2,
        "wisdom": 14,
        "equipment": ["blanket", "campfire", "tent"],
        "spellsReady": False,
        "nightVision": "DARKVISION",
        "diseases": [{"disease": "filth_fever", "onsetDay": 0, "savesInARow": 0}],
        "abilityDamage": [{"ability": "STRENGTH", "points": 3}],
    }
    expect(tab.members.first).to_contain_text("strength down 3 · 2 nonlethal · filth fever")

    tab.members.first.click()
    tab.press("Save")
    expect(tab.dialog.get_by_role("alert")).to_have_text("Nothing has been changed.")
    tab.dialog.get_by_role("group", name="Diseases").get_by_role("button", name="Remove").click()
    tab.confirm("Save")
    assert game.session()["members"][0]["diseases"] == []


def test_the_next_day_starts_plain(tab, rest):
    tab.open(rest.new_game(ruleset="western_reaches", skip=["WEATHER", "EVENTS", "NAVIGATION"], fog=False))
    tab.hex("3,7").click()
    tab.field("Method").select_option("mounted")
    tab.field("Push").check()
    tab.press("Set out")
    expect(tab.fact("Movement")).to_contain_text("mounted · pushing")
    tab.press("Camp")
    tab.confirm("Camp")
    expect(tab.clock).to_contain_text("Day 2")
    tab.hex("4,7").click()
    expect(tab.field("Push")).not_to_be_checked()
    expect(tab.field("Method")).to_have_value("walking")


def test_the_dice_form_refuses_faces_that_the_dice_cannot_show(tab, rest):
    tab.open(rest.new_game()).press("Dice")
    tab.field("Roll for").select_option("FORAGE")
    for faces, problem in [("33", "A d20 cannot show 33"), ("0", "cannot show 0"), ("3 4", "give 1 face")]:
        tab.field("Dice show").fill(faces)
        tab.press("Done")
        expect(tab.dialog.get_by_role("alert")).to_contain_text(problem)
    tab.field("Dice show").fill("20")
    tab.confirm("Done")
    expect(tab.page.locator("[data-count]")).to_have_attribute("data-count", "1")


def test_hexes_new_members_and_new_choices_reach_the_forms(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    tab.open(game).hex("6,8").click()
    from_menu(tab, "Place the party")
    tab.confirm("Place")
    expect(tab.fact("Position")).to_contain_text("6,8")

    from_menu(tab, "Add a member")
    tab.dialog.get_by_role("textbox", name="Name").fill("Cy")
    tab.confirm("Add")
    expect(tab.members).to_have_count(3)

    from_menu(tab, "House rules")
    patch = {"disease": {"protection": {"anywhere": ["blanket", "hammock"]}}}
    tab.dialog.get_by_text("More", exact=True).click()
    tab.field("House rules from elsewhere").fill(json.dumps(patch))
    tab.confirm("Apply")

    def offers_a_hammock():
        tab.members.last.click()
        offered = tab.field("Hammock").count()
        tab.confirm("Cancel")
        return offered

    eventually(offers_a_hammock)


def test_sites_and_happenings_are_picked_from_a_list(tab, rest):
    land = [
        {"col": col, "row": 1, "terrain": "grassland", "sites": [{"name": "Den", "hidden": col > 1}] * count}
        for col, count in enumerate([1, 0, 1, *[0] * 36, 1], 1)
    ]
    game = rest.new_game(skip=BY_HAND, map={"hexes": land}, start={"col": 2, "row": 1})
    for day in (3, 5):
        game.scheduleHappening(name="The fair", day=day)
    tab.open(game)
    for action, listed, confirm in [
        ("Reveal a site", ["Den · 3,1"], "Reveal"),
        ("Mark a site cleared", ["Den · 1,1", "Den · 3,1"], "Mark"),
        ("Cancel a happening", ["The fair · day 3", "The fair · day 5"], "Cancel it"),
    ]:
        from_menu(tab, action)
        expect(tab.dialog.get_by_role("option")).to_have_text(listed)
        tab.dialog.get_by_role("combobox").select_option(label=listed[-1])
        tab.confirm(confirm)
    marks = [(site["hidden"], site["cleared"]) for each in game.map()["hexes"] for site in each["sites"]]
    assert marks == [(False, False), (False, True), (True, False)]
    assert [each["dueOnDay"] for each in game.schedule()["happenings"]] == [3]
    from_menu(tab, "Reveal a site")
    expect(tab.toast).to_contain_text("There are no hidden sites near 2,1")


def test_a_new_party_keeps_what_was_typed_when_the_system_changes(tab):
    tab.page.goto(f"{tab.url}/#setup")
    tab.page.get_by_label("Level", exact=True).first.fill("7")
    tab.page.get_by_role("combobox", name="System").select_option("western_reaches")
    expect(tab.field("Survival")).to_have_count(0)
    tab.field("Renown").first.fill("5")
    tab.press("Begin")
    expect(tab.members.first).to_contain_text("Renown 5 · Level 7")


def test_the_journal_is_whole_though_its_pages_end_early(tab, rest):
    game = rest.new_game()
    for number in range(5):
        game.writeNote(text=f"Note {number}")

    def two_at_a_time(route):
        route.continue_(url=route.request.url.partition("&limit")[0] + "&limit=2")

    tab.page.route("**/journal?*", two_at_a_time)
    expect(tab.open(game).ruling("NOTE")).to_have_count(5)
