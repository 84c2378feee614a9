// The dice tray: real dice that are given ahead of an action.

import { button, checkbox, field, hint, memberOptions, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { diceInWords, joinWithDots, sentenceCase } from "../ui/words.js";
import { checkFaces, facesIn, facesInput } from "./faces.js";
import { askAtVersion } from "./play.js";

export function diceTray(game) {
  const waiting = h(
    "div.tray",
    game.tray.length > 0 && [
      h(
        "ul",
        game.tray.map((roll) =>
          h(
            "li",
            joinWithDots(
              sentenceCase(roll.purpose),
              roll.member && game.nameOf(roll.member),
              roll.faces.join(" "),
            ),
          ),
        ),
      ),
      button("Clear these", () => (game.setTray([]), waiting.remove())),
    ],
  );
  const { rolls } = game.capabilities;
  const purposes = rolls.map(({ purpose, label, dice }) => [
    purpose,
    dice ? `${label}, ${diceInWords(dice)}` : label,
  ]);
  const body = [
    game.isGm && checkbox("realDice", "Stop and ask for each member's roll", game.session.realDice),
    hint("A roll given here waits, and stands in for the service's next roll of its kind."),
    waiting,
    row(
      field("Roll for", select("purpose", purposes)),
      field("Whose", select("member", [["", "Anyone"], ...memberOptions(game.session.members)])),
      field("Dice show", facesInput("faces")),
    ),
  ];
  const wasRealDice = game.session.realDice;
  return askAtVersion(game, { title: "Real dice", body, confirm: "Done" }, async (data, act) => {
    const roll = data.get("faces") && {
      purpose: data.get("purpose"),
      member: data.get("member") || null,
      faces: facesIn(data.get("faces")),
    };
    if (roll) checkFaces(roll.faces, rolls.find(({ purpose }) => purpose === roll.purpose).dice);
    const realDice = data.has("realDice");
    if (game.isGm && realDice !== wasRealDice) await act("set-options", { realDice });
    if (roll) game.setTray([...game.tray, roll]);
  });
}
