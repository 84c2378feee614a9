"""The module as it is downloaded, in a stand-in for Foundry, with a live service."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support.clients import BY_HAND
from support.commands import installed_copy, run
from support.processes import ROOT, program
from support.table import hexes, sketch
from tabletops.panel import Panel

PLAIN = "\n".join(". . ." for _ in range(9))
HIT_POINTS = {"hp": {"value": 9, "max": 12}}
PF1 = {
    "system": {
        "abilities": {"wis": {"total": 14}},
        "attributes": {**HIT_POINTS, "hd": {"total": 3}, "savingThrows": {"fort": {"total": 4}}},
        "skills": {"sur": {"mod": 7}},
    }
}
SHADOWDARK = {
    "system": {"abilities": {"wis": {"total": 14}}, "attributes": HIT_POINTS, "level": {"value": 3}}
}
# Two levels of exhaustion have taken 10 feet from the speed, and 4 from the skill.
DND5E = {
    "conditionRollReduction": -4,
    "system": {
        "abilities": {"wis": {"value": 14}},
        "attributes": {**HIT_POINTS, "exhaustion": 2, "movement": {"walk": 25}},
        "details": {"level": 3},
        "skills": {"sur": {"total": 3}},
    },
}
PF2E = {
    "skills": {"survival": {"mod": 7}},
    "system": {
        "abilities": {"wis": {"mod": 2}},
        "attributes": HIT_POINTS,
        "details": {"level": {"value": 3}},
        "movement": {"speeds": {"land": {"value": 35}}},
    },
}


class User:
    def __init__(self, tab, host, name):
        self.tab, self.page = tab, tab.page
        self.page.goto(f"{host}/foundry_host.html?user={name}")
        self.until("window.isReady")
        self.panel = Panel(self.page.frame_locator("#panel iframe"))

    def until(self, condition):
        self.page.wait_for_function(condition, polling=100)

    def open_panel(self):
        self.page.evaluate("pressSceneControl()")
        return self.panel

    def chat(self, last):
        self.until(f"get('messages').some(({{content}}) => content.includes({json.dumps(last)}))")
        return "".join(message["content"] for message in self.page.evaluate("get('messages')"))


@pytest.fixture
def enter(new_tab, host, rest, tmp_path):
    """Installs the module from its manifest's address, and gives what opens a world as its GM."""
    download = rest.http.get("/foundry/module.json").json()["download"]
    ZipFile(BytesIO(rest.http.get(download).content)).extractall(tmp_path / "module")

    def as_gm(system="pf1", actor=PF1, actor_type="character", **changes):
        world = {
            "system": system,
            "gridType": 4,
            "padding": {"x": 0, "y": 0},
            "token": {"x": 354, "y": 350},
            "time": 0,
            "messages": [],
            "actors": ["k3F9"],
            "k3F9": {**actor, "name": "Ana", "type": actor_type, "owner": "kim"},
            **changes,
        }
        tab = new_tab()
        tab.page.goto(host)
        tab.page.evaluate("(world) => localStorage.setItem('world', world)", json.dumps(world))
        return User(tab, host, "gm")

    return as_gm


def test_a_journey_moves_the_token_through_walls_and_is_posted_once(enter, new_tab, host, rest, tmp_path):
    game = rest.new_game(map=sketch(PLAIN), skip=BY_HAND, fog=True)
    gm = enter()
    gm.open_panel().connect(game)
    gm.panel.line_up("2,1")
    gm.until("tokenAt() === '3,3'")
    gm.until(f"drawings['hexmarch-fog'].polygons.length === {400 - len(game.player.map()['hexes'])}")

    assert gm.page.evaluate("drag({i: 4, j: 3})") is False
    expect(gm.panel.route).to_contain_text("at best")
    gm.until("drawings['hexmarch-route'].corners.length === 2")
    gm.page.screenshot(path=tmp_path / "foundry.png")
    gm.panel.press("Set out")
    gm.until("tokenAt() === '4,3'")
    game.camp()
    gm.until("get('time') === 24 * 3600")
    game.undo()
    game.undo()
    gm.until("tokenAt() === '3,3' && get('time') === 0")
    # Padding of one column and a half row changes which columns sit lower.
    gm.page.evaluate("put('padding', {x: 86.6, y: 50}, {hook: 'updateScene'})")
    gm.until("tokenAt() === '4,4'")

    kim = User(new_tab(beside=gm.tab), host, "kim")
    game.writeNote(text="The ferryman is a ghoul.", secret=True)
    game.writeNote(text="Rain <b>at</b> last.")
    gm.until("seen.told.length === 1 && seen.told[0].includes('ghoul')")
    kim.chat("Rain")
    gm.page.close()
    kim.page.evaluate("put('gm.online', false, {hook: 'userConnected'})")
    game.writeNote(text="The GM is away.")
    kim.chat("away")
    gm = User(new_tab(beside=kim.tab), host, "gm")
    game.writeNote(text="Back again.")
    chat = kim.chat("Back again.")
    assert [chat.count(words) for words in ("Rain", "away", "Back again", "<b>")] == [1, 1, 1, 0]
    world = kim.page.evaluate("JSON.stringify([{...localStorage}, seen])")
    assert "ghoul" not in world
    assert game.token not in world
    assert gm.page.evaluate("seen.warnings") + kim.page.evaluate("seen.warnings") == []


@pytest.mark.parametrize(
    ("grid_type", "layout"), [(2, "EVEN_R"), (3, "EVEN_R"), (4, "EVEN_Q"), (5, "EVEN_Q")]
)
def test_the_token_follows_the_party_on_each_of_the_four_hex_grids(enter, rest, grid_type, layout):
    game = rest.new_game(
        map=sketch((". " * 5 + "\n") * 5, layout=layout), start=hexes((2, 2))[0], skip=BY_HAND
    )
    gm = enter(gridType=grid_type)
    gm.open_panel().connect(game)
    gm.panel.line_up("2,2")
    start, before = gm.page.evaluate("tokenAt()"), gm.page.evaluate("tokenHexCentre()")
    # One line of hexes on, and one and a half hexes along it. Centres that touch are 100 pixels apart.
    goal, shift = ((3, 4), [86.6, 150]) if layout == "EVEN_Q" else ((4, 3), [150, 86.6])
    game.setPosition(position=hexes(goal)[0])
    gm.until(f"tokenAt() !== '{start}'")
    after = gm.page.evaluate("tokenHexCentre()")
    assert [now - was for now, was in zip(after, before, strict=True)] == pytest.approx(shift, abs=1)

    gm.page.evaluate("([i, j]) => drag({i, j})", list(map(int, start.split(","))))
    gm.panel.press("Set out")
    gm.until(f"tokenAt() === '{start}'")
    assert game.session()["position"] == hexes((2, 2))[0]


def test_actors_and_members_keep_in_step_and_the_owner_rolls(enter, new_tab, host, rest):
    game = rest.new_game(map=sketch(PLAIN), skip=["WEATHER", "EVENTS", "NAVIGATION"], realDice=True)
    gm = enter(keptInEffect="system.attributes.hp.value")
    gm.open_panel().connect(game)
    gm.panel.press("Add characters")
    ana = gm.panel.frame.locator(".member").first
    expect(ana).to_contain_text("9/12")
    assert [member["id"] for member in game.session()["members"]] == ["ana", "bo"]

    game.changeMember(member="ana", changes={"hitPoints": 4, "nonlethal": 2})
    gm.until(
        "get('k3F9').system.attributes.hp.value === 4 && get('k3F9').system.attributes.hp.nonlethal === 2"
    )
    game.undo()
    gm.until("get('k3F9').system.attributes.hp.value === 9")
    actions = [entry["action"] for entry in game.journal()["entries"][1:]]
    assert actions == ["syncMembers", "changeMember", "undo"]
    gm.until(f"JSON.parse(get('secretUpTo'))['{game.id}'] >= {game.session()['version']}")
    gm.page.evaluate("game.actors.get('k3F9').update({'system.attributes.hp.value': 11})")
    expect(ana).to_contain_text("11/12")

    kim = User(new_tab(beside=gm.tab), host, "kim")
    gm.until("get('kim.online')")
    game.forage(foragers=["ana"])
    assert "24" in kim.chat("24")  # The stand-in rolls 17, and her Survival is +7.
    assert kim.page.evaluate("seen.asked") == ["<p>Ana: 1d20 for forage. Roll now?</p>"]
    assert gm.page.evaluate("seen.asked") == []
    gm.until(f"JSON.parse(get('secretUpTo'))['{game.id}'] >= {game.session()['version']}")

    time = gm.page.evaluate("put('applyEffects', false, {}); put('advanceTime', false, {}); get('time')")
    game.setOptions(realDice=False)
    game.camp()
    version = game.changeMember(member="ana", changes={"hitPoints": 1})["session"]["version"]
    gm.until(f"JSON.parse(get('secretUpTo'))['{game.id}'] >= {version}")
    assert gm.page.evaluate("[get('k3F9').system.attributes.hp.value, get('time')]") == [11, time]
    assert gm.page.evaluate("seen.warnings") + kim.page.evaluate("seen.warnings") == []


@pytest.mark.parametrize(
    ("system", "actor_type", "actor", "ruleset", "own"),
    [
        ("pf1", "character", PF1, "spags", {"survival": 7, "fortitude": 4}),
        ("shadowdark", "Player", SHADOWDARK, "western_reaches", {}),
        ("dnd5e", "character", DND5E, "srd5", {"survival": 7, "speed": 35, "exhaustion": 2}),
        ("pf2e", "character", PF2E, "pf2e", {"survival": 7, "speed": 35}),
    ],
)
def test_a_game_starts_from_the_worlds_characters(enter, rest, system, actor_type, actor, ruleset, own):
    gm = enter(system, actor, actor_type)
    gm.open_panel().press("Play with this world's characters")
    expect(gm.panel.scene).to_contain_text("not lined up")
    link = json.loads(gm.page.evaluate("get('link')"))
    session = rest.call("session", {}, link["id"], link["token"])
    (member,) = session["members"]
    assert (session["ruleset"], session["role"]) == (ruleset, "PLAYER")
    expected = {"name": "Ana", "level": 3, "wisdom": 14, "hitPoints": 9, "maxHitPoints": 12, **own}
    assert {key: member[key] for key in expected} == expected


def test_each_table_names_only_its_systems_fields(rest):
    for table in rest.http.get("/foundry/actors.json").json().values():
        game = rest.new_game(ruleset=table["ruleset"], members=[{"id": "ana"}])
        (change,) = (each for each in game.capabilities()["actions"] if each["name"] == "changeMember")
        assert {*table["fields"], *table["written"]} <= set(
            change["input"]["properties"]["changes"]["properties"]
        )


def test_it_says_why_the_service_cannot_be_reached(enter, host, rest, tmp_path):
    gm = enter(address="hexmarch.example")
    gm.until("seen.warnings[0]?.includes('s address, such as')")

    def advice(site, address, mocked=None):
        """Requests that match `mocked` never leave the browser, and get the module's file."""
        page = gm.page.context.new_page()
        if mocked:
            page.route(mocked, lambda route: route.fulfill(path=tmp_path / "module/reach.js"))
        page.goto(f"{site}/module/reach.js")
        return page.evaluate("async (at) => (await import(location.href)).whyUnreachable(at)", address)

    assert advice(host, rest.url) is None
    assert "behind HTTPS" in advice(host.replace("http", "https"), "http://hexmarch.example", mocked="**/*")
    # Chromium counts a mocked page as public, and keeps it from local addresses.
    assert "Allow local network access" in advice(host, rest.url, mocked="**/reach.js")
    # The tabletop's own site stands for a service that answers, but not to pages from elsewhere.
    elsewhere = host.replace("127.0.0.1", "localhost")
    assert f"--allowed-origins {elsewhere}" in advice(elsewhere, host)


def test_the_module_fits_the_communitys_types(tmp_path):
    folder = installed_copy(Path(__file__).with_name("foundry_types"), tmp_path / "types")
    shutil.copytree(ROOT / "service/hexmarch/web/vtt", folder / "vtt")
    assert run(program("node"), "node_modules/typescript/bin/tsc", cwd=folder) == ""
