// A game with the user's own map, party and options.

import { keepPicture } from "../prepare/own-picture.js";
import { checkbox, dropTarget, field, row, select } from "../ui/controls.js";
import { form } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { mapChooser } from "./map-chooser.js";
import { startGame } from "./new-game.js";
import { partyEditor } from "./party-editor.js";
import { startPicker } from "./start-picker.js";
import { readRulebook, readSystems } from "./systems.js";

const SEASONS = ["SPRING", "SUMMER", "FALL", "WINTER"];
const CALENDARS = [
  ["", "None"],
  ["GREGORIAN", "Gregorian"],
  ["PLAIN_360", "360 days"],
];
const FIRST_MONTH_OF_SPRING = { GREGORIAN: 3, PLAIN_360: 1 };

const calendarBeginningIn = (preset, season) =>
  preset ? { preset, start: { month: FIRST_MONTH_OF_SPRING[preset] + 3 * SEASONS.indexOf(season) } } : null;

let droppedFile;

export function setUpWith(file) {
  droppedFile = file;
  location.hash = "setup";
}

/** In a form this long, Enter in a field must not begin the game. */
function keepEnterFromSubmitting(event) {
  if (event.key === "Enter" && event.target.matches("input:not([type=file]), select")) event.preventDefault();
}

export async function setupScreen() {
  const systems = await readSystems();
  const startHex = startPicker();
  const readTerrains = async () => (await readRulebook(system.value)).terrains;
  const [map, party] = [mapChooser(startHex.show, readTerrains), partyEditor(systems[0])];
  const names = systems.map(({ ruleset, name }) => [ruleset, name]);
  const system = select("ruleset", names, null, {
    onchange: () => party.switchTo(systems[system.selectedIndex]),
  });
  const body = [
    h("h2.section-heading", "The rules"),
    row(
      field("System", system),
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
    ),
    checkbox("realDice", "The players roll their own dice"),
    h("h2.section-heading", "The map"),
    map.parts,
    startHex.parts,
    h("h2.section-heading", "The party"),
    party.parts,
  ];
  const start = async (data) => {
    const chosen = await map.chosen(data);
    const savedGameWasOpened = chosen === null;
    if (savedGameWasOpened) return;
    const setup = {
      ruleset: data.get("ruleset"),
      season: data.get("season"),
      calendar: calendarBeginningIn(data.get("calendar"), data.get("season")),
      fog: data.get("fog") ? data.get("fog") === "on" : null,
      start: startHex.chosen(),
      realDice: data.has("realDice"),
      members: party.typed(),
      map: chosen.map,
    };
    const onMade = (id) => chosen.picture && keepPicture(id, { file: chosen.picture });
    await startGame(setup, { toPrepare: chosen.isBlank, onMade });
  };
  if (droppedFile) map.read(droppedFile);
  droppedFile = undefined;
  const back = h("a.button", { href: "#" }, "Back");
  const setupForm = form(body, "Begin", start, back);
  return dropTarget(
    h("main.start-screen.setup", { onkeydown: keepEnterFromSubmitting }, h("h1", "A new journey"), setupForm),
    map.read,
  );
}
