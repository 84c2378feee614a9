// Real dice: those that the service stops to ask for, and those given ahead of an action.

import { button, checkbox, field, hint, memberOptions, row, select, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { joinWithDots, lowerWords, sentenceCase } from "../ui/words.js";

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

const facesInput = (name, attributes) =>
  textInput(name, "", {
    pattern: "\\s*\\d+([\\s,+]+\\d+)*\\s*",
    title: "What each die shows, such as 14, or 3 5",
    ...attributes,
  });
const facesIn = (text) => text.match(/\d+/g).map(Number);

/** What to send again, now that part of an action may have been played. */
function whatIsLeft(action, input, { remainingPath, session }) {
  if (action === "travel" && remainingPath.length) return { ...input, path: remainingPath };
  return action === "camp" && session.camped ? {} : input;
}

/** Asks for the rolls that a result needs, and goes on until the action is done or the user cancels. */
export async function supplyRolls(game, action, input, result) {
  while (result?.neededRolls?.length) {
    const needed = result.neededRolls;
    input = whatIsLeft(action, input, result);
    const fields = needed.map(({ purpose, member, dice }, index) =>
      field(
        `${game.nameOf(member)}: ${dice} for ${lowerWords(purpose)}`,
        facesInput(`roll${index}`, { required: true, inputmode: dice.startsWith("1d") ? "numeric" : null }),
      ),
    );
    const send = (data) => {
      const rolls = needed.map(({ purpose, member }, index) => ({
        purpose,
        member,
        faces: facesIn(data.get(`roll${index}`)),
      }));
      return game.act(action, { ...input, rolls });
    };
    result = await ask(
      "Roll the dice",
      [hint("Type what the dice show, with nothing added."), fields],
      "Use these rolls",
      send,
    );
  }
}

export async function play(game, action, input = {}) {
  await supplyRolls(game, action, input, await game.act(action, input));
}

/** Asks for an action's input in a dialog. `read` turns the form's data into that input. */
export async function askAndPlay(game, action, { title, body, confirm, read }) {
  let input;
  const result = await ask(title, body, confirm, (data) => game.act(action, (input = read(data))));
  await supplyRolls(game, action, input, result);
}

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
  return ask("Real dice", body, "Done", async (data) => {
    const realDice = data.has("realDice");
    if (game.isGm && realDice !== game.session.realDice) await game.act("set-options", { realDice });
    if (!data.get("faces")) return;
    const roll = {
      purpose: data.get("purpose"),
      member: data.get("member") || null,
      faces: facesIn(data.get("faces")),
    };
    game.setTray([...game.tray, roll]);
  });
}
