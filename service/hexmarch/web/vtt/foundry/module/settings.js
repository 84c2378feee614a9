// The module's settings. Players can read all that is of the world, so the GM's token is in none of them.

import { world } from "./world.js";

/** @param {() => void} onLinkChange */
export function registerSettings(onLinkChange) {
  const { settings, modules } = world();
  const shown = /** @type {const} */ ({ scope: "world", config: true });
  const hidden = /** @type {const} */ ({ scope: "world", config: false, type: String });
  settings.register("hexmarch", "address", {
    ...shown,
    name: "Hexmarch's address",
    hint: "As every player's browser reaches it.",
    type: String,
    default: modules.get("hexmarch")?.manifest?.replace(/\/foundry\/module\.json$/, "") ?? "",
    requiresReload: true,
  });
  settings.register("hexmarch", "applyEffects", {
    ...shown,
    name: "Apply effects to actors",
    hint: "Harm, healing and conditions from the journey change the characters' sheets.",
    type: Boolean,
    default: true,
  });
  settings.register("hexmarch", "advanceTime", {
    ...shown,
    name: "Move the world's clock",
    hint: "Time that passes on the journey passes in the world, and an undo takes it back.",
    type: Boolean,
    default: true,
  });
  settings.register("hexmarch", "link", { ...hidden, default: "null", onChange: onLinkChange });
  // Each maps a game's id to the last version whose open, or secret, rulings were dealt with.
  settings.register("hexmarch", "openUpTo", { ...hidden, default: "{}" });
  settings.register("hexmarch", "secretUpTo", { ...hidden, default: "{}" });
}
