"""The campaign book: parties, the roster, seats, the almanac, followers and tables."""

import re

import pytest
from playwright.sync_api import expect

from browser.network import Outage
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND


def listed(tab, name):
    return tab.page.get_by_role("list", name=name, exact=True).get_by_role("listitem")


def in_book(tab, words):
    tab.page.get_by_role("dialog", name="The campaign").get_by_role("button", name=words, exact=True).click()


def send(tab, words):
    """Sends the form that lies over the book."""
    tab.dialog.nth(1).get_by_role("button", name=words, exact=True).click()
    expect(tab.dialog).to_have_count(1)


def test_a_party_splits_is_played_apart_and_merges(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND)).press("Parties")
    expect(tab.button("New party from the bench")).to_be_disabled()
    tab.press("Split the party")
    tab.page.get_by_role("checkbox", name="Bo").check()
    tab.field("The new party's name").fill("The scouts")
    send(tab, "Split")
    expect(listed(tab, "Parties").last).to_contain_text("The scouts")
    tab.press("Switch to")
    expect(tab.members.locator("strong")).to_have_text(["Bo"])
    expect(tab.page.get_by_role("banner")).to_contain_text("The scouts · SPAGS")
    assert "token=hx_player_" in tab.player_link()
    tab.press("Parties")
    tab.press("Merge")
    send(tab, "Merge")
    expect(listed(tab, "Parties")).to_have_count(1)
    expect(tab.members).to_have_count(2)


def test_a_character_sits_out_and_leads_a_new_party(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND)).press("Roster")
    tab.press("Choose who plays")
    tab.page.get_by_role("checkbox", name="Bo").uncheck()
    send(tab, "Save")
    expect(listed(tab, "The bench")).to_contain_text("Bo")
    in_book(tab, "Parties")
    tab.press("New party from the bench")
    tab.page.get_by_role("checkbox", name="Bo").check()
    send(tab, "Form the party")
    tab.press("Disband")
    send(tab, "Disband")
    expect(listed(tab, "Parties")).to_have_count(1)


def test_a_seat_is_made_once_though_the_reply_is_lost_and_can_be_taken_away(tab, new_tab, rest):
    game = rest.new_game(skip=BY_HAND)
    tab.open(game).press("Seats")
    tab.press("Add a seat")
    tab.field("Player's name").fill("Kim")
    tab.page.get_by_role("checkbox", name="Ana").check()
    outage = Outage(tab, after="/add-seat")
    with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/add-seat")):
        tab.press("Add")
    outage.end()
    kim = new_tab()
    kim.page.goto(tab.field("Seat link").input_value())
    expect(kim.page.get_by_text("Kim's seat")).to_be_visible()
    send(tab, "Close")
    expect(listed(tab, "Seats")).to_contain_text(["Plays Ana"])
    assert len(game.seats()["seats"]) == 1
    tab.press("Take away")
    send(tab, "Take away")
    expect(kim.notice).to_contain_text("This table is closed")


def test_a_seat_follows_its_character_to_another_party_and_back(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    link = f"{tab.url}/#play={game.id}&token={game.addSeat(name='Lee', members=['bo'])['token']}"
    tab.page.goto(link)
    tab.wait_until_live()
    scouts = game.splitParty(members=["bo"])["newSession"]["id"]
    tab.press("Go there")
    expect(tab.members.locator("strong")).to_have_text(["Bo"])
    tab.page.goto("about:blank")
    tab.page.goto(link)
    expect(tab.members.locator("strong")).to_have_text(["Bo"])
    game.mergeParty(party=scouts)
    tab.page.reload()
    expect(tab.members).to_have_count(2)


def test_the_almanac_plans_weather_and_downtime_stops_for_a_happening(tab, rest):
    calendar = {"preset": "GREGORIAN", "start": {"year": 1492, "month": 6, "day": 10}}
    game = rest.new_game(skip=["EVENTS"], calendar=calendar)
    tab.open(game).press("Almanac")
    expect(listed(tab, "Today")).to_contain_text("10 June")
    tab.fact("Coming weather").get_by_role("button").first.click()
    tab.page.get_by_role("combobox", name="Weather").select_option("downpour")
    send(tab, "Plan")
    expect(tab.fact("Coming weather").get_by_role("button").first).to_contain_text("Downpour chosen")
    tab.press("Schedule a happening")
    tab.page.get_by_label("Name", exact=True).fill("The fair")
    tab.field("Day of the game").fill("3")
    send(tab, "Schedule")
    expect(listed(tab, "Happenings")).to_contain_text("in 2 days")
    tab.press("Downtime")
    tab.field("How many days").fill("5")
    send(tab, "Pass the days")
    expect(listed(tab, "Today")).to_contain_text("12 June")


def test_a_mount_is_added_left_behind_and_taken_along(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND)).press("Followers")
    tab.press("Add a follower, mount or boat")
    tab.field("Kind").select_option("mule")
    tab.page.get_by_label("Name", exact=True).fill("Bess")
    send(tab, "Save")
    tab.press("Leave behind")
    send(tab, "Leave")
    expect(listed(tab, "Left behind")).to_contain_text("left here")
    tab.press("Take along")
    send(tab, "Take")
    expect(tab.fact("Followers")).to_contain_text("Bess")


def test_a_pasted_table_is_rolled_on_and_removed(tab, rest):
    tab.open(rest.new_game(skip=BY_HAND)).press("Tables")
    tab.press("Add a table")
    tab.page.get_by_label("Name", exact=True).fill("Omens")
    tab.field("Rows").fill("1-3 A red comet\n4 A green comet")
    tab.press("Add")
    expect(tab.page.get_by_role("dialog", name="How it was read")).to_contain_text("1d4")
    send(tab, "Close")
    tab.press("Roll")
    send(tab, "Roll")
    expect(tab.dialog.get_by_role("status")).to_contain_text("comet")
    tab.press("Remove")
    send(tab, "Remove")
    expect(tab.dialog).to_contain_text("no tables")


def test_a_tables_rows_are_changed_and_keep_what_was_not_opened(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    rows = [
        {"text": "Wolves", "low": 1, "high": 3, "numberDice": "2d4", "night": False, "metadata": {"id": 7}},
        {"text": "A pedlar", "low": 4, "note": "A spy.\nTruly.", "metadata": {"id": 8}},
        {"text": "A ghost", "low": 5, "high": 6},
    ]
    game.setTables(tables=[{"key": "woods", "dice": "d6", "rows": rows, "use": "ENCOUNTERS"}])
    (before,) = game.tables()["tables"]
    tab.open(game).press("Tables")
    tab.press("Edit")
    lines = tab.page.locator(".items > li")
    lines.first.get_by_label("What comes up").fill("Dire wolves")
    lines.nth(1).get_by_text("More").click()
    lines.nth(1).get_by_label("Forest").check()
    lines.last.get_by_role("button", name="Remove").click()
    tab.press("Save")
    expect(tab.dialog.last.get_by_role("alert")).to_contain_text("5")
    tab.press("Rows: add")
    for label, text in {"From": "5", "To": "6", "What comes up": "A bear"}.items():
        lines.last.get_by_label(label, exact=True).fill(text)
    send(tab, "Save")
    wolves, pedlar, ghost = before["rows"]
    changed = [
        wolves | {"text": "Dire wolves"},
        pedlar | {"terrains": ["forest"]},
        ghost | {"text": "A bear"},
    ]
    assert game.tables()["tables"] == [before | {"rows": changed}]


def test_the_journal_is_searched_beyond_what_the_page_has_read(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    game.forage(foragers=["ana", "bo"])
    game.camp()
    game.forage(foragers=["bo"])
    for number in range(45):
        game.writeNote(text=f"Note {number}")
    tab.open(game).press("This game")
    tab.confirm("Search the journal")
    found = tab.fact("Found").locator(".ruling")
    tab.field("Kind").select_option("NOTE")
    tab.press("Earlier still")
    expect(found).to_have_count(45)
    expect(found.first).to_contain_text("Note 44")
    tab.field("Kind").select_option("")
    tab.field("Who").select_option(label="Bo")
    tab.page.get_by_role("spinbutton", name="Day").fill("1")
    expect(found.filter(has_text="Note")).to_have_count(0)
    expect(found.and_(tab.ruling("FORAGE"))).to_have_text([re.compile("Bo")])


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_every_page_opens_in_every_system(tab, rest, ruleset):
    tab.open(rest.new_game(ruleset=ruleset, members=[{"id": "ana"}])).press("Parties")
    for page, words in {
        "Roster": "The bench",
        "Seats": "Nobody has a seat",
        "Almanac": "Nothing is scheduled",
        "Followers": "No hirelings",
        "Tables": "no tables",
        "Parties": "at the table",
    }.items():
        in_book(tab, page)
        expect(tab.dialog).to_contain_text(words)
