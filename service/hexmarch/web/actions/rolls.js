// Asks for the real dice that `session.pending` waits for. Each person is asked only for the rolls that they may give.

import { field, hint } from "../ui/controls.js";
import { ask, closingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { diceInWords, joinWithDots, label, lowerWords, signed } from "../ui/words.js";
import { facesIn, facesInput } from "./faces.js";

/** The games whose dialog is open. */
const asking = new WeakSet();

/** Each has a `key` that lasts until it is given, and that a later roll of the same kind does not share. */
function neededRolls({ pending, day, period, position }) {
  if (!pending) return [];
  return pending.neededRolls.map((roll, index, all) => {
    const alike = ({ purpose, member }) => purpose === roll.purpose && member === roll.member;
    const earlier = [...pending.keptRolls, ...all.slice(0, index)].filter(alike).length;
    const key = [pending.action, day, period, label(position), roll.purpose, roll.member, earlier].join(" ");
    return { ...roll, key };
  });
}

export function ownRolls({ session, isGm }) {
  const mayGive = ({ member }) => session.playerDice && (session.seat?.members.includes(member) ?? true);
  return neededRolls(session).filter((roll) => isGm || mayGive(roll));
}

export const waitingAction = (game) => game.action(game.session.pending.action)?.label ?? "The wait";

/** What is typed is stored with the login, so that it outlasts Cancel and a reload. */
function rollField(game, { key, purpose, member, dice, dc, modifier }) {
  const oninput = ({ target }) =>
    game.remember({ typedFaces: { ...game.login.typedFaces, [key]: target.value } });
  const input = facesInput(key, {
    value: game.login.typedFaces?.[key],
    inputmode: dice.startsWith("1d") ? "numeric" : null,
    oninput,
  });
  const odds = joinWithDots(modifier != null && `${signed(modifier)} is added`, dc != null && `DC ${dc}`);
  return h(
    "div",
    field(`${game.nameOf(member)}: ${diceInWords(dice)} for ${lowerWords(purpose)}`, input),
    hint(odds),
  );
}

/** Another player's roll moves the version on but leaves these wanted, so they are then sent again. */
async function give(game, data, cancelled) {
  for (;;) {
    const { version } = game.session;
    const typed = ownRolls(game).filter(({ key }) => data.get(key));
    if (!typed.length) throw new Error("Type at least one roll.");
    const rolls = typed.map(({ key, purpose, member }) => ({
      purpose,
      member,
      faces: facesIn(data.get(key)),
    }));
    try {
      return await game.act("give-rolls", { rolls }, { cancelled });
    } catch (error) {
      if (error.code !== "VERSION_CONFLICT" || version === game.session.version) throw error;
    }
  }
}

/** Resolves to true if there may be more to ask for, and to false if the user has put it off. */
async function askOnce(game) {
  const fields = new Map(ownRolls(game).map((roll) => [roll.key, rollField(game, roll)]));
  const rest = () => game.act("give-rolls", { rollTheRest: true }).then(() => askForRolls(game));
  const callOff = () => game.act("cancel-pending");
  const words = hint(
    `${waitingAction(game)} waits for ${fields.size > 1 ? "these rolls" : "this roll"}. `,
    "Type what the dice show, with nothing added.",
    fields.size > 1 && " Any left blank can be given later.",
  );
  const body = [
    words,
    [...fields.values()],
    game.isGm &&
      h(
        "div.buttons",
        closingButton("Roll the rest for them", rest, { picture: "dice" }),
        closingButton(game.action("cancelPending").label, callOff),
      ),
  ];
  let isOvertaken = false;
  const dropGivenRolls = () => {
    const wanted = new Set(ownRolls(game).map((roll) => roll.key));
    for (const [key, element] of fields) if (!wanted.has(key)) (element.remove(), fields.delete(key));
    isOvertaken = !fields.size;
    if (isOvertaken && !words.closest("form").ariaBusy) words.closest("dialog").close();
  };
  game.addEventListener("session", dropGivenRolls);
  try {
    const result = await ask("Roll the dice", body, "Use these rolls", (data, cancelled) =>
      give(game, data, cancelled),
    );
    return isOvertaken || Boolean(result);
  } finally {
    game.removeEventListener("session", dropGivenRolls);
  }
}

/** Goes on asking until this person has no roll left to give, or cancels. */
export async function askForRolls(game) {
  if (asking.has(game)) return;
  asking.add(game);
  try {
    while (ownRolls(game).length && !game.signal.aborted && (await askOnce(game)));
  } finally {
    asking.delete(game);
  }
}

/** Asks a seat for each new roll of theirs as the game comes to need it, unless they are in another form. */
export function askSeatForRolls(game) {
  let asked = [];
  game.watch(["session"], () => {
    const keys = ownRolls(game).map((roll) => roll.key);
    const isNew = keys.some((key) => !asked.includes(key));
    asked = keys;
    if (!game.session.pending && game.login.typedFaces) game.remember({ typedFaces: null });
    if (isNew && game.session.seat && !document.querySelector("dialog[open]")) askForRolls(game);
  });
}
