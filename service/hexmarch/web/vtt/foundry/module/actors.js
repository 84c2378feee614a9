// Actors, their owners' dice, and the world's clock. Which paths mean what is the service's to say.

import { leader, online, world } from "./world.js";

/** @typedef {import("../../tabletop").WithActors} WithActors */

const [CHECK_EVERY_MS, MOST_CHECKS] = [100, 20];

/** @param {Actor.Implementation} actor @param {string} path */
function numberAt(actor, path) {
  const value = foundry.utils.getProperty(actor, path);
  return typeof value === "number" ? value : undefined;
}

/** @type {WithActors["gameSystem"]} */
export const gameSystem = async () => world().system.id;

/** @type {WithActors["readActors"]} */
export async function readActors(type, paths) {
  return world()
    .actors.filter((actor) => actor.type === type)
    .map((actor) => ({
      id: actor.id,
      name: actor.name,
      isPlayers: actor.hasPlayerOwner,
      values: Object.fromEntries(paths.map((path) => [path, numberAt(actor, path)])),
    }));
}

/**
 * A game system may keep a figure in an effect, which it makes just after the update. A sheet that is read sooner would
 * take the change back. A figure at its limit never moves, so the wait is short.
 * @param {Actor.Implementation} actor @param {Map<string, number | undefined>} before
 */
async function untilMoved(actor, before) {
  const isBehind = () => [...before].some(([path, value]) => numberAt(actor, path) === value);
  for (let checks = 0; checks < MOST_CHECKS && isBehind(); checks += 1)
    await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
}

/** @type {WithActors["changeActor"]} */
export async function changeActor({ actor: id, game: gameId, version, amounts, statuses }) {
  const actor = world().actors.get(id);
  if (!actor || !world().settings.get("hexmarch", "applyEffects")) return;
  const last = actor.getFlag("hexmarch", "entry");
  if (last?.game === gameId && last.version >= version) return;
  const before = new Map(Object.keys(amounts).map((path) => [path, numberAt(actor, path)]));
  const sums = Object.entries(amounts).map(([path, amount]) => [path, (before.get(path) ?? 0) + amount]);
  // The version is written with the figures, so that a reload cannot apply them again.
  await actor.update({
    ...Object.fromEntries(sums),
    flags: { hexmarch: { entry: { game: gameId, version } } },
  });
  await untilMoved(actor, before);
  for (const [status, active] of Object.entries(statuses)) await actor.toggleStatusEffect(status, { active });
}

/** @type {WithActors["advanceTime"]} */
export async function advanceTime(seconds) {
  if (world().settings.get("hexmarch", "advanceTime")) await world().time.advance(seconds);
}

/** @type {WithActors["roll"]} */
export async function roll({ actor: id, dice, label }) {
  const actor = world().actors.get(id);
  const owner = online().find((user) => !user.isGM && actor?.testUserPermission(user, "OWNER")) ?? leader();
  if (!actor?.isOwner || owner?.id !== world().user.id) return null;
  const flavor = foundry.utils.escapeHTML(label);
  const content = `<p>${flavor}. Roll now?</p>`;
  if (!(await foundry.applications.api.DialogV2.confirm({ window: { title: "Hexmarch" }, content })))
    return null;
  const rolled = await new Roll(dice).evaluate();
  await rolled.toMessage({ flavor, speaker: ChatMessage.getSpeaker({ actor }) });
  return rolled.dice.flatMap((die) => die.results.map(({ result }) => result));
}
