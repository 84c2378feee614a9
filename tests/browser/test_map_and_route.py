"""The map, the route card, and the way from them to the actions."""

import pytest
from playwright.sync_api import expect

from browser.network import Stall
from support.clients import BY_HAND


def grassland(cols, rows):
    hexes = [
        {"col": col, "row": row, "terrain": "grassland"}
        for col in range(1, cols + 1)
        for row in range(1, rows + 1)
    ]
    return {"name": "Plain", "layout": "EVEN_Q", "hexes": hexes}


def test_set_out_goes_though_the_route_is_asked_for_again_while_it_loads(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND))
    stall = Stall(tab, "**/route?*")
    tab.travel("4,7")
    stall.wait()
    tab.hex("4,7").click()
    stall.release()
    expect(tab.fact("Position")).to_contain_text("4,7")


@pytest.mark.parametrize("reason", ["Someone else acted first", "another hex"])
def test_set_out_says_why_it_does_not_go_when_things_change_while_the_route_loads(tab, rest, reason):
    game = rest.new_game(skip=BY_HAND)
    tab.open(game)
    stall = Stall(tab, "**/route?*")
    tab.travel("4,7")
    stall.wait()
    if reason == "another hex":
        tab.hex("3,7").click()
    else:
        game.player.camp()
        expect(tab.clock).to_contain_text("Day 2")
    stall.release()
    expect(tab.toast).to_contain_text(reason)
    assert game.session()["position"] == {"col": 2, "row": 7}


@pytest.mark.parametrize("viewport", [{"width": 1440, "height": 900}, {"width": 375, "height": 667}])
def test_a_long_note_comes_after_the_route_and_keeps_its_lines(new_tab, rest, viewport):
    game = rest.new_game()
    note = "\n".join(f"Room {number}: dust." for number in range(90))
    game.editMap(hexes=[{"col": 3, "row": 7, "terrain": "grassland", "note": note}])
    tab = new_tab(viewport=viewport).open(game)
    tab.hex("3,7").click()
    assert tab.plan.locator(".note").inner_text() == note
    expect(tab.plan.locator(".figures")).to_be_in_viewport(ratio=0.99)


def test_a_city_and_a_village_with_no_name_are_called_what_they_are(tab, rest):
    plain = grassland(2, 1)
    plain["hexes"][0] |= {"name": "Highcandle", "settlement": {"kind": "CITY"}}
    plain["hexes"][1] |= {"settlement": {"kind": "VILLAGE"}}
    tab.open(rest.new_game(map=plain, start={"col": 1, "row": 1}, skip=BY_HAND))
    expect(tab.fact("Position")).to_contain_text("Highcandle")
    expect(tab.fact("Position")).to_contain_text("city")
    tab.hex("2,1").click()
    expect(tab.plan.get_by_role("heading")).to_have_text("Village")
    tab.press("Set out")
    expect(tab.fact("Position")).to_contain_text("Village")


def test_camp_is_a_few_keys_from_the_map_however_long_the_journal(tab, rest):
    game = rest.new_game()
    for number in range(20):
        game.writeNote(text=f"Note {number}")
    tab.open(game)
    tab.page.get_by_role("application").focus()
    for _ in range(2):
        tab.page.keyboard.press("Tab")
    expect(tab.button("Camp")).to_be_focused()


def test_the_first_fit_shows_the_whole_of_a_big_map(tab, rest):
    tab.open(rest.new_game(map=grassland(90, 4), start={"col": 1, "row": 1}))
    tab.press("Fit the map")
    for corner in ("1,1", "90,4"):
        expect(tab.hex(corner)).to_be_in_viewport(ratio=0.99)
    tab.press("Find the party")
    expect(tab.hex("90,4")).to_have_count(0)
    expect(tab.hex("1,1")).to_be_in_viewport()


def test_a_big_map_is_fitted_in_flat_colours_and_a_hex_can_be_picked_on_it(tab, rest):
    plain = grassland(81, 71)
    for place in plain["hexes"]:
        place["terrain"] = "forest" if place["col"] > 30 else "grassland"
    tab.open(rest.new_game(map=plain, start={"col": 1, "row": 1}))
    tab.press("Fit the map")
    expect(tab.hex("1,1")).to_have_count(0)
    assert tab.page.locator(".map-content *").count() < 1000
    expect(tab.page.locator(".map-content")).to_be_in_viewport(ratio=0.99)
    tab.page.wait_for_function("() => !document.querySelector('.map-content').getAnimations().length")
    boxes = "(paths) => paths.map((path) => path.getBoundingClientRect().toJSON())"
    forest = tab.page.locator('.map-content [shape-rendering] [fill="#8fb07a"]').evaluate_all(boxes)
    left, right = min(box["left"] for box in forest), max(box["right"] for box in forest)
    # The forest's middle column is 56, and its foot is row 71.
    tab.page.mouse.click((left + right) / 2, max(box["bottom"] for box in forest) - 5)
    expect(tab.plan.locator(".place")).to_have_text("Forest56,71")


def test_what_does_not_bear_on_the_route_is_chosen_under_more(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND)).hex("3,7").click()
    tab.plan.get_by_text("More").click()
    tab.field("Navigator").select_option(label="Bo")
    tab.hex("4,7").click()
    with tab.page.expect_response("**/travel") as answer:
        tab.press("Set out")
    assert answer.value.ok
    assert answer.value.request.post_data_json["navigator"] == "bo"


def test_a_map_too_big_for_one_picture_says_so_and_still_follows_the_party(tab, rest):
    game = rest.new_game(map=grassland(5100, 10), start={"col": 1, "row": 1})
    tab.open(game)
    tab.press("Fit the map")
    expect(tab.toast).to_contain_text("too big to show whole")
    game.setPosition(position={"col": 150, "row": 1})
    expect(tab.hex("150,1")).to_be_in_viewport()
