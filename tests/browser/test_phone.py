import pytest
from playwright.sync_api import expect

from support.clients import BY_HAND


@pytest.fixture
def new_phone(new_tab):
    return lambda width, height: new_tab(
        viewport={"width": width, "height": height}, has_touch=True, is_mobile=True
    )


@pytest.mark.parametrize("system", ["SPAGS", "Western Reaches"])
@pytest.mark.parametrize("size", [(375, 553), (320, 568), (667, 331)], ids=str)
def test_every_action_is_in_reach_and_big_enough_for_a_finger(new_phone, system, size):
    phone = new_phone(*size).start(system, skip=BY_HAND)
    phone.page.get_by_role("application").press("ArrowRight")
    actions = phone.page.get_by_role("group", name="Actions").get_by_role("button").all()
    assert len(actions) >= 8
    for button in (*actions, phone.button("Set out")):
        expect(button).to_be_in_viewport(ratio=0.99)
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44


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
