// What needs the table's attention now: a lost connection, an Encounter, or why the party stopped.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { joinWithDots, lowerWords, sentenceCase } from "../ui/words.js";
import { resolveEncounter } from "../actions/gm.js";
import { camp } from "../actions/party.js";

// For each `stoppedBecause`: the icon, the heading, and the kinds of ruling whose text explains the stop.
const STOPS = {
  ARRIVED: ["pin", "The party arrives", []],
  NIGHTFALL: ["moon", "Night falls", ["NIGHTFALL"]],
  EVENT: ["fame", "Something happens", ["EVENT", "DISCOVERY"]],
  LOST: ["compass", "The party is lost", ["LOST"]],
  FOUND: ["compass", "The party has its bearings", ["FOUND"]],
  BLOCKED: ["close", "The way is blocked", ["BLOCKED"]],
  OUT_OF_MOVEMENT: ["camp", "The day's march is done", []],
  PARTY_DOWN: ["swords", "Nobody can go on", ["HEALTH"]],
  ROLL_NEEDED: ["dice", "A roll is needed", ["ROLL_NEEDED"]],
};

const notice = (tone, picture, title, words, action) =>
  h(`div.notice.${tone}`, icon(picture), h("div", h("strong", title), words && h("p", words)), action);

function encounterNotice(game) {
  const { kind, name, number, surprised, disposition, recognised, alert } = game.session.pendingEvent;
  const facts = joinWithDots(
    sentenceCase(kind),
    `${number} in all`,
    disposition && lowerWords(disposition),
    alert && "alert",
    recognised && "they know the party",
    surprised && "the party is surprised",
    !game.isGm && "the GM will resolve it",
  );
  const resolve = game.isGm && button("Resolve", () => resolveEncounter(game), { class: "primary" });
  return notice("urgent", "swords", `Encounter: ${name}`, facts, resolve);
}

/** Shown only where the route card covers the journal. */
function briefNotice({ rulings }) {
  const last = rulings.findLast((ruling) => ruling.kind !== "EVENT_CHECK");
  return last && notice("transient.brief", "quill", sentenceCase(last.kind), last.text);
}

function currentNotice(game) {
  const { session, result, connection } = game;
  if (connection === "ended")
    return notice(
      "urgent",
      "link",
      "This table is closed",
      game.ending,
      h("a.button", { href: "#" }, "All games"),
    );
  if (connection === "lost")
    return notice(
      "urgent",
      "link",
      "The connection is lost",
      "Trying again. The table will catch up by itself.",
    );
  if (session.pendingEvent) return encounterNotice(game);
  if (session.camped && game.allows("camp")) {
    return notice(
      "calm",
      "camp",
      "The party is in camp",
      null,
      button("Finish the camp", () => camp(game), { class: "primary" }),
    );
  }
  if (result?.session.version !== session.version) return null;
  const stop = STOPS[result.stoppedBecause];
  if (!stop) return briefNotice(result);
  if (session.lost && stop === STOPS.ARRIVED)
    return notice("transient", "compass", "The party reckons that it has arrived");
  const [picture, title, kinds] = stop;
  return notice(
    "transient",
    picture,
    title,
    result.rulings.findLast((ruling) => kinds.includes(ruling.kind))?.text,
  );
}

export function banner(game) {
  const element = h("div.banner", { "aria-live": "polite" });
  game.watch(["session", "result", "connection"], () => fill(element, currentNotice(game)));
  return element;
}
