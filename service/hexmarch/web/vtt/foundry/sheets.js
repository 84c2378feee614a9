// Makes members' sheets from actors, by the table of paths that each rule system keeps.

import { request } from "../../client/http.js";

let tables;

/** The table for this world's game system, if it has one, and if that is for `ruleset` where one is given. */
export async function tableFor(module, ruleset) {
  tables ??= await request("../foundry/actors.json");
  const table = tables[await module.gameSystem()];
  return table && table.ruleset === (ruleset ?? table.ruleset) ? table : null;
}

export const actorOf = (member) => member?.metadata?.foundryActor;

function valueOf({ paths, times, plus, adding, least }, values) {
  const found = paths.map((path) => values[path]).find(Number.isFinite);
  if (found === undefined) return undefined;
  const others = Object.entries(adding).reduce(
    (sum, [path, factor]) => sum + (values[path] ?? 0) * factor,
    0,
  );
  return Math.max(Math.round(found * times + plus + others), least ?? -Infinity);
}

/** Each character of the world: its actor's id, whether a player has it, and its sheet without an id. */
export async function readCharacters(module, { actorType, fields }) {
  const paths = Object.values(fields).flatMap((field) => [...field.paths, ...Object.keys(field.adding)]);
  return (await module.readActors(actorType, paths)).map(({ id, name, isPlayers, values }) => {
    const figures = Object.entries(fields).map(([key, field]) => [key, valueOf(field, values)]);
    const sheet = { name, ...Object.fromEntries(figures) };
    if (sheet.hitPoints > sheet.maxHitPoints) sheet.hitPoints = sheet.maxHitPoints;
    return { actor: id, isPlayers, sheet };
  });
}

/** The players' characters. One takes the place of a member who has the same name and no actor yet. */
export async function playersSheets(module, table, members = []) {
  const characters = (await readCharacters(module, table)).filter(({ isPlayers }) => isPlayers);
  if (!characters.length) throw new Error("No player owns a character in this world yet.");
  const free = members.filter((member) => !actorOf(member));
  const takeNamed = (name) => {
    const index = free.findIndex((member) => member.name === name);
    return index < 0 ? undefined : free.splice(index, 1)[0];
  };
  return characters.map(({ actor, sheet }) => {
    const member = members.find((each) => actorOf(each) === actor) ?? takeNamed(sheet.name);
    return { ...sheet, id: member?.id ?? actor, metadata: { ...member?.metadata, foundryActor: actor } };
  });
}
