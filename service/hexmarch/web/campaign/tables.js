// The page of the GM's own tables: adding them from text or a file, changing them, and rolling on them.

import { askAtVersion } from "../actions/play.js";
import { buildFields } from "../forms/builder.js";
import { part, remark } from "../start/import-report.js";
import { postWithApiKey } from "../start/new-game.js";
import { button, field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { counted, joinWithDots, lowerWords } from "../ui/words.js";
import { buttons, entries, entry, heading, offerButton } from "./parts.js";
import { editTable, UNUSED } from "./table-editor.js";

async function addTables(game) {
  const { use } = game.action("setTables").input.properties.tables.items.properties;
  const uses = buildFields({ properties: { use: { ...use, "x-blank": UNUSED } } });
  const body = [
    hint("Paste a numbered list, CSV or Markdown, or pick a file. It replaces any table of the same name."),
    field("Name", textInput("name", "")),
    field("Rows", h("textarea", { name: "text", rows: 6, placeholder: "1-3 2d6 wolves\n4 A pedlar" })),
    field("Or a file", h("input", { type: "file", name: "file" })),
    uses.element,
  ];
  const dialog = { title: "Add a table", body, confirm: "Add" };
  const read = await askAtVersion(game, dialog, async (data, act) => {
    const { tables, report } = await postWithApiKey("tables/import", {
      query: { name: data.get("name").trim() || null },
      body: data.get("file").size ? data.get("file") : data.get("text"),
      headers: { "Content-Type": "application/octet-stream" },
    });
    await act("set-tables", { tables: tables.map((table) => ({ ...table, ...uses.read() })) });
    return report;
  });
  if (!read?.skipped.length && !read?.assumptions.length) return;
  const remarks = [part("Skipped", read.skipped.map(remark)), part("Assumed", read.assumptions.map(remark))];
  await ask("How it was read", h("div.report", remarks));
}

function tableEntry(game, { key, name, dice, rows, use }, edit) {
  const about = `${name ?? key}.`;
  const removal = { given: { remove: [key], tables: [] }, about, title: "Remove this table?" };
  return entry(
    name ?? key,
    joinWithDots(dice, counted(rows.length, "row"), use && `used for ${lowerWords(use)}`),
    offerButton(game, "rollTable", { words: "Roll", given: { table: key }, about }),
    button("Edit", edit),
    offerButton(game, "setTables", { words: "Remove", confirm: "Remove", ...removal }),
  );
}

export async function tablesPage(game) {
  const [{ version }, { tables }] = [game.session, await game.read("/tables")];
  const rolled = game.result?.rulings.filter((ruling) => ruling.kind === "TABLE") ?? [];
  return [
    rolled.length > 0 && [heading("Just rolled"), rolled.map(({ text }) => h("p", { role: "status" }, text))],
    entries(
      "Tables",
      tables.map((table) => tableEntry(game, table, () => editTable(game, table, tables, version))),
      "The campaign has no tables of its own yet.",
    ),
    buttons(button("Add a table", () => addTables(game))),
  ];
}
