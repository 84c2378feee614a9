// The forms for a hex and for a territory: the fields that `editMap` takes, in a GM's words.

import { askAtVersion } from "../actions/play.js";
import { randomKey } from "../client/http.js";
import { buildFields } from "../forms/builder.js";
import { choices, KEPT, keyChoices, reworded } from "../forms/rewording.js";
import { closingButton } from "../ui/dialog.js";
import { label } from "../ui/words.js";

const KNOWN_FROM = { title: "Fame needed to be known here", "x-minor": true };

const HEX_WORDS = {
  name: { title: "Name of the hex" },
  col: KEPT,
  row: KEPT,
  crossing: { title: "River crossing", "x-blank": "None" },
  settlement: {
    title: "There is a settlement",
    within: {
      kind: { title: "Size" },
      supplies: { title: "It can supply a party" },
      safe: { title: "Safe, even if a village" },
      knownFrom: KNOWN_FROM,
    },
  },
  oasis: { title: "There is an oasis", within: { days: { title: "Days of supplies" } } },
  sites: {
    title: "Ruins, lairs and other sites",
    within: {
      id: KEPT,
      metadata: KEPT,
      name: { title: "Name of the site" },
      kind: { title: "What it is", "x-minor": true },
      hidden: { title: "Must be searched for" },
      note: { title: "Your notes on the site", "x-minor": true },
      cleared: { title: "Already dealt with", "x-minor": true },
    },
  },
  note: { title: "Your notes, which players never see" },
  hidden: { title: "Keep off the players' map until it is seen" },
  stop: { title: "Stop the party when it enters" },
};

const TERRITORY_WORDS = {
  key: KEPT,
  dangerLevel: { title: "Danger, 0 to 10" },
  harshIn: { title: "Harsh climate in" },
  harshInStorms: { title: "And during storms in" },
  encounters: {
    title: "Its own encounters",
    within: {
      metadata: KEPT,
      name: { title: "Who is met" },
      weight: { title: "Chances on the die" },
      number: { title: "Most that appear" },
      numberDice: { title: "Or dice for how many", "x-blank": "Such as 2d6", "x-minor": true },
    },
  },
  encountersAlone: { title: "Use only these encounters" },
  knownFrom: KNOWN_FROM,
};

function fieldsFor(game, list, words, value) {
  const schema = reworded(game.action("editMap").input.properties[list].items, words);
  return buildFields(schema, { value, context: { session: game.session } });
}

/** `map` is the map around the hex, as it was at `version`. */
export function askForHex(game, { hexes: [hex], territories, ways, rivers }, version) {
  const words = {
    ...HEX_WORDS,
    terrain: keyChoices(game.rulebook.terrains),
    territory: { ...choices(territories.map(({ key, name }) => [key, name])), "x-blank": "None" },
  };
  const { element, read } = fieldsFor(game, "hexes", words, hex);
  const remover = (field) => (line) =>
    line.hexes.some((each) => label(each) === label(hex)) &&
    closingButton(
      `Remove all of ${line.name ?? `this ${(line.kind ?? "river").toLowerCase()}`}`,
      () => game.act("edit-map", { [field]: [line.id] }),
      { picture: "close" },
    );
  const body = [element, ways.map(remover("removeWayIds")), rivers.map(remover("removeRiverIds"))];
  const dialog = { title: `Hex ${label(hex)}`, body, confirm: "Save", version };
  return askAtVersion(game, dialog, (_, act) => act("edit-map", { hexes: [read()] }));
}

/** Resolves to the territory's key, once it is saved. */
export function askForTerritory(game, territory) {
  const value = territory ?? { key: `t${randomKey().slice(0, 8)}` };
  const { element, read } = fieldsFor(game, "territories", TERRITORY_WORDS, value);
  const remove = async () => {
    const hexes = (await game.read("/map")).hexes.filter((hex) => hex.territory === value.key);
    const cleared = { hexes: hexes.map(({ col, row }) => ({ col, row })), clear: ["TERRITORY"] };
    await game.act("edit-map", {
      changeHexes: hexes.length ? [cleared] : [],
      removeTerritories: [value.key],
    });
  };
  const body = [element, territory && closingButton("Remove this territory", remove, { picture: "close" })];
  const dialog = { title: territory?.name ?? "A new territory", body, confirm: "Save" };
  return askAtVersion(game, dialog, (_, act) =>
    act("edit-map", { territories: [read()] }).then(() => value.key),
  );
}
