"""Real dice: who is asked, and what outlasts Cancel and a reload."""

import pytest
from playwright.sync_api import expect

from support.clients import BY_HAND

PHONE = {"viewport": {"width": 375, "height": 667}}
ANAS, BOS = "Ana: 1d20 for forage", "Bo: 1d20 for forage"


@pytest.fixture
def game(rest):
    return rest.new_game(realDice=True, skip=BY_HAND)


def seated(tab, game, name, members):
    tab.page.goto(f"{tab.url}/#play={game.id}&token={game.addSeat(name=name, members=members)['token']}")
    return tab.wait_until_live()


def test_each_player_is_asked_for_their_own_roll_on_their_own_phone(new_tab, game):
    kim, lee = seated(new_tab(**PHONE), game, "Kim", ["ana"]), seated(new_tab(**PHONE), game, "Lee", ["bo"])
    game.forage(foragers=["ana", "bo"])
    expect(kim.dialog).to_contain_text("Forage waits for this roll")
    expect(kim.dialog).to_contain_text("+6 is added · DC 15")
    expect(kim.field(BOS)).to_have_count(0)
    lee.field(BOS).fill("3")
    kim.field(ANAS).fill("9")
    kim.confirm("Use these rolls")
    expect(kim.notice).to_contain_text("Bo: forage")
    expect(kim.button("Camp")).to_be_disabled()
    lee.confirm("Use these rolls")
    expect(kim.ruling("FORAGE").first).to_contain_text("15 against 15")
    assert game.session()["pending"] is None


def test_faces_outlast_cancel_and_a_reload_and_the_gm_can_roll_the_rest(tab, rest):
    tab.open(rest.new_game(realDice=True, skip=BY_HAND)).press("Forage")
    tab.confirm("Forage")
    tab.field(ANAS).fill("9")
    tab.confirm("Cancel")
    tab.page.reload()
    tab.press("Give rolls")
    expect(tab.field(ANAS)).to_have_value("9")
    tab.press("Use these rolls")
    expect(tab.field(ANAS)).to_have_count(0)
    expect(tab.ruling("ROLL_GIVEN")).to_have_count(1)
    tab.confirm("Roll the rest for them")
    expect(tab.ruling("FORAGE").first).to_contain_text("15 against 15")
    expect(tab.button("Give rolls")).to_have_count(0)


def test_a_player_is_no_longer_asked_once_the_rolls_are_called_off(tab, game):
    game.forage(foragers=["ana"])
    expect(seated(tab, game, "Kim", ["ana"]).field(ANAS)).to_be_visible()
    game.cancelPending()
    expect(tab.dialog).to_have_count(0)
