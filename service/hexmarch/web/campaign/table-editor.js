// The form for one of the GM's tables: where it is used, and each of its rows.

import { askAndPlay } from "../actions/play.js";
import { buildFields } from "../forms/builder.js";
import { growingList } from "../forms/lists.js";
import { choices, keeping, KEPT, keyChoices, reworded } from "../forms/rewording.js";
import { h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";

export const UNUSED = "Only when I roll on it";

function wordsFor({ terrains, weathers }, territories, otherTables) {
  const named = (list) => choices(list.map(({ key, name }) => [key, name ?? key]));
  return {
    key: KEPT,
    name: { title: "Name of the table" },
    dice: { "x-blank": "Such as 2d6" },
    use: { title: "Used for", "x-blank": UNUSED },
    territories: { title: "Used only in these territories", items: named(territories), "x-minor": true },
    terrains: { title: "Used only in these terrains", items: keyChoices(terrains), "x-minor": true },
    rows: {
      within: {
        metadata: KEPT,
        low: { title: "From" },
        high: { title: "To" },
        weight: { title: "Chances" },
        text: { title: "What comes up", maxLength: undefined },
        numberDice: { title: "How many", "x-blank": "Such as 2d6" },
        kind: { title: "Who is met" },
        nothing: { title: "Nobody is met" },
        rollOn: { title: "Then roll on", ...named(otherTables) },
        setsWeather: { title: "The weather that it is", ...keyChoices(weathers) },
        note: { title: "Your notes, which players never see" },
        terrains: { title: "Only in these terrains", items: keyChoices(terrains) },
        seasons: { title: "Only in these seasons" },
        weather: { title: "Only in this weather", items: keyChoices(weathers) },
        night: {
          title: "Time",
          ...choices([
            [false, "Only by day"],
            [true, "Only by night"],
          ]),
          "x-blank": "Any",
        },
      },
    },
  };
}

/** A table can have a thousand rows, so a row's rarer fields are built only once they are opened. */
function rowField(schema, { name, value = {} }, hasRanges) {
  const usual = [...(hasRanges ? ["low", "high"] : ["weight"]), "text"];
  const isRare = (key) => !["low", "high", "weight", "text"].includes(key);
  const ordered = { properties: Object.fromEntries(usual.map((key) => [key, schema.properties[key]])) };
  const main = buildFields(ordered, { name, value });
  const fold = h("details.more", h("summary", "More"));
  let readRare = () => Object.fromEntries(Object.entries(value).filter(([key]) => isRare(key)));
  const build = () => {
    const rare = buildFields(keeping(schema, isRare), { name, value });
    fold.append(rare.element);
    readRare = rare.read;
  };
  fold.addEventListener("toggle", build, { once: true });
  return { element: h("div.table-row", main.element, fold), read: () => ({ ...readRare(), ...main.read() }) };
}

/** `tables` are all of the campaign's, as they were at `version`. */
export async function editTable(game, table, tables, version) {
  const { territories } = await withProgress(game.readMapAround(game.session.position));
  const words = wordsFor(
    game.rulebook,
    territories,
    tables.filter((other) => other !== table),
  );
  const schema = reworded(game.action("setTables").input.properties.tables.items, words);
  const hasRanges = table.rows[0].low !== null;
  const isAbout = (key) => key !== "rows" && (hasRanges || key !== "dice");
  const about = buildFields(keeping(schema, isAbout), { value: table });
  const options = { name: "rows", value: table.rows, required: true };
  const rows = growingList(schema.properties.rows, options, (row, each) => rowField(row, each, hasRanges));
  return askAndPlay(game, "set-tables", {
    title: table.name ?? table.key,
    body: [about.element, rows.element],
    confirm: "Save",
    version,
    read: () => ({ tables: [{ ...about.read(), rows: rows.read() }] }),
  });
}
