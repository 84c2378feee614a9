"""An add-on's panel, as a user works it."""

from playwright.sync_api import expect


class Panel:
    def __init__(self, frame):
        self.frame, self.dialog = frame, frame.get_by_role("dialog")
        self.scene, self.route = (
            frame.get_by_label("The scene", exact=True),
            frame.get_by_label("Route", exact=True),
        )

    def press(self, name):
        self.frame.get_by_role("button", name=name, exact=True).click()

    def answer(self, label, text, confirm):
        self.dialog.get_by_label(label).fill(text)
        self.dialog.get_by_role("button", name=confirm, exact=True).click()

    def connect(self, game):
        self.press("Paste a GM link")
        self.answer("GM link", f"{game.client.url}/#game={game.id}&token={game.token}", "Open")
        self.answer("Player link", f"{game.client.url}/#play={game.id}&token={game.player.token}", "Connect")
        expect(self.scene).to_contain_text("not lined up")

    def line_up(self, hex_):
        self.press("Line up")
        self.answer("The token is on hex", hex_, "Line up")
        expect(self.scene).to_contain_text("Drag the party's token")
