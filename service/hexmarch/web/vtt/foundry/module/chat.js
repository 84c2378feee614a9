// Posts rulings once, and keeps the record of how far that has got.

import { leader, world } from "./world.js";

/** @typedef {import("../../tabletop").Tabletop} Tabletop */

/** @param {boolean} secret */
const recordOf = (secret) => (secret ? "secretUpTo" : "openUpTo");

/** @type {Tabletop["postedUpTo"]} */
export async function postedUpTo(id, secret) {
  const recorded = JSON.parse(world().settings.get("hexmarch", recordOf(secret)))[id] ?? 0;
  if (secret) return recorded;
  // Only a GM can change a setting, so what players posted is known from the chat alone.
  const posted = world().messages.map((message) => message.getFlag("hexmarch", "entry"));
  return posted.reduce(
    (last, entry) => (entry?.game === id ? Math.max(last, entry.version) : last),
    recorded,
  );
}

/** @type {Tabletop["post"]} */
export async function post({ game: id, version, secret, texts }) {
  const { user, messages, settings } = world();
  const escaped = texts.map((text) => foundry.utils.escapeHTML(text));
  // Foundry sends a whisper to every browser and only hides it, so secrets are never made into messages.
  if (secret && texts.length) ui.notifications?.info(`GM only: ${escaped.join(" ")}`);
  if (leader()?.id !== user.id) return;
  // Two browsers that both believe they lead make the same id, so there is still one message.
  const _id =
    id
      .replace(/[^a-z0-9]/gi, "")
      .slice(-8)
      .padStart(8, "0") + String(version).padStart(8, "0");
  if (!secret && texts.length && !messages.has(_id)) {
    // A word joiner keeps Foundry from reading [[1d6]] or @UUID[…] in a name as a roll or a link.
    const content = escaped.map((text) => `<p>${text.replace(/[[@]/g, "$&\u2060")}</p>`).join("");
    const flags = { hexmarch: { entry: { game: id, version } } };
    await ChatMessage.create({ _id, content, speaker: { alias: "Hexmarch" }, flags }, { keepId: true });
  }
  if (user.isGM) await settings.set("hexmarch", recordOf(secret), JSON.stringify({ [id]: version }));
}

/** @type {Tabletop["warn"]} */
export async function warn(message) {
  ui.notifications?.warn(foundry.utils.escapeHTML(message));
}
