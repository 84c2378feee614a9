// The first screen: start a game with one click, or go back to one.

import { button, dropTarget, filePicker, hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { themeButton } from "../ui/theme.js";
import { gameList } from "./game-list.js";
import { importGame, startGame } from "./new-game.js";
import { readSystems } from "./systems.js";
import { compassRose } from "./compass-rose.js";
import { setUpWith } from "./setup.js";

function systemCard({ ruleset, name, game, blurb, sampleParty }) {
  const card = h("article.card", h("p.eyebrow", game && `For ${game}`), h("h2", name), h("p", blurb));
  const start = async () => {
    if (card.ariaBusy) return;
    card.ariaBusy = "true";
    await startGame({ ruleset, members: sampleParty }).finally(() => (card.ariaBusy = null));
  };
  card.append(button(`Play ${name}`, start, { class: "primary", picture: "boot" }));
  return card;
}

function systemCards() {
  const cards = h("div.cards");
  const draw = () =>
    readSystems().then(
      (systems) => fill(cards, systems.map(systemCard)),
      (error) => fill(cards, h("p.problem", error.message), button("Try again", draw)),
    );
  draw();
  return cards;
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
    gameList(),
    systemCards(),
    hint("Each starts four adventurers on a ready map."),
    h(
      "div.other-ways",
      h("a.button", { href: "#setup" }, icon("map"), "Use your own map and party"),
      filePicker(".button", [icon("quill"), "Import a saved game"], importGame),
    ),
    h("footer", h("a", { href: "docs" }, "REST docs"), h("a", { href: "openapi.json" }, "OpenAPI contract")),
  );
  return dropTarget(screen, setUpWith);
}
