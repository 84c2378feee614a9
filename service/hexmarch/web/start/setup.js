// A game with the user's own map, party and options.

import {
  button,
  checkbox,
  dropTarget,
  field,
  filePicker,
  hint,
  row,
  select,
  textInput,
} from "../ui/controls.js";
import { form } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { hexOf } from "../ui/words.js";
import { importGame, importMap, isSavedGame, startGame } from "./new-game.js";
import { importReport } from "./import-report.js";
import { partyEditor } from "./party-editor.js";
import { readSystems } from "./systems.js";

const SEASONS = ["SPRING", "SUMMER", "FALL", "WINTER"];
const CALENDARS = [
  ["", "None"],
  ["GREGORIAN", "Gregorian"],
  ["PLAIN_360", "360 days"],
];
const FIRST_MONTH_OF_SPRING = { GREGORIAN: 3, PLAIN_360: 1 };

const calendarBeginningIn = (preset, season) =>
  preset ? { preset, start: { month: FIRST_MONTH_OF_SPRING[preset] + 3 * SEASONS.indexOf(season) } } : null;

const LAYOUTS = [
  ["EVEN_Q", "Even columns sit lower"],
  ["ODD_Q", "Odd columns sit lower"],
  ["EVEN_R", "Even rows sit further right"],
  ["ODD_R", "Odd rows sit further right"],
];

// What the service calls a map whose file gives it no name.
const UNNAMED_MAP = "Imported map";

let droppedFile;

export function setUpWith(file) {
  droppedFile = file;
  location.hash = "setup";
}

/** Resolves to the map and its report. A saved game is opened instead, and gives null. */
async function importFile(file, layout) {
  if (await isSavedGame(file)) return importGame(file).then(() => null);
  const imported = await importMap(file, { layout });
  if (imported.map.name === UNNAMED_MAP)
    imported.map.name = file.name.replace(/(?<=.)\.\w+$/, "").slice(0, 80);
  return imported;
}

function mapChooser() {
  const report = h("div.report", { "aria-live": "polite" });
  let reading;
  const read = async (file, layout, name) => {
    const reread = ({ target }) => read(file, target.value, target.form.elements.mapName.value);
    fill(report, hint(`Reading ${file.name}…`));
    const mine = (reading = importFile(file, layout));
    const shown = await mine.then(
      (imported) =>
        imported && [
          importReport(imported),
          row(
            field("Name of the map", textInput("mapName", name ?? imported.map.name, { required: true })),
            (layout || imported.report.layoutAssumed) &&
              field("Layout", select("layout", LAYOUTS, imported.report.layout, { onchange: reread })),
          ),
        ],
      (error) => h("p.problem", `${file.name}: ${error.message}`),
    );
    if (mine === reading) fill(report, shown, button("Use the ready map instead", clear));
  };
  const clear = () => {
    reading = undefined;
    fill(report);
  };
  const words = [
    icon("map"),
    h("strong", "Drop a map file here, or choose one"),
    h("span", "Text Mapper, Worldographer, CSV, TSV or Hexmarch JSON"),
  ];
  // This rejects if the file could not be read, so that the game does not start on the bundled map by mistake.
  const chosen = async (name) => {
    const imported = await reading;
    return imported && { ...imported.map, ...(name && { name }) };
  };
  return { read, chosen, parts: [filePicker(".drop", words, read), report] };
}

export async function setupScreen() {
  const systems = await readSystems();
  const [map, party] = [mapChooser(), partyEditor(systems[0])];
  const names = systems.map(({ ruleset, name }) => [ruleset, name]);
  const body = [
    h("h2.section-heading", "The rules"),
    row(
      field(
        "System",
        select("ruleset", names, null, {
          onchange: ({ target }) => party.switchTo(systems[target.selectedIndex]),
        }),
      ),
      field("Season", select("season", SEASONS, "SUMMER")),
      field("Calendar", select("calendar", CALENDARS)),
      field(
        "Fog of war",
        select("fog", [
          ["", "As usual"],
          ["on", "On"],
          ["off", "Off"],
        ]),
      ),
      field(
        "Starting hex",
        textInput("start", "", { placeholder: "Such as 2,7", pattern: "\\s*-?\\d+\\s*,\\s*-?\\d+\\s*" }),
      ),
    ),
    checkbox("realDice", "The players roll their own dice"),
    h("h2.section-heading", "The map"),
    map.parts,
    h("h2.section-heading", "The party"),
    party.parts,
  ];
  const start = async (data) => {
    const chosenMap = await map.chosen(data.get("mapName"));
    const savedGameWasOpened = chosenMap === null;
    if (savedGameWasOpened) return;
    await startGame({
      ruleset: data.get("ruleset"),
      season: data.get("season"),
      calendar: calendarBeginningIn(data.get("calendar"), data.get("season")),
      fog: data.get("fog") ? data.get("fog") === "on" : null,
      start: data.get("start") ? hexOf(data.get("start")) : null,
      realDice: data.has("realDice"),
      members: party.typed(),
      map: chosenMap,
    });
  };
  if (droppedFile) map.read(droppedFile);
  droppedFile = undefined;
  const back = h("a.button", { href: "#" }, "Back");
  return dropTarget(
    h("main.start-screen.setup", h("h1", "A new journey"), form(body, "Begin", start, back)),
    map.read,
  );
}
