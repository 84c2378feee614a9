"""A day's play in each system, with the party that the welcome page gives it."""

import pytest
from playwright.sync_api import expect

from browser.tab import sample_party
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND


def send_the_form(tab):
    tab.confirm(tab.dialog.locator("footer .primary").inner_text())


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_player_travels_and_camps_and_the_gm_takes_it_back(tab, new_tab, rest, ruleset):
    game = rest.new_game(ruleset=ruleset, members=sample_party(rest, ruleset), fog=True, skip=BY_HAND)
    player = new_tab(viewport={"width": 375, "height": 553}).open(game.player)
    player.page.get_by_role("application").press("ArrowRight")
    player.press("Set out")
    expect(player.fact("Position")).to_contain_text("3,7")
    player.press("Camp")
    send_the_form(player)
    expect(player.clock).to_contain_text("Day 2")
    tab.open(game).press("Undo")
    expect(player.clock).to_contain_text("Day 1")
    expect(tab.ruling("UNDO")).to_contain_text("The GM takes back “Make camp”.")


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_seat_is_told_in_words_what_to_roll_and_why(tab, rest, ruleset):
    game = rest.new_game(ruleset=ruleset, members=sample_party(rest, ruleset), realDice=True, skip=BY_HAND)
    seat = game.addSeat(name="Kim", members=["isolde"])
    tab.page.goto(f"{tab.url}/#play={game.id}&token={seat['token']}")
    game.forage(foragers=["isolde"])
    dice = "2d20 (keep the higher)" if ruleset == "srd5" else "1d20"
    expect(tab.ruling("ROLL_NEEDED")).to_contain_text(f"Isolde must make a forage roll, on {dice}.")
    tab.field(f"Isolde: {dice} for forage").fill("14")
    tab.confirm("Use these rolls")
    expect(tab.journal).to_contain_text("Dice given by Kim")


def test_a_party_whose_hours_are_spent_is_offered_camp_until_it_marches_longer(tab, rest):
    game = rest.new_game(ruleset="srd5", members=[{"id": "ana"}], skip=BY_HAND)
    game.travel(path=game.route(to={"col": 14, "row": 4})["hexes"])
    tab.open(game).page.get_by_role("application").press("ArrowRight")
    expect(tab.button("Make camp")).to_be_visible()
    expect(tab.button("Set out")).to_have_count(0)
    tab.field("Hours past the eighth").fill("6")
    tab.field("Hours past the eighth").blur()
    with tab.page.expect_response("**/travel") as answer:
        tab.press("Set out")
    assert answer.value.ok
