// The rule systems that a new game can be played by.

import { requestWithRetries } from "../client/http.js";

let systems;

export async function readSystems() {
  return (systems ??= (await requestWithRetries("look-ups/systems")).systems);
}

/** A system's rules as published, with no house rules. */
export const readRulebook = (ruleset) => requestWithRetries("look-ups/rulebook", { query: { ruleset } });
