"""The table page, as a user works it."""

from playwright.sync_api import expect

PATIENCE_MS = 45_000


def sample_party(client, ruleset):
    """The members that the welcome page starts a game with."""
    return next(
        each["sampleParty"] for each in client.look_up("systems")["systems"] if each["ruleset"] == ruleset
    )


class Tab:
    def __init__(self, page, url):
        self.page, self.url, self.faults, self.requests = page, url, [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", self._note_error)
        page.on("console", self._note)
        page.on("request", lambda request: self.requests.append(request))
        self.dialog, self.notice = page.get_by_role("dialog"), page.locator(".notice")
        self.plan, self.journal = page.get_by_label("Route", exact=True), page.locator(".entries")
        self.clock, self.members = page.locator(".clock"), page.locator(".member")
        self.toast = page.locator("#toast")

    def _note_error(self, error):
        # Firefox reports a rejection even though the page's own handler has dealt with it.
        text = error.stack or error.message
        is_firefox = self.page.context.browser.browser_type.name == "firefox"
        if not (is_firefox and text.startswith(("AbortError:", "Problem:"))):
            self.faults.append(text)

    def _note(self, message):
        # Chromium logs each refusal too, and those are the tests' to judge. A breach of the policy is a fault.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def start(self, system, **setup):
        """Starts with the one click, adding `setup` to what the page sends so that the dice are known."""
        self.page.route(
            "**/v1/sessions",
            lambda route: route.continue_(
                post_data={**route.request.post_data_json, "seed": "test", **setup}
            ),
        )
        self.page.goto(self.url)
        self.press(f"Play {system}")
        return self.wait_until_live()

    def open(self, game):
        """Opens a game that was made through the API."""
        self.page.goto(f"{self.url}/#game={game.id}&token={game.token}")
        return self.wait_until_live()

    def wait_until_live(self):
        expect(self.page.get_by_role("status", name="Connection")).to_have_text("Live")
        expect(self.page.locator("[data-hex]").first).to_be_attached()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def confirm(self, name):
        """Presses a dialog's button, and waits for that dialog to close."""
        title = self.dialog.get_attribute("aria-label")
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)

    def field(self, label):
        return self.page.get_by_label(label)

    def retype(self, field, text):
        """In Firefox, Playwright's `fill` adds to the number that a field holds, in place of replacing it."""
        field.clear()
        field.fill(text)

    def end_press(self):
        """The page takes a quick second press of a button for part of the first, unless a click comes between."""
        self.page.evaluate("document.body.click()")

    def fact(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def hex(self, label):
        return self.page.locator(f'.map-content [data-hex="{label}"]')

    def travel(self, label):
        self.hex(label).click()
        self.press("Set out")

    def give_roll(self, purpose, faces, whose="Anyone"):
        self.page.get_by_role("button", name="Dice").click()
        self.field("Roll for").select_option(purpose)
        self.field("Whose").select_option(label=whose)
        self.field("Dice show").fill(faces)
        self.confirm("Done")

    def posts(self, path):
        return [sent for sent in self.requests if sent.method == "POST" and sent.url.endswith(path)]

    def ruling(self, kind):
        return self.journal.locator(f'[data-kind="{kind}"]')

    def player_link(self):
        self.press("Player link")
        link = self.dialog.get_by_label("Player link").input_value()
        self.confirm("Close")
        return link
