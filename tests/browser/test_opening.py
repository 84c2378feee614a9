"""Getting into a game, and back into it."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from browser.network import Outage
from browser.test_files import choose_file
from support.clients import BY_HAND, refusal

DROP = """(screen, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "vale.json"));
  screen.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def replace_player_link(tab):
    tab.press("Player link")
    tab.confirm("Make a new link")
    tab.dialog.get_by_role("button", name="Make a new link").click()


def go_home(tab):
    tab.page.get_by_role("link", name="all games").click()
    expect(tab.button("Play SPAGS")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "encode"),
    [
        ("", str.encode),
        ("#setup", lambda text: gzip.compress(text.encode())),
        ("", lambda text: text.encode("utf-16")),
    ],
    ids=["plain", "gzip", "utf-16"],
)
def test_a_saved_game_that_is_dropped_on_the_page_opens(tab, rest, address, encode):
    game = rest.new_game(skip=BY_HAND)
    game.camp()
    tab.page.goto(f"{tab.url}/{address}")
    tab.page.locator("main").evaluate(DROP, list(encode(json.dumps(game.export(), indent=2, sort_keys=True))))
    expect(tab.clock).to_contain_text("Day 2")


def test_a_game_that_is_opened_during_an_outage_opens_after_it(tab, rest):
    tab.page.clock.install()
    tab.open(rest.new_game())
    go_home(tab)
    outage = Outage(tab)
    tab.page.get_by_role("link", name="as GM").click()
    outage.outlast_retries("/rules")
    expect(tab.page.locator(".problem")).to_contain_text("cannot be reached")
    outage.end()
    tab.wait_until_live()


def test_a_game_that_was_refused_can_be_tried_again(tab, rest):
    tab.open(rest.new_game())
    go_home(tab)
    tab.page.route("**/rules", lambda route: route.fulfill(status=500), times=1)
    tab.page.get_by_role("link", name="as GM").click()
    expect(tab.page.locator(".problem")).to_contain_text("500")
    tab.page.get_by_role("link", name="as GM").click()
    tab.wait_until_live()


def test_a_deleted_game_and_a_map_in_place_of_a_saved_game_are_refused_in_a_gms_words(tab, rest):
    game = rest.new_game()
    the_map = json.dumps(game.map())
    game.deleteSession()
    tab.page.goto(f"{tab.url}/#game={game.id}&token={game.token}")
    expect(tab.page.locator(".problem")).to_contain_text("This server has no such game")
    choose_file(tab, "vale.json", the_map)
    expect(tab.toast).to_contain_text("not a saved game. Press “Use your own map and party”.")


def test_a_player_link_that_was_replaced_elsewhere_is_not_offered(tab, new_tab, rest):
    game = rest.new_game()
    tab.open(game)
    tab.press("Player link")
    tab.confirm("Make a new link")
    tab.confirm("Close")
    game.replaceToken(role="PLAYER")
    tab.press("Player link")
    expect(tab.dialog).to_contain_text("replaced from another browser")
    tab.confirm("Make a new link")
    player = new_tab()
    player.page.goto(tab.dialog.get_by_label("Player link").input_value())
    player.wait_until_live()


@pytest.mark.parametrize("reload", [False, True])
def test_a_new_player_link_survives_the_loss_of_its_reply(tab, new_tab, reload):
    tab.start("SPAGS")
    outage = Outage(tab, after="/replace-token")
    with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/replace-token")):
        replace_player_link(tab)
    if reload:
        tab.page.reload()
    outage.end()
    if reload:
        tab.press("Player link")
    player = new_tab()
    player.page.goto(tab.dialog.get_by_role("textbox", name="Player link").input_value())
    player.wait_until_live()


def test_the_gm_is_given_a_link_that_opens_the_game_in_a_cleared_browser(tab, new_tab):
    tab.start("SPAGS")
    tab.press("Keep the GM link")
    link = tab.dialog.get_by_role("textbox", name="GM link").input_value()
    with tab.page.expect_download() as download:
        tab.press("Save as a file")
    assert link in download.value.path().read_text()
    tab.confirm("Close")
    expect(tab.button("Keep the GM link")).to_have_count(0)

    cleared = new_tab()
    cleared.page.goto(link)
    expect(cleared.page.get_by_text("GM's view")).to_be_visible()
    assert "token" not in cleared.page.url
    cleared.press("This game")
    cleared.confirm("GM link")
    expect(cleared.dialog.get_by_role("textbox", name="GM link")).to_have_value(link)


@pytest.mark.parametrize("network", ["sound", "loses the reply", "is down until a reload"])
def test_a_new_gm_link_ends_the_old_one_and_is_never_lost(tab, new_tab, rest, network):
    game = rest.new_game()
    tab.open(game).press("This game")
    tab.confirm("GM link")
    tab.confirm("Make a new link")
    if network == "sound":
        tab.press("Make a new link")
    else:
        outage = Outage(tab, after="/replace-token")
        with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/replace-token")):
            tab.press("Make a new link")
        if "reload" in network:
            tab.page.reload()
        outage.end()
    tab.press("Keep the GM link")
    other = new_tab()
    other.page.goto(tab.dialog.get_by_role("textbox", name="GM link").input_value())
    expect(other.page.get_by_text("GM's view")).to_be_visible()
    assert refusal(game.session).code == "UNAUTHENTICATED"
    tab.wait_until_live()


def test_games_can_be_told_apart_and_named(tab, new_tab):
    for _ in range(2):
        tab.start("SPAGS")
        go_home(tab)
    games = tab.page.get_by_role("link", name="as GM")
    expect(games).to_have_count(2)
    assert len(set(games.all_inner_texts())) == 2

    tab.button("Rename").last.click()
    tab.field("Name of the game").fill("Tuesday <b>night</b>")
    tab.confirm("Rename")
    tab.button("Forget").last.click()
    expect(tab.dialog).to_contain_text("Tuesday <b>night</b>")
    link = tab.dialog.get_by_role("textbox", name="GM link").input_value()
    tab.confirm("Forget")
    expect(games).to_have_count(1)

    tab.page.goto(link)
    tab.wait_until_live()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Tuesday <b>night</b>")


def test_a_map_with_no_name_takes_its_files(tab):
    tab.page.goto(f"{tab.url}/#setup")
    tab.page.locator("input[type=file]").set_input_files(
        {"name": "Fen Country.csv", "mimeType": "text/csv", "buffer": b"hex,terrain\n0101,grass\n"}
    )
    expect(tab.field("Name of the map")).to_have_value("Fen Country")
