// The first screen: start a game with one click, or go back to one.

import { addressOf, allLogins, forget } from "../client/logins.js";
import { button, dropTarget, filePicker, hint, iconButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { themeButton } from "../ui/theme.js";
import { joinWithDots } from "../ui/words.js";
import { importGame, startGame } from "./new-game.js";
import { READY_PARTY, SYSTEMS } from "./presets.js";
import { compassRose } from "./compass-rose.js";
import { setUpWith } from "./setup.js";

function systemCard({ ruleset, name, family, blurb }) {
  const card = h("article.card", h("p.eyebrow", family), h("h2", name), h("p", blurb));
  const start = async () => {
    if (card.ariaBusy) return;
    card.ariaBusy = "true";
    await startGame({ ruleset, members: READY_PARTY }).finally(() => (card.ariaBusy = null));
  };
  card.append(button(`Play ${name}`, start, { class: "primary", picture: "boot" }));
  return card;
}

function gameList() {
  const section = h("section.game-list");
  const askToForget = (login) => {
    const loss =
      login.role === "GM" ? "Without an export, you cannot run it again." : "The player link opens it again.";
    return ask("Forget this game?", hint(`This browser will lose its token. ${loss}`), "Forget", () => {
      forget(login);
      draw();
    });
  };
  const line = (login) =>
    h(
      "li",
      h(
        "a",
        { href: addressOf(login) },
        h("strong", login.name ?? "A game"),
        h(
          "span",
          joinWithDots(
            login.ruleset,
            login.day && `day ${login.day}`,
            login.role === "GM" ? "as GM" : "as a player",
          ),
        ),
      ),
      iconButton("close", "Forget", () => askToForget(login)),
    );
  const draw = () => {
    const logins = allLogins();
    fill(
      section,
      logins.length > 0 && [h("h2.section-heading", "Take up a journey"), h("ul", logins.map(line))],
    );
  };
  draw();
  return section;
}

export function welcomeScreen(problem) {
  const screen = h(
    "main.start-screen.welcome",
    h("div.corner", themeButton()),
    h(
      "header",
      compassRose(),
      h("h1", "Hexmarch"),
      h("p.motto", "Every hex, every ration, every roll accounted for."),
    ),
    problem && h("p.problem", { role: "alert" }, problem),
    h("div.cards", SYSTEMS.map(systemCard)),
    hint("Each starts four adventurers on a ready map."),
    h(
      "div.other-ways",
      h("a.button", { href: "#setup" }, icon("map"), "Use your own map and party"),
      filePicker(".button", [icon("quill"), "Import a saved game"], importGame),
    ),
    gameList(),
    h("footer", h("a", { href: "docs" }, "REST docs"), h("a", { href: "openapi.json" }, "OpenAPI contract")),
  );
  return dropTarget(screen, setUpWith);
}
