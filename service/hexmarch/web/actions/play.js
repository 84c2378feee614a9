// Plays an action, with or without a form, and asks for any real dice that it stops for.

import { ask } from "../ui/dialog.js";
import { askForRolls } from "./rolls.js";

/**
 * A dialog whose `submit` gets the form's data and an `act` function. That plays only on the version at which the
 * dialog opened, or on a later one that the user has been told of.
 */
export function askAtVersion(game, { title, body, confirm, version = game.session.version }, submit) {
  return ask(title, body, confirm, async (data, cancelled) => {
    try {
      return await submit(data, (action, input) => game.act(action, input, { version, cancelled }));
    } catch (error) {
      if (error.code === "VERSION_CONFLICT") version = game.session.version;
      throw error;
    }
  });
}

/** Asks for an action's input in a dialog, and resolves to its result. `read` turns the form's data into that input. */
export async function askAndPlay(game, action, { read, ...dialog }) {
  return withRolls(game, await askAtVersion(game, dialog, (data, act) => act(action, read(data))));
}

/** `version` is the one that the user saw when they chose the action, if that was not just now. */
export async function play(game, action, input = {}, version) {
  return withRolls(game, await game.act(action, input, { version }));
}

/** Sees through an action that had no answer when the page was last closed. */
export async function resumePending(game) {
  if (game.outbox.pending) await withRolls(game, await game.deliver({ resumed: true }));
}

async function withRolls(game, result) {
  if (result?.neededRolls?.length) await askForRolls(game);
  return result;
}
