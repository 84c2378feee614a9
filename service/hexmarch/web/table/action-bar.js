// The row of actions. The session says which are allowed now.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { diceTray } from "../actions/dice-tray.js";
import { actionButtons } from "../actions/offer.js";

export function actionBar(game) {
  const element = h("div.action-bar", { role: "group", "aria-label": "Actions" });
  game.watch(["session", "dice"], () => {
    const { party, gm } = actionButtons(game, "BAR");
    const dice = button("Dice", () => diceTray(game), {
      picture: "dice",
      disabled: !game.isGm && !(game.session.playerDice && game.capabilities.rolls.length),
      "data-count": game.tray.length || null,
    });
    fill(element, party, h("span.divider"), gm, dice);
  });
  return element;
}
