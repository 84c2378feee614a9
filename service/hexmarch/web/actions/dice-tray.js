// The dice tray: real dice that are given ahead of an action.

import { button, checkbox, field, hint, memberOptions, row, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { joinWithDots, sentenceCase } from "../ui/words.js";
import { facesIn, facesInput } from "./faces.js";
import { askAtVersion } from "./play.js";

const MEMBER_ROLLS = [
  "FORAGE",
  "NAVIGATION",
  "SEARCH",
  "THIRST",
  "HUNGER",
  "DISEASE",
  "HAZARD",
  "REACTION",
  "CAROUSING",
];
const GM_ROLLS = [
  "WEATHER",
  "VEER",
  "EVENT",
  "EVENT_KIND",
  "EVENT_ENTRY",
  "NUMBER",
  "RECOGNITION",
  "ALERTNESS",
  "DISPOSITION",
  "DAMAGE",
  "ONSET",
];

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
  const body = [
    game.isGm && checkbox("realDice", "Stop and ask for each member's roll", game.session.realDice),
    hint("A roll given here waits, and stands in for the service's next roll of its kind."),
    waiting,
    row(
      field("Roll for", select("purpose", game.isGm ? [...MEMBER_ROLLS, ...GM_ROLLS] : MEMBER_ROLLS)),
      field("Whose", select("member", [["", "Anyone"], ...memberOptions(game.session.members)])),
      field("Dice show", facesInput("faces")),
    ),
  ];
  const wasRealDice = game.session.realDice;
  return askAtVersion(game, { title: "Real dice", body, confirm: "Done" }, async (data, act) => {
    const realDice = data.has("realDice");
    if (game.isGm && realDice !== wasRealDice) await act("set-options", { realDice });
    if (!data.get("faces")) return;
    const roll = {
      purpose: data.get("purpose"),
      member: data.get("member") || null,
      faces: facesIn(data.get("faces")),
    };
    game.setTray([...game.tray, roll]);
  });
}
