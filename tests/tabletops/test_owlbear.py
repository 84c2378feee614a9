"""The extension, on the real SDK, in a host that speaks Owlbear Rodeo's protocol."""

import json
import math

import pytest
from playwright.sync_api import expect

from browser.audit import Audit
from support.clients import BY_HAND
from support.table import hexes, sketch
from tabletops.panel import Panel

COLUMN = "\n".join(". . ." for _ in range(9))
ACROSS = 150 * math.sqrt(3) / 2


class Room:
    def __init__(self, page, host, url):
        self.page, self.url = page, url
        page.goto(f"{host}/owlbear_host.html")

    def join(self, name, role):
        # Each user reaches the service by another name, so that their frames share no storage.
        address = self.url if role == "GM" else self.url.replace("127.0.0.1", "localhost")
        self.page.evaluate("(user) => join(...user)", [name, role, address])
        return Panel(self.page.frame_locator(f"#{name}-panel"))

    def open_scene(self, grid_type="HEX_HORIZONTAL"):
        token = {"id": "party", "layer": "CHARACTER", "position": {"x": 600, "y": 600}, "metadata": {}}
        items = [token, {"id": "picture", "layer": "MAP", "metadata": {}}]
        self.page.evaluate("openScene", {"gridType": grid_type, "metadata": {}, "items": items})

    def run_by_a_gm(self, game, grid_type="HEX_HORIZONTAL"):
        self.open_scene(grid_type)
        panel = self.join("gm", "GM")
        self.page.evaluate("room.users.gm.selection = ['party']; openPanel('gm')")
        panel.connect(game)
        return panel

    def until(self, condition):
        self.page.wait_for_function(condition)

    def token_comes_to(self, x, y):
        token = "room.scene.items.find(({id}) => id === 'party').position"
        self.until(f"Math.hypot({token}.x - {x}, {token}.y - {y}) < 1")

    def fog_has_holes(self, count):
        commands = "room.scene.items.find(({layer}) => layer === 'FOG')?.commands"
        self.until(f"{commands}.filter(([command]) => command === 0).length === {count + 1}")

    def told(self, name, last):
        self.until(f"room.users.{name}.told.some((text) => text.includes({json.dumps(last)}))")
        return " ".join(self.page.evaluate(f"room.users.{name}.told"))


@pytest.fixture
def room(tab, host):
    yield Room(tab.page, host, tab.url)
    assert tab.page.evaluate("Object.values(room.users).flatMap((user) => user.warnings)") == []


def test_a_player_drags_the_token_and_the_scene_follows_the_rules(room, rest, tmp_path):
    game = rest.new_game(map=sketch(COLUMN), skip=BY_HAND, fog=True)
    gm = room.run_by_a_gm(game)
    with room.page.expect_response(lambda reply: "localhost" in reply.url and "/updates" in reply.url):
        kim = room.join("kim", "PLAYER")
    gm.line_up("2,1")
    room.token_comes_to(600 - ACROSS, 525)
    seen = len(game.player.map()["hexes"])
    room.fog_has_holes(seen)

    room.page.evaluate("drag('kim', {x: 480, y: 680})")
    expect(kim.route).to_contain_text("1,2")
    expect(kim.route).to_contain_text("at best")
    room.until("room.users.kim.local[0]?.commands.length === 2")
    room.token_comes_to(600 - ACROSS, 525)
    assert game.session()["position"] == {"col": 1, "row": 1}
    room.page.screenshot(path=tmp_path / "owlbear.png")
    kim.press("Set out")
    room.token_comes_to(600 - ACROSS, 675)
    assert len(game.player.map()["hexes"]) > seen
    room.fog_has_holes(len(game.player.map()["hexes"]))
    (move,) = (each["text"] for each in game.journal()["entries"][-1]["rulings"] if each["kind"] == "MOVE")

    game.undo()
    room.token_comes_to(600 - ACROSS, 525)
    room.page.evaluate("drag('kim', {x: -3000, y: -3000})")
    expect(kim.route.locator(".problem")).to_be_visible()
    room.token_comes_to(600 - ACROSS, 525)

    game.writeNote(text="The ferryman is a ghoul.", secret=True)
    game.writeNote(text="Rain at last.")
    assert room.told("kim", "Rain at last.").count(move) == 1
    assert "ghoul" not in room.told("kim", "Rain at last.")
    assert room.told("gm", "ghoul").count("ghoul") == 1
    assert game.token not in room.page.evaluate("JSON.stringify(room)")

    room.page.evaluate("leave('gm')")
    game.setPosition(position={"col": 1, "row": 3})
    room.token_comes_to(600 - ACROSS, 825)


def test_it_outlasts_a_missing_token_another_scene_a_reload_and_a_second_game(room, rest):
    game = rest.new_game(map=sketch(COLUMN), skip=BY_HAND, fog=True)
    gm = room.run_by_a_gm(game)
    gm.line_up("1,1")
    room.page.evaluate("window.token = room.scene.items.shift(); itemsChanged()")
    expect(gm.scene).to_contain_text("not in this scene")
    game.travel(path=hexes((1, 2)))
    room.page.evaluate("room.scene.items.push(token); itemsChanged()")
    room.token_comes_to(600, 750)

    room.page.evaluate("window.first = room.scene")
    room.open_scene()
    expect(gm.scene).to_contain_text("not lined up")
    game.setPosition(position={"col": 1, "row": 3})
    room.page.evaluate("openScene(first)")
    room.token_comes_to(600, 900)

    room.page.evaluate("leave('gm')")
    game.setPosition(position={"col": 1, "row": 4})
    room.join("gm", "GM")
    room.token_comes_to(600, 1050)

    second = rest.new_game(map=sketch(COLUMN), skip=BY_HAND, fog=False)
    room.page.evaluate("room.users.gm.selection = ['party']; openPanel('gm')")
    gm.frame.get_by_role("link", name="all games").click()
    gm.connect(second)
    gm.line_up("1,2")
    room.token_comes_to(600, 900)
    room.until("room.scene.items.every(({layer}) => layer !== 'FOG')")


def test_a_lost_partys_token_stands_where_it_reckons_on_a_pointy_grid(room, rest):
    game = rest.new_game(
        map=sketch("\n".join(["f f f f f"] * 5), layout="ODD_R"),
        start={"col": 3, "row": 3},
        skip=[each for each in BY_HAND if each != "NAVIGATION"],
        seed="lost",
    )
    gm = room.run_by_a_gm(game)
    gm.press("Line up")
    gm.answer("The token is on hex", "3,3", "Line up")
    expect(gm.dialog).to_contain_text("needs a pointy-topped grid")
    room.page.evaluate("room.scene.gridType = 'HEX_VERTICAL'")
    gm.answer("The token is on hex", "3,3", "Line up")
    expect(gm.scene).to_contain_text("Drag")
    game.travel(path=hexes((4, 3)), rolls=[{"purpose": "NAVIGATION", "faces": [1]}])
    session = game.session()
    assert session["position"] == {"col": 4, "row": 3} != session["truePosition"]
    assert session["lost"]
    room.token_comes_to(750, 600)


def test_a_gm_link_is_never_shared_as_the_players(room, rest):
    game, gm = rest.new_game(), room.join("gm", "GM")
    room.page.evaluate("openPanel('gm')")
    gm.press("Paste a GM link")
    link = f"{rest.url}/#game={game.id}&token={game.token}"
    gm.answer("GM link", link, "Open")
    gm.answer("Player link", link.replace("#game", "#play"), "Connect")
    expect(gm.dialog).to_contain_text("not this game's player link")
    gm.press("Cancel")
    assert room.page.evaluate("room.metadata") == {}
    gm.press("Play SPAGS")
    expect(gm.scene).to_contain_text("not lined up")
    assert room.page.evaluate("room.metadata['hexmarch/link'].token").startswith("hx_player_")


def test_axe_finds_nothing_serious_in_the_panel_or_its_dialogs(room, tab, rest):
    game, gm = rest.new_game(), room.join("gm", "GM")
    room.open_scene()
    room.page.evaluate("openPanel('gm')")
    expect(gm.frame.get_by_role("button", name="Paste a GM link")).to_be_visible()
    audit = Audit(tab, set(), room.page.locator("#gm-panel").element_handle().content_frame())
    audit.check("Choosing a game")
    gm.press("Paste a GM link")
    audit.check("The GM link")
    gm.answer("GM link", f"{rest.url}/#game={game.id}&token={game.token}", "Open")
    expect(gm.dialog).to_contain_text("needed too")
    audit.check("The player link", is_loading=True)
    gm.answer("Player link", f"{rest.url}/#play={game.id}&token={game.player.token}", "Connect")
    expect(gm.scene).to_contain_text("not lined up")
    audit.check("The panel")
    gm.press("Line up")
    audit.check("Lining up")
    assert audit.faults == []


def test_owlbear_rodeo_may_read_the_manifest_and_frame_the_panel_but_not_call_the_api(rest):
    owlbear = {"Origin": "https://www.owlbear.rodeo"}
    reply = rest.http.get("/owlbear/manifest.json", headers=owlbear)
    assert reply.headers["access-control-allow-origin"] == owlbear["Origin"]
    manifest = reply.json()
    assert len(manifest["description"]) <= 128
    as_a_picture = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}
    assert rest.http.get(manifest["icon"], headers=as_a_picture).status_code == 200
    policy = rest.http.get(manifest["action"]["popover"]).headers["content-security-policy"]
    ancestors = policy.split("frame-ancestors ")[1].split(";")[0].split()
    assert "https://*.owlbear.rodeo" in ancestors
    assert "*" not in ancestors
    assert rest.http.get("/v1/look-ups/systems", headers=owlbear).status_code == 403
    assert rest.http.get("/owlbear/manifest.json", headers={"Host": "other.example"}).status_code == 403
