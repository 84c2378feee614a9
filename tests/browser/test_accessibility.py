"""axe-core on each screen, and on the dialogs of the list of games and of the map's tools."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from browser.test_files import choose_file

SERIOUS_FAULTS = """async () => {
  const faults = [];
  // The map is one picture with one label, and axe is slow to index its thousands of shapes.
  const map = document.querySelector(".map-content > svg");
  const shapes = [...(map?.children ?? [])];
  map?.replaceChildren();
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical") faults.push(`${theme}: ${id}: ${nodes[0].html}`);
  }
  map?.append(...shapes);
  return faults;
}"""
BUTTON_NAMES = "buttons => [...new Set(buttons.map(button => button.textContent))]"
USABLE = "button[type=button]:visible:not([aria-disabled=true])"


class Audit:
    def __init__(self, tab):
        self.tab, self.page, self.faults, self.seen = tab, tab.page, [], set()

    def check(self, name):
        if name in self.seen:
            return
        self.seen.add(name)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        self.faults += [f"{name}, {fault}" for fault in self.page.evaluate(SERIOUS_FAULTS)]

    def press(self, within, name):
        """An earlier press may have taken the button away, or covered it."""
        click = "(buttons, name) => buttons.find(button => button.textContent === name)?.click()"
        within.locator(USABLE).evaluate_all(click, name)
        expect(self.page.locator("#progress")).to_be_hidden()

    def dialogs_of(self, within):
        """Presses each button there, and checks what opens."""
        address = self.page.url
        for name in within.locator(USABLE).evaluate_all(BUTTON_NAMES):
            self.press(within, name)
            if self.page.url != address:
                self.page.goto(address)
                self.tab.wait_until_live()
            if not self.tab.dialog.count():
                continue
            self.check(self.tab.dialog.last.get_attribute("aria-label"))
            self.page.evaluate("document.querySelectorAll('dialog').forEach(dialog => dialog.close())")
            expect(self.page.locator("dialog")).to_have_count(0)


@pytest.fixture
def audit(tab):
    return Audit(tab)


def test_the_audit_finds_a_fault_that_is_planted(tab, audit):
    tab.page.goto(tab.url)
    tab.page.locator("footer").evaluate("footer => footer.append(document.createElement('button'))")
    audit.check("Welcome")
    assert [fault.split(": ")[1] for fault in audit.faults] == ["button-name", "button-name"]


def test_the_ways_into_a_game(tab, audit, rest):
    tab.open(rest.new_game()).page.goto(tab.url)
    expect(tab.button("Play SPAGS")).to_be_visible()
    audit.check("Welcome")
    audit.dialogs_of(tab.page.locator(".game-list"))
    tab.page.goto(f"{tab.url}/#setup")
    tab.press("Start from a blank grid")
    audit.check("A blank grid")
    choose_file(tab, "vale.csv", "hex,terrain\n0101,grass\n0102,qwxz\n")
    tab.hex("1,1").click()
    audit.check("An imported map")
    assert audit.faults == []


def test_the_players_table_on_a_phone(new_tab, rest):
    tab = new_tab(viewport={"width": 375, "height": 667})
    audit = Audit(tab.open(rest.new_game().player))
    audit.check("The table")
    assert audit.faults == []


def test_each_tool_for_preparing_a_map(tab, audit, rest):
    tab.open(rest.new_game()).page.goto(f"{tab.page.url}&prepare")
    expect(tab.button("Terrain")).to_be_visible()
    for tool in tab.page.get_by_role("group", name="Tools").get_by_role("button").all_text_contents():
        tab.press(tool)
        audit.check(tool)
        audit.dialogs_of(tab.page.locator(".tool-panel"))
    tab.press("Key a hex")
    tab.hex("2,7").click()
    tab.dialog.get_by_role("button", name="sites: add").click()
    audit.check("A hex")
    assert audit.faults == []
