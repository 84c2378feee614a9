"""axe-core on each screen and dialog."""

import pytest
from playwright.sync_api import expect

from browser.audit import Audit
from browser.test_files import choose_file
from browser.test_prompts import dangerous_game, play_until_an_encounter
from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND

WINDOWS = {"desktop": {"width": 1440, "height": 900}, "phone": {"width": 320, "height": 568}}
BOOK = ("Parties", "Roster", "Seats", "Almanac", "Followers", "Tables")
NO_DIALOG = (
    "Prepare the map",
    "Start or import another",
    "Export the game",
    "Save the travel log",
    "Save the map",
)
on_a_desktop_too = pytest.mark.parametrize("window", WINDOWS)


@pytest.fixture
def window():
    """A dialog is the same in any window, and is tightest on a phone."""
    return "phone"


@pytest.fixture
def tab(new_tab, window):
    return new_tab(viewport=WINDOWS[window])


@pytest.fixture(scope="module")
def checked():
    """Most forms are the same in every system, and are checked once."""
    return set()


@pytest.fixture
def audit(tab, checked):
    return Audit(tab, checked)


@pytest.fixture
def campaign(rest):
    """A game with something on every page of its book."""
    members = [{"id": name.lower(), "name": name} for name in ("Ana", "Bo", "Cy", "Di")]
    calendar = {"preset": "GREGORIAN", "start": {"year": 1492, "month": 6, "day": 10}}
    game = rest.new_game(members=members, calendar=calendar, skip=["EVENTS"])
    game.splitParty(members=["cy"], name="The scouts")
    game.setParty(members=["ana", "bo"])
    game.addSeat(name="Kim", members=["ana"])
    game.scheduleHappening(name="The fair", day=5)
    game.setAsset(id="bess", name="Bess", kind="mule")
    game.setTables(
        tables=[{"key": "omens", "dice": "d2", "rows": [{"text": "A comet", "low": 1, "high": 2}]}]
    )
    return game


def open_menu(audit):
    audit.press(audit.page.get_by_role("banner"), "This game")


def test_the_audit_finds_faults_that_are_planted(tab, audit):
    tab.page.goto(tab.url)
    plant = "footer => footer.appendChild(document.createElement('button')).style.minWidth = '300vw'"
    tab.page.locator("footer").evaluate(plant)
    audit.check("Welcome")
    assert [fault.split(": ")[1] for fault in audit.faults] == ["too-wide", "button-name", "button-name"]


@on_a_desktop_too
def test_the_ways_into_a_game(tab, audit, rest):
    tab.open(rest.new_game()).page.goto(tab.url)
    expect(tab.button("Play SPAGS")).to_be_visible()
    audit.check("Welcome")
    audit.dialogs_of(tab.page.locator(".game-list"))
    tab.page.route("**/v1/sessions", lambda route: route.fulfill(status=401), times=1)
    tab.press("Play SPAGS")
    expect(tab.field("API key")).to_be_visible()
    audit.check("The API key")
    tab.page.goto(f"{tab.url}/#setup")
    tab.press("Start from a blank grid")
    expect(tab.field("Columns").first).to_be_visible()
    audit.check("A blank grid")
    choose_file(tab, "vale.csv", "hex,terrain\n0101,grass\n0102,qwxz\n")
    tab.hex("1,1").click()
    for ruleset in SYSTEMS:
        tab.page.get_by_role("combobox", name="System").select_option(ruleset)
        audit.check(f"An imported map, {ruleset}")
    assert audit.faults == []


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_table_and_the_form_of_every_action(tab, audit, rest, ruleset):
    game = rest.new_game(ruleset=ruleset, members=[{"id": "ana", "name": "Ana"}, {"id": "bo", "name": "Bo"}])
    game.setTables(tables=[{"key": "omens", "rows": [{"text": "A comet"}]}])
    game.scheduleHappening(name="The fair", day=5)
    tab.open(game).ruling("WEATHER").last.click()
    audit.check("The table")
    tab.hex("3,7").click()
    expect(tab.plan.get_by_label("The odds")).to_be_visible()
    for size in WINDOWS.values():
        tab.page.set_viewport_size(size)
        audit.check("A route")
    audit.dialogs_of(tab.fact("Actions"))
    audit.dialogs_of(tab.page.locator(".members li").first)
    audit.dialogs_of(tab.dialog, lambda: open_menu(audit), skip=(*BOOK, *NO_DIALOG))
    in_menu = [action for action in game.capabilities()["actions"] if action["placement"] == "MENU"]
    assert {action["input"]["title"] for action in in_menu if action["name"] != "editMap"} <= audit.names
    assert audit.faults == []


def test_the_campaign_book(tab, audit, campaign):
    tab.open(campaign)
    audit.check("A campaign")
    open_menu(audit)
    audit.check("The menu")
    audit.press(tab.dialog, "Parties")
    for page in BOOK:
        audit.press(tab.page.get_by_role("navigation", name="Pages"), page)
        audit.check(page)
        audit.dialogs_of(tab.page.locator(".book-page"), skip=["Switch to"])
    assert {"omens", "Add a seat", "Add a table", "The weather on day 2"} <= audit.names
    assert audit.faults == []


def test_the_dialogs_that_only_another_dialog_leads_to(tab, audit, rest):
    def check(title):
        expect(tab.page.get_by_role("dialog", name=title)).to_be_visible()
        audit.check(title)

    def choose(words):
        audit.close_dialogs()
        open_menu(audit)
        audit.press(tab.dialog, words)

    tab.open(rest.new_game()).press("Player link")
    check("Make a new player link?")
    tab.confirm("Make a new link")
    check("Invite the players")
    choose("GM link")
    tab.confirm("Make a new link")
    check("Make a new GM link?")
    choose("Seats")
    tab.press("Add a seat")
    tab.field("Player's name").fill("Kim")
    tab.press("Add")
    check("Kim's link")
    choose("Tables")
    tab.press("Add a table")
    tab.field("Rows").fill("1-3 A red comet\n4 A green comet")
    tab.press("Add")
    check("How it was read")
    choose("House rules")
    tab.field("Find a rule").fill("forage.dc")
    tab.page.locator('[data-rule="forage.dc"] summary').first.click()
    expect(tab.field("Blight")).to_be_visible()
    check("House rules")
    assert audit.faults == []


@on_a_desktop_too
def test_a_players_table_and_what_holds_up_play(tab, audit, rest):
    game = rest.new_game(realDice=True, fog=True, skip=BY_HAND)
    tab.open(game.player)
    audit.check("A player's table")
    audit.dialogs_of(tab.page.get_by_role("banner"), skip=["Light or dark"])
    game.forage(foragers=["ana", "bo"])
    expect(tab.button("Give rolls")).to_be_visible()
    audit.check("Waiting for dice")
    audit.dialogs_of(tab.notice)

    game = dangerous_game(rest)
    play_until_an_encounter(game, "camp")
    expect(tab.open(game).notice).to_contain_text("Encounter")
    audit.check("An Encounter")
    audit.dialogs_of(tab.notice)
    game.resolveEvent()
    expect(tab.button("Post a watch")).to_be_visible()
    audit.check("A broken camp")
    assert "Roll the dice" in audit.names
    assert audit.faults == []


@on_a_desktop_too
def test_each_tool_for_preparing_a_map(tab, audit, rest):
    tab.open(rest.new_game()).page.goto(f"{tab.page.url}&prepare")
    expect(tab.button("Terrain")).to_be_visible()
    for tool in tab.fact("Tools").get_by_role("button").all_text_contents():
        tab.press(tool)
        audit.check(tool)
        audit.dialogs_of(tab.page.locator(".tool-panel"))
    tab.press("Key a hex")
    tab.hex("2,7").click()
    tab.dialog.get_by_role("button", name="sites: add").click()
    audit.check("A hex")
    audit.close_dialogs()
    tab.press("Import a hex key")
    choose_file(tab, "key.csv", "Hex,Name,Terrain\n0202,Oakham,Qwxz\n")
    expect(tab.field("“Qwxz” is")).to_be_visible()
    audit.check("A key's changes")
    assert {"Enlarge the map", "Import a hex key"} <= audit.names
    assert audit.faults == []
