"""The main tests again, in a stock Firefox, which Playwright drives over WebDriver BiDi."""

import pytest
from playwright.sync_api import sync_playwright

from browser import test_play, test_preparing, test_setting_up
from support.processes import program


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program("firefox-esr"))


# BiDi does not give Playwright a request's body, so tests that read or change one cannot be among these.
test_setting_up_a_game = test_setting_up.test_the_start_is_picked_on_a_preview_or_typed_as_the_map_numbers_it
test_drawing = test_preparing.test_roads_rivers_and_territories_are_drawn_and_removed
test_a_journey = test_play.test_a_journey_by_keyboard_alone
