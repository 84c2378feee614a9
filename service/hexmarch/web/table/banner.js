// What needs the table's attention now: an unanswered action, a lost connection, an Encounter, or why the party stopped.

import { reopen } from "../client/logins.js";
import { actionName } from "../client/outbox.js";
import { button } from "../ui/controls.js";
import { fillIfChanged, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, sentenceCase } from "../ui/words.js";
import { offer } from "../actions/offer.js";
import { askSeatForRolls } from "../actions/rolls.js";
import { shownLines, textOf } from "../forms/shown.js";
import { brokenWaitPrompt, campPrompt, rollsPrompt } from "./prompts.js";

// For each `stoppedBecause`: the icon, the heading, and the kinds of ruling whose text explains the stop.
// Where those are not given, they are the system's headlines.
const STOPS = {
  ARRIVED: ["pin", "The party arrives", []],
  NIGHTFALL: ["moon", "Night falls", ["NIGHTFALL"]],
  EVENT: ["fame", "Something happens"],
  DISCOVERY: ["search", "A discovery", ["DISCOVERY"]],
  HAPPENING: ["quill", "The day has come", ["HAPPENING"]],
  HARDSHIP: ["camp", "The rest is cut short", ["HUNGER", "HEALTH"]],
  LOST: ["compass", "The party is lost", ["LOST"]],
  FOUND: ["compass", "The party has its bearings", ["FOUND"]],
  BLOCKED: ["close", "The way is blocked", ["BLOCKED"]],
  OUT_OF_MOVEMENT: ["camp", "The day's march is done", []],
  PARTY_DOWN: ["swords", "Nobody can go on", ["HEALTH"]],
};

const notice = (tone, picture, title, words, action) =>
  h(`div.notice.${tone}`, icon(picture), h("div", h("strong", title), words && h("p", words)), action);

function encounterNotice(game) {
  const { pendingEvent } = game.session;
  const { kind, name, number, surprised } = pendingEvent;
  const facts = joinWithDots(
    sentenceCase(kind),
    `${number} in all`,
    textOf(shownLines(game.capabilities.encounter, pendingEvent).get("Summary")),
    surprised && "the party is surprised",
    !game.isGm && "the GM will resolve it",
  );
  const resolve =
    game.isGm && button("Resolve", () => offer(game, "resolveEvent", `${name}.`), { class: "primary" });
  return notice("urgent", "swords", `Encounter: ${name}`, facts, resolve);
}

/** What matters most in a result. It is shown only on a phone, where the route card crowds the journal. */
function briefNotice({ rulings }, headlines) {
  const kinds = rulings
    .map((ruling) => ruling.kind)
    .filter((kind) => kind !== "EVENT_CHECK" && kind !== "KEY");
  const kind = headlines.find((each) => kinds.includes(each)) ?? kinds[0];
  const texts = rulings.filter((ruling) => ruling.kind === kind).map((ruling) => ruling.text);
  return kind && notice("transient.brief", "quill", sentenceCase(kind), texts.join(" "));
}

function unansweredNotice(outbox) {
  const { action, cancelled, failure } = outbox.pending;
  const outlook = cancelled
    ? "It had already been sent, so it may still be played. The page will say once it knows."
    : "The page keeps trying, even after a reload, and will not play it twice.";
  const stop = !cancelled && button("Stop trying", () => outbox.cancel());
  return notice(
    "urgent",
    "wait",
    `${actionName(action)} has no answer yet`,
    `${failure ?? ""} ${outlook}`,
    stop,
  );
}

function currentNotice(game) {
  const { session, result, connection } = game;
  if (game.onward) {
    const goThere = button("Go there", () => reopen(game.onward), { class: "primary" });
    return notice("urgent", "link", "Play goes on with another party", game.ending, goThere);
  }
  if (connection === "ended")
    return notice(
      "urgent",
      "link",
      "This table is closed",
      game.ending,
      h("a.button", { href: "#" }, "All games"),
    );
  if (game.outbox.pending?.overdue) return unansweredNotice(game.outbox);
  if (connection === "lost")
    return notice(
      "urgent",
      "link",
      "The connection is lost",
      "Trying again. The table will catch up by itself.",
    );
  if (session.pendingEvent && !session.pending) return encounterNotice(game);
  const prompt = rollsPrompt(game) ?? campPrompt(game) ?? brokenWaitPrompt(game);
  if (prompt) {
    const [picture, title, words, buttons] = prompt;
    return notice("calm", picture, title, words, h("div.buttons", buttons));
  }
  if (result?.session.version !== session.version) return null;
  const { headlines } = game.capabilities;
  const stop = STOPS[result.stoppedBecause];
  if (!stop) return briefNotice(result, headlines);
  if (session.lost && stop === STOPS.ARRIVED)
    return notice("transient", "compass", "The party reckons that it has arrived");
  const [picture, title, kinds = headlines] = stop;
  const reasons = result.rulings.filter((ruling) => kinds.includes(ruling.kind));
  const told = stop === STOPS.HAPPENING ? reasons : reasons.slice(-1);
  return notice("transient", picture, title, told.map((ruling) => ruling.text).join(" "));
}

export function banner(game) {
  const element = h("div.banner", { "aria-live": "polite" });
  game.watch(["session", "journal", "result", "connection", "outbox"], () =>
    fillIfChanged(element, currentNotice(game)),
  );
  askSeatForRolls(game);
  return element;
}
