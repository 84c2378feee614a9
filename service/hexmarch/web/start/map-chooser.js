// The map of a new game: the ready one, a file with any keys laid over it, or a blank grid.

import { coordinatesField, keyFile } from "../prepare/key-file.js";
import { decoded, isPicture } from "../prepare/own-picture.js";
import { button, field, filePicker, hint, numberInput, row, select, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { importReport } from "./import-report.js";
import { addKey, importGame, importMap, isSavedGame } from "./new-game.js";
import { terrainWordFields } from "./terrain-words.js";

const LAYOUTS = [
  ["EVEN_Q", "Even columns sit lower"],
  ["ODD_Q", "Odd columns sit lower"],
  ["EVEN_R", "Even rows sit further right"],
  ["ODD_R", "Odd rows sit further right"],
];
const LONGEST_SIDE = 200;
const USUAL_COLUMNS = 20;
const DRAWN_FORMATS = ["TEXT_MAPPER", "WORLDOGRAPHER", "JSON", "TILED"];

const nameField = (name) => field("Name of the map", textInput("mapName", name, { required: true }));

function blankMap(data) {
  const [columns, rows] = ["columns", "rows"].map((side) => Number(data.get(side)));
  const hexes = Array.from({ length: columns * rows }, (_, index) => ({
    col: Math.floor(index / rows) + 1,
    row: (index % rows) + 1,
    terrain: "grassland",
  }));
  return { layout: data.get("layout"), hexes };
}

async function blankGridFields(picture) {
  const { width, height } = picture ? await decoded(picture) : { width: 8, height: 7 };
  // Columns are 6 apart where rows are 7.
  const rows = Math.max(1, Math.round((USUAL_COLUMNS * 6 * height) / (7 * width)));
  const limits = { min: 1, max: LONGEST_SIDE, required: true };
  return [
    h("h3", picture ? `A blank grid over ${picture.name}` : "A blank grid"),
    hint(
      picture
        ? "Count the hexes on your picture. It stays in this browser, and you paint over it next."
        : "It starts as grassland. You paint it next, over a picture of your own map if you have one.",
    ),
    row(
      nameField(picture?.name.replace(/(?<=.)\.\w+$/, "").slice(0, 80) ?? "New lands"),
      field("Columns", numberInput("columns", USUAL_COLUMNS, limits)),
      field("Rows", numberInput("rows", Math.min(rows, LONGEST_SIDE), limits)),
      field("Layout", select("layout", LAYOUTS)),
    ),
  ];
}

/** Resolves to the map, and a report for each file. A saved game is opened instead, and gives null. */
async function importFiles({ file, keys, layout, coordinates, words }) {
  if (await isSavedGame(file)) return importGame(file).then(() => null);
  const terrainWords = words.length ? JSON.stringify(words) : null;
  const first = await importMap(file, { fileName: file.name, layout, coordinates, terrainWords });
  const imported = { ...first, keyReports: [] };
  for (const key of keys) {
    const { map, report } = await addKey(imported.map, await keyFile(key, coordinates, words)).catch(
      (error) => {
        throw Object.assign(error, { fileName: key.name });
      },
    );
    imported.map = map;
    imported.keyReports.push({ name: key.name, report });
  }
  return imported;
}

/** `onMap` is given each map that has been read, and nothing when there is none to preview. */
export function mapChooser(onMap, readTerrains) {
  const panel = h("div.report", { "aria-live": "polite" });
  /** `{ reading }` for files, `{ isBlank, picture }` for a grid, and nothing for the ready map. */
  let choice;

  const choose = (next, ...shown) => {
    choice = next;
    fill(panel, shown);
    onMap();
    return next;
  };
  const readyMap = () => button("Use the ready map instead", () => choose());
  const refusal = (file, error) => h("p.problem", `${error.fileName ?? file.name}: ${error.message}`);

  function importedFields(source, imported, terrains) {
    const { map, report, keyReports } = imported;
    const reread = (changes) =>
      readFiles({ ...source, name: panel.querySelector("[name=mapName]").value, ...changes });
    const onchange = ({ target }) => reread({ [target.name]: target.value || undefined });
    return [
      importReport(report, map),
      keyReports.map((key) => importReport(key.report, null, key.name)),
      terrainWordFields([report, ...keyReports.map((key) => key.report)], terrains, source.words, (words) =>
        reread({ words }),
      ),
      row(
        nameField(source.name ?? map.name),
        (source.layout || report.layoutAssumed) &&
          field("Layout", select("layout", LAYOUTS, report.layout, { onchange })),
        (source.keys.length > 0 || !DRAWN_FORMATS.includes(report.format)) &&
          coordinatesField(source.coordinates, onchange),
      ),
      filePicker(".button", [icon("quill"), "Add a hex key"], (key) =>
        reread({ keys: [...source.keys, key], before: source }),
      ),
    ];
  }

  async function readFiles({ before, ...source }) {
    const mine = choose({ reading: importFiles(source) }, hint(`Reading ${source.file.name}…`));
    try {
      const [imported, terrains] = await Promise.all([mine.reading, readTerrains()]);
      if (mine !== choice || !imported) return;
      fill(panel, importedFields(source, imported, terrains), readyMap());
      onMap(imported.map);
    } catch (error) {
      if (mine !== choice) return;
      const back =
        before && button("Go on without that key", () => readFiles({ ...before, name: source.name }));
      fill(panel, refusal(source.file, error), back, readyMap());
    }
  }

  async function startBlank(picture) {
    const mine = choose({ isBlank: true, picture, reading: blankGridFields(picture) });
    const shown = await mine.reading.catch((error) => refusal(picture, error));
    if (mine === choice) fill(panel, shown, readyMap());
  }

  const read = (file) => (isPicture(file) ? startBlank(file) : readFiles({ file, keys: [], words: [] }));

  /** Null if a saved game was opened. This rejects if a file was refused, so that the ready map is not used by mistake. */
  async function chosen(data) {
    if (!choice) return {};
    const [{ isBlank, picture }, imported] = [choice, await choice.reading];
    if (!imported) return null;
    const [map, name] = [isBlank ? blankMap(data) : imported.map, data.get("mapName")];
    return { map: { ...map, ...(name && { name }) }, isBlank, picture };
  }

  const words = [
    icon("map"),
    h("strong", "Drop a map file here, or choose one"),
    h("span", "Text Mapper, Worldographer, Tiled, a hex key in a sheet or notes, or a picture to paint over"),
  ];
  const blank = button("Start from a blank grid", () => startBlank(), { picture: "hex" });
  return { read, chosen, parts: [filePicker(".drop", words, read), blank, panel] };
}
