// What the banner says when play has been left half done: `[icon, title, words, buttons]`, or nothing.

import { offer, offerForm } from "../actions/offer.js";
import { askForRolls, ownRolls, waitingAction } from "../actions/rolls.js";
import { button } from "../ui/controls.js";
import { joinWithDots, lowerWords } from "../ui/words.js";

const primary = (words, act) => button(words, act, { class: "primary" });

export function rollsPrompt(game) {
  const { pending } = game.session;
  if (!pending) return null;
  const rolls = pending.neededRolls.map((roll) => `${game.nameOf(roll.member)}: ${lowerWords(roll.purpose)}`);
  const give = ownRolls(game).length > 0 && primary("Give rolls", () => askForRolls(game));
  return ["dice", `${waitingAction(game)} waits for dice`, joinWithDots(rolls), give];
}

const hasWatches = ({ input }) =>
  Object.values(input.properties).some(({ items }) =>
    Object.values(items?.properties ?? {}).some((each) => each["x-perPeriod"]),
  );

export function campPrompt(game) {
  if (!game.session.camped || !game.allows("camp")) return null;
  const watch = hasWatches(game.action("camp")) && button("Post a watch", () => offerForm(game, "camp"));
  return [
    "camp",
    "The party is in camp",
    null,
    [watch, primary("Finish the camp", () => offer(game, "camp"))],
  ];
}

const hasLength = ({ input }) =>
  Object.values(input.properties).some((each) => each.type === "integer" && !each["x-hidden"]);

const RESUMABLE = { wait: "wait", downtime: "downtime", spendHours: "stay" };

/** It is read from the journal, so it shows at every seat, and after a reload. */
export function brokenWaitPrompt(game) {
  const spentTime = [...game.entries.values()].filter(
    ({ action, undone }) => !undone && (game.action(action)?.takesTime || action === "giveRolls"),
  );
  const { action, rulings } = spentTime.sort((one, other) => one.version - other.version).at(-1) ?? {};
  const met = action in RESUMABLE && rulings.find((ruling) => ruling.kind === "ENCOUNTER");
  if (!met || met.day !== game.session.day) return null;
  // A wait that has no length is until dawn, and so was over if this is what the new day brought.
  if (met.day > rulings[0].day && !hasLength(game.action(action))) return null;
  // The same wait, asked for again, takes up what was left of it.
  const value = action === "wait" ? game.lastInputs.get(action) : {};
  return [
    "wait",
    `An Encounter broke the ${RESUMABLE[action]}`,
    null,
    [
      game.allows("camp") && button("Camp instead", () => offer(game, "camp")),
      primary("Go on", () => offerForm(game, action, { value })),
    ],
  ];
}
