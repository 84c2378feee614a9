// Plays an action, with or without a form, and asks for any real dice that it stops for.

import { field, hint } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { lowerWords } from "../ui/words.js";
import { facesIn, facesInput } from "./faces.js";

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

/** Asks for an action's input in a dialog. `read` turns the form's data into that input. */
export async function askAndPlay(game, action, { read, ...dialog }) {
  let input;
  const result = await askAtVersion(game, dialog, (data, act) => act(action, (input = read(data))));
  await supplyRolls(game, action, input, result);
}

/** `version` is the one that the user saw when they chose the action, if that was not just now. */
export async function play(game, action, input = {}, version) {
  await supplyRolls(game, action, input, await game.act(action, input, { version }));
}

/** Sees through an action that had no answer when the page was last closed. */
export async function resumePending(game) {
  if (!game.outbox.pending) return;
  const { action, body } = game.outbox.pending;
  await supplyRolls(game, action, body, await game.deliver({ resumed: true }));
}

/** What to send again, now that part of an action may have been played. */
function whatIsLeft(action, input, { remainingPath, session }) {
  if (action === "travel" && remainingPath.length) return { ...input, path: remainingPath };
  return action === "camp" && session.camped ? {} : input;
}

/** Asks for the rolls that a result needs, and goes on until the action is done or the user cancels. */
async function supplyRolls(game, action, input, result) {
  while (result?.neededRolls?.length) {
    const needed = result.neededRolls;
    input = whatIsLeft(action, input, result);
    const fields = needed.map(({ purpose, member, dice }, index) =>
      field(
        `${game.nameOf(member)}: ${dice} for ${lowerWords(purpose)}`,
        facesInput(`roll${index}`, { required: true, inputmode: dice.startsWith("1d") ? "numeric" : null }),
      ),
    );
    const dialog = {
      title: "Roll the dice",
      body: [hint("Type what the dice show, with nothing added."), fields],
      confirm: "Use these rolls",
      version: result.session.version,
    };
    result = await askAtVersion(game, dialog, (data, act) => {
      const rolls = needed.map(({ purpose, member }, index) => ({
        purpose,
        member,
        faces: facesIn(data.get(`roll${index}`)),
      }));
      return act(action, { ...input, rolls });
    });
  }
}
