"""Checks what a tab shows with axe-core, in light and dark, and that none of it is wider than the window."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

TOPMOST = "[...document.querySelectorAll('dialog[open]')].at(-1) ?? document.documentElement"
SERIOUS_FAULTS = """async (within) => {
  const overflows = (box) => box.scrollWidth > box.clientWidth;
  const faults = [within, ...within.querySelectorAll("main")].some(overflows) ? ["layout: too-wide"] : [];
  // The map is one picture with one label, and axe is slow to index its thousands of shapes.
  const map = document.querySelector(".map-content > svg");
  const shapes = [...(map?.children ?? [])];
  map?.replaceChildren();
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical") faults.push(`${theme}: ${id}: ${nodes[0].html}`);
  }
  map?.append(...shapes);
  return faults;
}"""
UNFOLD = "(within) => within.querySelectorAll('details.more').forEach((fold) => (fold.open = true))"
BUTTON_NAMES = "buttons => [...new Set(buttons.map(button => button.textContent))]"
CLICK = "(buttons, name) => buttons.find(button => button.textContent === name)?.click()"
CLOSE_ALL_BUT = "(dialogs, kept) => dialogs.slice(kept).forEach(dialog => dialog.close())"
USABLE = "button[type=button]:visible:not([aria-disabled=true], footer *)"


class Audit:
    """`checked` holds the markup that has been checked already, at this size of window. `frame` is an add-on's."""

    def __init__(self, tab, checked, frame=None):
        self.tab, self.page, self.checked = tab, frame or tab.page, checked
        self.faults, self.names = [], set()
        self.dialogs = self.page.locator("dialog")

    def check(self, name, is_loading=False):
        """Checks the topmost dialog, or else the whole page. `is_loading` is for one that holds a screen up."""
        self.names.add(name)
        if not is_loading:
            self.settle()
        within = self.page.evaluate_handle(TOPMOST)
        within.evaluate(UNFOLD)
        markup = (self.page.evaluate("innerWidth"), within.inner_html())
        if markup in self.checked:
            return
        self.checked.add(markup)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        self.faults += [f"{name}, {fault}" for fault in within.evaluate(SERIOUS_FAULTS)]

    def settle(self):
        expect(self.page.locator("#progress:not([hidden]), dialog:not([open])")).to_have_count(0)

    def press(self, within, name):
        """An earlier press may have taken the button away, or covered it."""
        self.tab.end_press()
        within.locator(USABLE).evaluate_all(CLICK, name)
        self.settle()

    def close_dialogs(self, kept=0):
        self.dialogs.evaluate_all(CLOSE_ALL_BUT, kept)
        self.settle()

    def dialogs_of(self, within, reopen=None, skip=()):
        """Presses each button there, and checks what opens. `reopen` opens a dialog that its buttons close."""
        kept = self.dialogs.count()
        if reopen:
            reopen()
        for name in within.locator(USABLE).evaluate_all(BUTTON_NAMES):
            if name in skip:
                continue
            self.press(within, name)
            if self.dialogs.count() > kept:
                self.check(self.dialogs.last.get_attribute("aria-label"))
            self.close_dialogs(kept)
            if reopen:
                reopen()
        self.close_dialogs(kept)
