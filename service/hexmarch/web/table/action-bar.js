// The row of actions. The session says which are allowed now.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { diceTray } from "../actions/dice-tray.js";
import { fame, weather } from "../actions/gm.js";
import * as party from "../actions/party.js";

// An action with a `rule` is offered only by a system that has that rule.
const ACTIONS = [
  { action: "forage", words: "Forage", picture: "forage" },
  { action: "camp", words: "Camp", picture: "camp" },
  { action: "navigate", words: "Navigate", picture: "compass", rule: "navigation.lost" },
  { action: "search", words: "Search", picture: "search", rule: "places.search" },
  { action: "wait", words: "Wait", picture: "wait" },
  { action: "rollReaction", words: "Reaction", picture: "speech", rule: "reaction.roll" },
  { action: "carouse", words: "Carouse", picture: "cup", rule: "carousing.roll" },
];

export function actionBar(game) {
  const element = h("div.action-bar", { role: "group", "aria-label": "Actions" });
  const offer = ({ action, words, picture, rule }) =>
    (!rule || game.rule(rule) || game.allows(action)) &&
    button(words, () => party[action](game), { picture, disabled: !game.allows(action) });
  game.watch(["session", "dice"], () =>
    fill(
      element,
      ACTIONS.map(offer),
      h("span.divider"),
      game.isGm && [
        button("Weather", () => weather(game), { picture: "cloud" }),
        button("Fame", () => fame(game), { picture: "fame" }),
      ],
      button("Dice", () => diceTray(game), { picture: "dice", "data-count": game.tray.length || null }),
    ),
  );
  return element;
}
