// Keeps members and actors in step, moves the world's clock, and takes each needed roll to its actor's owner.

import { randomKey } from "../../client/http.js";
import { startGame } from "../../start/new-game.js";
import { button } from "../../ui/controls.js";
import { toast } from "../../ui/feedback.js";
import { diceInWords, lowerWords } from "../../ui/words.js";
import { coalesced } from "../tasks.js";
import { actorOf, playersSheets, readCharacters, tableFor } from "./sheets.js";

const SECONDS_A_DAY = 86_400;

export async function startButton(module) {
  const table = await tableFor(module);
  const start = async () =>
    startGame({ ruleset: table.ruleset, members: await playersSheets(module, table) });
  return table && button("Play with this world's characters", start, { class: "primary", picture: "boot" });
}

export function actorsButton(module, game) {
  return button("Add characters", async () => {
    const table = await tableFor(module, game.session.ruleset);
    if (!table)
      return toast("This world's game system does not match this game's rules, so sheets cannot be read.");
    const json = { members: await playersSheets(module, table, game.session.members) };
    await game.read("/sync-members", {}, { method: "POST", json });
    toast("The players' characters are in the party, and will follow their actors.");
  });
}

function askForRolls(module, feed) {
  const asked = new Set();
  const keyOf = ({ member, purpose }) => JSON.stringify([member, purpose]);
  const needed = () => feed.session.pending?.neededRolls ?? [];

  async function ask(roll) {
    const { member, purpose, dice } = roll;
    const { name, ...sheet } = feed.session.members.find(({ id }) => id === member) ?? {};
    if (!actorOf(sheet)) return;
    const faces = await module.roll({
      actor: actorOf(sheet),
      dice,
      label: `${name}: ${diceInWords(dice)} for ${lowerWords(purpose)}`,
    });
    if (!faces || !needed().some((each) => keyOf(each) === keyOf(roll))) return;
    await feed.act("give-rolls", { rolls: [{ purpose, member, faces }] }, randomKey());
    asked.delete(keyOf(roll));
    askForAll();
  }

  function askForAll() {
    const keys = new Set(needed().map(keyOf));
    for (const key of asked) if (!keys.has(key)) asked.delete(key);
    for (const roll of needed()) {
      if (asked.has(keyOf(roll))) continue;
      asked.add(keyOf(roll));
      ask(roll).catch(feed.warn);
    }
  }
  feed.addEventListener("update", askForAll);
  askForAll();
}

/** What an entry's effects come to for one member, in the actor's own paths and statuses. */
function changeOf(member, effects, { written, statuses }) {
  const change = { amounts: {}, statuses: {} };
  for (const { kind, key, amount } of effects.filter(
    (effect) => effect.member === member.id && effect.amount,
  )) {
    if (kind === "CONDITION") {
      if (statuses[key]) change.statuses[statuses[key]] = amount > 0;
    } else if (written[key]) change.amounts[written[key]] = (change.amounts[written[key]] ?? 0) + amount;
  }
  return Object.keys({ ...change.amounts, ...change.statuses }).length > 0 ? change : null;
}

/** Returns what applies a journal entry to the world, in the browser of the GM who leads. */
export async function keepActors(module, party, gm) {
  askForRolls(module, gm ?? party);
  if (!gm?.leads) return undefined;
  const [table, { day }] = await Promise.all([
    tableFor(module, gm.session.ruleset),
    gm.read("/capabilities"),
  ]);
  let applied = Math.max((await module.postedUpTo(gm.id, true)) ?? 0, (await module.link()).since);

  // Sheets wait until the actors have had every effect, or they would take those effects back.
  const sync = coalesced(async () => {
    const { version, members } = gm.session;
    if (!table || applied < version || gm.signal.aborted) return;
    const sheets = (await readCharacters(module, table)).flatMap(({ actor, sheet }) =>
      members.filter((member) => actorOf(member) === actor).map(({ id }) => ({ ...sheet, id })),
    );
    if (!sheets.length) return;
    await gm
      .act("sync-members", { members: sheets, expectedVersion: version }, randomKey())
      .catch((error) => {
        if (error.code !== "VERSION_CONFLICT") throw error;
      });
  }, gm.warn);
  module.events.addEventListener("actors", sync, { signal: gm.signal });
  sync();

  async function apply({ action, version, rulings }) {
    if (action === "syncMembers") return;
    const effects = rulings.flatMap((ruling) => ruling.effects);
    for (const member of table ? gm.session.members.filter(actorOf) : []) {
      const change = changeOf(member, effects, table);
      if (change) await module.changeActor({ actor: actorOf(member), game: gm.id, version, ...change });
    }
    const periods = effects.reduce((sum, { kind, amount }) => sum + (kind === "TIME" ? amount : 0), 0);
    if (periods) await module.advanceTime(Math.round((periods * SECONDS_A_DAY) / day.periods));
  }
  return (update) => apply(update).finally(() => ((applied = update.version), sync()));
}
