import pytest
from playwright.sync_api import expect

from browser.tab import sample_party
from hexmarch.systems.registry import SYSTEMS

HARD_TO_PRESS = """(buttons, [across, down]) => buttons.filter((button) => {
  const { width, height, right, bottom } = button.getBoundingClientRect();
  const isCutOff = right > across + 0.5 || bottom > down + 0.5 || button.scrollWidth > button.clientWidth;
  return isCutOff || Math.min(width, height) < 44;
}).map((button) => button.textContent)"""


@pytest.fixture
def new_phone(new_tab):
    return lambda width, height: new_tab(
        viewport={"width": width, "height": height}, has_touch=True, is_mobile=True
    )


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_every_action_is_in_reach_and_big_enough_for_a_finger(new_phone, rest, ruleset):
    game = rest.new_game(
        ruleset=ruleset, members=sample_party(rest, ruleset), calendar={"preset": "GREGORIAN"}
    )
    phone = new_phone(375, 553).open(game)
    phone.page.get_by_role("application").press("ArrowRight")
    expect(phone.plan.get_by_label("The odds")).to_be_visible()
    buttons = phone.fact("Actions").get_by_role("button").or_(phone.button("Set out"))
    assert buttons.count() >= 8
    for width, height in [(375, 553), (320, 568), (667, 331)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.wait_for_function("(width) => document.documentElement.clientWidth === width", arg=width)
        expect(phone.plan.locator(".figures")).to_be_in_viewport(ratio=0.99)
        assert buttons.evaluate_all(HARD_TO_PRESS, [width, height]) == [], (width, height)


def test_a_long_forms_buttons_and_its_refusal_are_in_view(new_phone, rest):
    phone = new_phone(320, 568).open(rest.new_game())
    phone.members.first.tap()
    expect(phone.button("Save")).to_be_in_viewport(ratio=0.99)
    phone.press("Save")
    expect(phone.dialog.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_with_a_hex_chosen_an_actions_result_is_in_view(new_phone, rest):
    phone = new_phone(375, 553).open(rest.new_game(skip=["WEATHER", "EVENTS"]))
    phone.hex("3,7").tap()
    phone.press("Forage")
    phone.confirm("Forage")
    expect(phone.notice).to_contain_text("Ana")
    expect(phone.notice).to_contain_text("Bo")
    expect(phone.journal.locator(".ruling").last).to_be_in_viewport()
    expect(phone.button("Set out")).to_be_in_viewport(ratio=0.99)
    phone.press("Show the route")
    expect(phone.plan.locator(".figures")).to_be_in_viewport()


def test_the_rations_and_the_climate_are_in_view(new_phone, rest):
    waste = {
        "name": "Waste",
        "layout": "EVEN_Q",
        "hexes": [{"col": 1, "row": 1, "terrain": "desert", "territory": "waste"}],
        "territories": [{"key": "waste", "name": "Waste", "harshIn": ["SUMMER"]}],
    }
    game = rest.new_game(ruleset="western_reaches", members=[{"id": "ana"}], map=waste, season="SUMMER")
    phone = new_phone(320, 568).open(game)
    expect(phone.fact("Supplies").get_by_text("person-day")).to_be_in_viewport()
    expect(phone.fact("Weather").get_by_text("harsh climate")).to_be_in_viewport()
