"""What a user means once is played once, whatever the network, the mouse or the other players do."""

import pytest
from playwright.sync_api import expect

from browser.network import Outage, Stall, wait_until
from faults.proxy import LossyProxy
from support.clients import BY_HAND
from support.processes import eventually


@pytest.fixture
def game(rest):
    return rest.new_game(skip=BY_HAND)


def played(game):
    return [entry["action"] for entry in game.journal()["entries"][1:]]


def keys_sent(tab, path):
    return {request.headers["idempotency-key"] for request in tab.posts(path)}


def send_camp(tab):
    tab.press("Camp")
    tab.dialog.get_by_role("button", name="Camp").click()


def double_click_slowly(tab, button, between):
    """The second click comes after the first has been answered, as it does on a fast server."""
    button.hover()
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        between()


def test_lost_replies_and_then_a_long_outage_make_one_camp(new_tab, service, game):
    with LossyProxy(service.port) as proxy:
        tab = new_tab(url=f"http://127.0.0.1:{proxy.server_address[1]}")
        tab.page.clock.install()
        tab.open(game)
        proxy.marker, proxy.to_lose = b"/camp HTTP", 1000
        send_camp(tab)
        eventually(lambda: proxy.to_lose < 998)
        outage = Outage(tab)
        outage.outlast_retries("/camp")
        expect(tab.dialog).to_contain_text("No answer yet")
        tab.dialog.get_by_role("button", name="Camp").click()
        proxy.to_lose = 0
        outage.end()
        expect(tab.dialog).to_have_count(0)
        assert played(game) == ["camp"]
        assert len(keys_sent(tab, "/camp")) == 1
        tab.page.goto("about:blank")


@pytest.mark.parametrize("arrived", [True, False])
def test_an_unanswered_action_keeps_its_key_across_a_reload(tab, game, arrived):
    tab.open(game)
    outage = Outage(tab, after="/camp" if arrived else None)
    with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/camp")):
        send_camp(tab)
    tab.page.goto("about:blank")
    outage.end()
    tab.page.go_back()
    expect(tab.toast).to_contain_text("Camp went through")
    expect(tab.clock).to_contain_text("Day 2")
    assert played(game) == ["camp"]
    assert len(keys_sent(tab, "/camp")) == 1

    tab.page.reload()
    tab.press("Wait")
    tab.confirm("Wait")
    assert played(game) == ["camp", "wait"]


@pytest.mark.parametrize(
    ("buttons", "confirm"),
    [
        (["Camp"], "Camp"),
        (["Fame"], "Record"),
        (["Weather"], "Roll the weather"),
        (["This game", "Table options"], "Save"),
        (["This game", "Set the supplies"], "Set"),
    ],
)
def test_a_form_plays_only_on_the_game_that_it_was_opened_on(tab, game, buttons, confirm):
    tab.open(game)
    for name in buttons:
        tab.press(name)
    game.player.camp()
    expect(tab.clock).to_contain_text("Day 2")
    tab.dialog.get_by_role("button", name=confirm, exact=True).click()
    expect(tab.page.get_by_text("Someone else acted first")).to_be_visible()
    assert played(game) == ["camp"]


def test_a_form_that_was_overtaken_keeps_its_text_and_can_be_sent_on_purpose(tab, game):
    tab.open(game)
    tab.press("This game")
    tab.confirm("Write a note")
    tab.field("Note").fill("The reeve is a spy.")
    game.player.camp()
    expect(tab.clock).to_contain_text("Day 2")
    tab.press("Write")
    tab.confirm("Write anyway")
    expect(tab.ruling("NOTE")).to_contain_text("The reeve is a spy.")


def test_play_goes_on_from_a_live_update_that_comes_before_its_reply(tab, game):
    held = []
    tab.open(game).page.route("**/travel", lambda route: held.append((route, route.fetch())), times=1)
    tab.travel("3,7")
    expect(tab.fact("Position")).to_contain_text("3,7")
    tab.give_roll("FORAGE", "9", "Ana")
    tab.press("Forage")
    tab.dialog.get_by_role("button", name="Forage").click()
    wait_until(tab.page, lambda: held)
    ((route, reply),) = held
    route.fulfill(response=reply)
    expect(tab.ruling("FORAGE").first).to_contain_text("15 against 15")


def test_a_double_click_on_set_out_does_not_go_past_an_event(tab, rest):
    game = rest.new_game(skip=["WEATHER"])
    tab.open(game)
    tab.give_roll("EVENT", "1")
    tab.give_roll("EVENT_KIND", "100")
    tab.hex("8,8").click()

    def wait_for_the_next_route():
        expect(tab.ruling("EVENT_CHECK").first).to_be_attached()
        expect(tab.plan.get_by_label("The odds").or_(tab.plan.get_by_text("Where to?"))).to_be_visible()

    expect(tab.plan.get_by_label("The odds")).to_be_visible()
    double_click_slowly(tab, tab.button("Set out"), wait_for_the_next_route)
    assert len(tab.posts("/travel")) == 1
    assert played(game) == ["travel"]


def test_a_double_click_or_a_held_key_undoes_one_action(tab, game):
    for _ in range(4):
        game.recordDeed(kind="GLORY", amount=1)
    tab.open(game)
    double_click_slowly(tab, tab.button("Undo"), lambda: expect(tab.fact("Fame")).to_contain_text("Glory 3"))
    for _ in range(2):
        tab.end_press()
        tab.page.keyboard.down("Enter")
        expect(tab.fact("Fame")).to_contain_text("Glory 2")
    tab.page.keyboard.up("Enter")
    tab.press("Redo")
    expect(tab.fact("Fame")).to_contain_text("Glory 3")
    assert len(tab.posts("/undo")) == 2


def test_a_click_counts_once_though_a_live_update_redraws_the_button_under_it(tab, game):
    tab.open(game).button("Forage").hover()
    tab.page.mouse.down()
    game.recordDeed(kind="GLORY", amount=1)
    expect(tab.fact("Fame")).to_contain_text("Glory 1")
    tab.page.mouse.up()
    expect(tab.page.locator("dialog")).to_have_count(1)


def test_a_click_that_playwright_blocks_and_tries_again_is_not_taken_for_two(tab):
    """It does so whenever a button is redrawn as the mouse reaches it, which could befall any test."""
    plant = """(footer) => {
      const [first, second] = [0, 1].map(() => document.createElement("button"));
      for (const each of [first, second]) each.textContent = each.dataset.key = "Redrawn";
      first.onpointermove = () => first.replaceWith(second);
      second.onclick = () => (second.textContent = "Pressed");
      footer.append(first);
    }"""
    tab.page.goto(tab.url)
    tab.page.locator("footer").evaluate(plant)
    tab.press("Redrawn")
    expect(tab.button("Pressed")).to_be_visible()


@pytest.mark.parametrize(
    ("network", "outcome", "actions"),
    [(Stall.release, "Camp went through", ["camp"]), (Stall.drop, "Camp has not been played", [])],
)
def test_cancel_during_a_stalled_send_says_what_is_true(tab, game, network, outcome, actions):
    tab.open(game)
    stall = Stall(tab, "**/camp")
    send_camp(tab)
    stall.wait()
    tab.confirm("Cancel")
    expect(tab.notice).to_contain_text("may still be played")
    network(stall)
    expect(tab.toast).to_contain_text(outcome)
    assert played(game) == actions
    assert len(tab.posts("/camp")) == 1


def test_cancel_after_a_lost_reply_finds_out_that_the_action_was_played(tab, game):
    tab.open(game)
    outage = Outage(tab, after="/camp")
    send_camp(tab)
    tab.confirm("Cancel")
    outage.end()
    expect(tab.toast).to_contain_text("Camp went through")
    assert played(game) == ["camp"]


@pytest.mark.parametrize(("address", "button"), [("", "Play SPAGS"), ("#setup", "Begin")])
def test_a_second_press_while_a_new_game_opens_makes_no_second_game(tab, address, button):
    tab.page.goto(f"{tab.url}/{address}")
    stall = Stall(tab, "**/rules")
    tab.press(button)
    stall.wait()
    tab.end_press()
    tab.press(button)
    stall.release()
    tab.wait_until_live()
    assert len(tab.posts("/sessions")) == 1


def test_a_new_game_whose_reply_is_lost_is_made_once(tab):
    tab.page.goto(tab.url)
    expect(tab.button("Play SPAGS")).to_be_visible()
    outage = Outage(tab, after="/sessions")
    tab.press("Play SPAGS")
    expect(tab.toast).to_contain_text("cannot be reached")
    outage.end()
    tab.press("Play SPAGS")
    tab.wait_until_live()
    assert (len(tab.posts("/sessions")), len(keys_sent(tab, "/sessions"))) == (4, 1)


def test_a_deletion_whose_reply_is_lost_is_still_seen_through(tab, game):
    tab.open(game)
    tab.press("This game")
    tab.confirm("Delete the game")
    outage = Outage(tab, after="wholeCampaign=true")
    with tab.page.expect_event("requestfailed", lambda request: request.method == "DELETE"):
        tab.press("Delete")
    outage.end()
    expect(tab.button("Play SPAGS")).to_be_visible()
    expect(tab.page.get_by_role("link", name="as GM")).to_have_count(0)
