"""The main tests again, in a stock Firefox, which Playwright drives over WebDriver BiDi."""

import pytest
from playwright.sync_api import sync_playwright

from browser import (
    test_campaign,
    test_every_system,
    test_map_and_route,
    test_opening,
    test_play,
    test_played_once,
    test_preparing,
    test_prompts,
    test_real_dice,
    test_setting_up,
)
from support.clients import BY_HAND
from support.processes import program


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program("firefox-esr"))


@pytest.fixture
def game(rest):
    return rest.new_game(skip=BY_HAND)


# BiDi does not give Playwright a request's body, so tests that read or change one cannot be among these.
test_setting_up_a_game = test_setting_up.test_the_start_is_picked_on_a_preview_or_typed_as_the_map_numbers_it
test_drawing = test_preparing.test_roads_rivers_and_territories_are_drawn_and_removed
test_keying = test_preparing.test_a_hex_is_keyed_from_the_keyboard_and_keeps_what_the_form_does_not_show
test_travel_and_camp = test_play.test_a_journey_by_keyboard_alone
test_other_actions = test_play.test_the_other_actions_reach_the_service
test_giving_rolls = test_real_dice.test_faces_outlast_cancel_and_a_reload_and_the_gm_can_roll_the_rest
test_a_long_outage = test_played_once.test_lost_replies_and_then_a_long_outage_make_one_camp
test_a_redrawn_button = (
    test_played_once.test_a_click_counts_once_though_a_live_update_redraws_the_button_under_it
)
test_a_big_map = test_map_and_route.test_a_big_map_is_fitted_in_flat_colours_and_a_hex_can_be_picked_on_it
test_every_systems_day = test_every_system.test_a_player_travels_and_camps_and_the_gm_takes_it_back
test_a_seats_roll = test_every_system.test_a_seat_is_told_in_words_what_to_roll_and_why
test_the_roster = test_campaign.test_a_character_sits_out_and_leads_a_new_party
test_a_saved_game = test_opening.test_a_saved_game_that_is_dropped_on_the_page_opens
test_the_hex_key = test_prompts.test_the_key_is_shown_on_arrival_and_a_site_is_revealed_from_it
