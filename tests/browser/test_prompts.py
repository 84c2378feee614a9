"""What the page tells a GM when play stops, is refused or is taken back."""

import re

import pytest
from playwright.sync_api import expect

from support.clients import BY_HAND


def strip(*terrains, **last):
    hexes = [{"col": col, "row": 1, "terrain": each} for col, each in enumerate(terrains, 1)]
    return {"map": {"hexes": [*hexes[:-1], hexes[-1] | last]}, "start": {"col": 1, "row": 1}}


def in_plain_words(tab, message, **labels):
    reword = """async ([message, labels]) =>
      (await import("./web/ui/refusals.js")).inPlainWords(message, new Map(Object.entries(labels)))"""
    return tab.page.evaluate(reword, [message, labels])


def test_the_key_is_shown_on_arrival_and_a_site_is_revealed_from_it(tab, rest):
    key = {"note": "Bones.\nMore bones.", "sites": [{"name": "Wolf den", "hidden": True}]}
    game = rest.new_game(skip=BY_HAND, **strip("grassland", "grassland", **key))
    tab.open(game).travel("2,1")
    expect(tab.page.locator(".hex-key")).to_contain_text("More bones.")
    assert game.player.session()["hex"]["sites"] == []
    tab.press("Reveal: Wolf den")
    expect(tab.ruling("SITE")).to_have_count(1)
    assert game.player.session()["hex"]["sites"][0]["name"] == "Wolf den"


def test_a_shore_that_cannot_be_sailed_to_says_how_to_get_there(tab, rest):
    land = strip("grassland", "water", "grassland", "grassland")
    tab.open(rest.new_game(ruleset="western_reaches", skip=BY_HAND, fog=False, **land))
    tab.hex("2,1").click()
    expect(tab.plan).to_contain_text("Another method gets there: choose sailing")
    tab.field("Method").select_option("sailing")
    tab.press("Set out")
    expect(tab.fact("Position")).to_contain_text("2,1")
    tab.hex("4,1").click()
    expect(tab.plan).to_contain_text("Today's method is set. Make camp")


def test_an_old_ruling_names_a_member_who_has_gone(tab, rest):
    game = rest.new_game(skip=BY_HAND, members=[{"id": "ana"}, {"id": "x7", "name": "Bo"}])
    game.forage(foragers=["x7"])
    game.addMember(member={"id": "y8", "name": "Cy"})
    game.forage(foragers=["y8"])
    for member in ("x7", "y8"):
        game.removeMember(member=member)
    tab.open(game.player)
    for name in ("Bo", "Cy"):
        ruling = tab.ruling("FORAGE").filter(has_text=name).first
        ruling.click()
        expect(ruling).to_contain_text(f"1d20 for forage · {name}")


def test_refusals_and_undo_are_in_a_gms_words(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    game.writeNote(text="A note.")
    tab.open(game).press("Undo")
    expect(tab.ruling("UNDO")).to_contain_text("The GM takes back “Write in the journal”.")
    tab.press("This game")
    expect(tab.button("Roll on a table")).to_be_disabled()
    tab.confirm("Schedule a happening")
    tab.page.get_by_label("Name", exact=True).fill("The fair")
    tab.press("Schedule")
    expect(tab.dialog.get_by_role("alert")).to_have_text("Give “Day of the game” or “Date”.")
    said = in_plain_words(tab, "members.2.level: Input should be less than or equal to 20.")
    assert said == "Member 3, level must be at most 20."


def play_until_an_encounter(game, action):
    assert any(getattr(game, action)()["session"]["pendingEvent"] for _ in range(60))


def break_off(tab, game, action):
    play_until_an_encounter(game, action)
    tab.open(game).press("Resolve")
    tab.confirm("Resolve")


def dangerous_game(rest, **setup):
    land = strip("grassland", territory="wild")
    land["map"]["territories"] = [{"key": "wild", "name": "The Wild", "dangerLevel": 10}]
    return rest.new_game(skip=[each for each in BY_HAND if each != "EVENTS"], **land, **setup)


@pytest.mark.parametrize("ruleset", ["spags", "western_reaches", "srd5"])
def test_a_broken_wait_can_be_gone_on_with(tab, rest, ruleset):
    break_off(tab, dangerous_game(rest, ruleset=ruleset, members=[{"id": "ana"}]), "wait")
    expect(tab.notice).to_contain_text("An Encounter broke the wait")
    tab.press("Go on")
    with tab.page.expect_response("**/wait") as answer:
        tab.confirm("Wait")
    assert answer.value.ok


def test_an_encounter_that_the_dawn_brings_has_broken_no_wait(tab, rest):
    game = dangerous_game(rest, ruleset="pf2e", members=[{"id": "ana"}])
    if game.session()["pendingEvent"]:
        game.resolveEvent()
    break_off(tab, game, "wait")
    expect(tab.ruling("RESOLUTION").last).to_be_visible()
    expect(tab.button("Go on")).to_have_count(0)


def test_a_refusal_names_the_fields_as_their_form_does(tab, rest):
    tab.open(rest.new_game())
    for action, confirm, words in [
        ("Record health", "Record", "give “Is now”, “Is no longer”"),
        ("Set the calendar", "Set", "needs “Months” or a “Ready-made calendar”"),
    ]:
        tab.press("This game")
        tab.confirm(action)
        tab.press(confirm)
        expect(tab.dialog.get_by_role("alert")).to_contain_text(words)
        tab.confirm("Cancel")
    said = in_plain_words(tab, "Use resolveEvent, iVan.", resolveEvent="Resolve")
    assert said == "Use “Resolve”, iVan."


def test_a_watch_can_be_posted_in_a_broken_camp(tab, rest):
    break_off(tab, dangerous_game(rest), "camp")
    tab.press("Post a watch")
    tab.field("Ana, period").first.select_option("WATCH")
    with tab.page.expect_response("**/camp") as answer:
        tab.confirm("Camp")
    assert answer.value.ok
    assert answer.value.request.post_data_json["duties"] == [{"member": "ana", "activities": ["WATCH"]}]


def test_a_party_lost_in_the_fog_keeps_its_pin_and_hexes_to_pick(tab, rest):
    hexes = [{"col": col, "row": row, "terrain": "forest"} for col in range(1, 16) for row in range(1, 16)]
    skip = [each for each in BY_HAND if each != "NAVIGATION"]
    game = rest.new_game(skip=skip, fog=True, map={"hexes": hexes}, start={"col": 8, "row": 4})
    failures = [{"purpose": "NAVIGATION", "total": 0}] * 9
    while (row := game.session()["position"]["row"]) < 8:
        game.travel(path=[{"col": 8, "row": row + 1}], rolls=failures)
    assert game.session()["lost"]
    tab.page.goto(f"{tab.url}/#play={game.id}&token={game.player.token}")
    expect(tab.wait_until_live().hex("8,8")).to_have_attribute("data-fog", "")
    expect(tab.page.locator('.map-content [href="#hx-party"]').first).to_be_attached()
    tab.hex("8,9").click()
    with tab.page.expect_response("**/travel") as answer:
        tab.plan.get_by_role("button", name=re.compile("Set out|Go on by night")).click()
    assert answer.value.ok
