// The first screen: start a game with one click, or go back to one.

import { button, dropTarget, filePicker, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { themeButton } from "../ui/theme.js";
import { gameList } from "./game-list.js";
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
