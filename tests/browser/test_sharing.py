from playwright.sync_api import expect

from support.clients import BY_HAND
from support.processes import Service


def test_players_see_the_game_live_without_its_secrets(tab, new_tab):
    gm, player = tab.start("Western Reaches", skip=BY_HAND), new_tab()
    link = gm.player_link()
    player.page.goto(link)
    player.wait_until_live()
    expect(player.hex("8,8")).to_have_count(0)
    expect(player.button("Undo")).to_have_count(0)

    gm.press("This game")
    gm.confirm("Write a note")
    gm.field("Note").fill("The reeve is a spy.")
    gm.confirm("Write")
    gm.travel("3,7")
    expect(player.fact("Position")).to_contain_text("3,7")
    expect(gm.journal).to_contain_text("The reeve is a spy.")
    expect(player.ruling("MOVE")).to_have_count(1)
    expect(player.journal).not_to_contain_text("spy")

    expect(player.hex("5,8")).to_have_attribute("data-fog", "")
    player.travel("5,8")
    expect(gm.fact("Position")).to_contain_text("5,8")
    gm.press("Undo")
    expect(player.ruling("MOVE")).to_have_count(1)
    expect(player.fact("Position")).to_contain_text("3,7")

    token = link.rpartition("token=")[2]
    assert token.startswith("hx_player_")
    assert token not in player.page.url
    assert not [request.url for request in player.requests if token in request.url]


def test_a_player_link_in_the_gms_browser_leaves_the_gms_game(tab, rest):
    game = rest.new_game()
    tab.open(game)
    tab.page.goto(f"{tab.url}/#play={game.id}&token={game.player.token}")
    expect(tab.page.get_by_text("Players' view")).to_be_visible()
    tab.page.goto(f"{tab.url}/#game={game.id}&token=wrong")
    expect(tab.page.locator(".problem")).to_contain_text("This link does not open the game")
    tab.page.get_by_role("link", name="as GM").click()
    expect(tab.page.get_by_text("GM's view")).to_be_visible()


def test_a_new_player_link_closes_the_old_one(tab, new_tab):
    gm, player = tab.start("SPAGS"), new_tab()
    player.page.goto(gm.player_link())
    player.wait_until_live()
    gm.press("Player link")
    gm.confirm("Make a new link")
    gm.confirm("Make a new link")
    expect(player.notice).to_contain_text("This table is closed")
    expect(gm.journal).to_contain_text("The GM makes a new player link.")
    player.page.goto(gm.dialog.get_by_label("Player link").input_value())
    player.wait_until_live()


def test_an_action_whose_reply_is_lost_is_played_once(tab, rest):
    game = rest.new_game(skip=BY_HAND)
    tab.open(game)

    def lose_the_reply(route):
        assert route.fetch().ok
        route.abort()

    tab.page.route("**/wait", lose_the_reply, times=1)
    tab.press("Wait")
    tab.confirm("Wait")
    keys = [request.headers["idempotency-key"] for request in tab.requests if request.url.endswith("/wait")]
    assert keys == [keys[0]] * 2
    assert game.session()["version"] == 2


def test_an_exposed_server_asks_for_its_key_and_a_lost_connection_recovers(new_tab, tmp_path):
    key = "a-key-of-sixteen-or-more"
    with Service(tmp_path, api_key=key) as server:
        tab = new_tab(url=server.url)
        tab.page.goto(server.url)
        tab.press("Play SPAGS")
        tab.field("API key").fill("not-the-key")
        tab.press("Go on")
        expect(tab.dialog.get_by_role("alert")).to_contain_text("key")
        tab.field("API key").fill(key)
        tab.press("Go on")
        tab.wait_until_live()

        server.kill()
        expect(tab.notice).to_contain_text("The connection is lost")
        server.start()
        other = new_tab(beside=tab)
        other.page.goto(tab.page.url)
        other.press("Fame")
        other.confirm("Record")
        expect(tab.fact("Fame")).to_contain_text("Glory 1")
        expect(tab.ruling("FAME")).to_have_count(1)
        expect(tab.notice).to_have_count(0)
        tab.page.context.close()
