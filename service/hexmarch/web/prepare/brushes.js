// The tools that are dragged across the map. A tool has a `panel`, and hears of a stroke through `onHex`, then
// `onEnd` or `onCancel`.

import { button, field, hint, row, select, textInput } from "../ui/controls.js";
import { form } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { counted, hexOf, sentenceCase } from "../ui/words.js";
import { enlargeMap } from "./enlarge.js";
import { askForTerritory } from "./key-forms.js";
import { hexesBetween } from "./strokes.js";

const LINES = ["ROAD", "TRAIL", "PATH", "RIVER"];

/** One stroke is one edit, and so one step to undo. */
function brush(editor, panel, change) {
  const painted = new Set();
  const onCancel = () => (painted.clear(), editor.showDraft());
  return {
    panel,
    onCancel,
    onHex: (hex) => editor.showDraft({ area: [...painted.add(hex)] }),
    async onEnd() {
      const hexes = [...painted].map(hexOf);
      onCancel();
      if (hexes.length) await editor.edit({ changeHexes: [{ hexes, ...(await change()) }] });
    },
  };
}

export function terrainTool(editor) {
  const choices = h("fieldset.palette");
  const chosen = () => choices.querySelector(":checked")?.value;
  const choice = (terrain, checked) =>
    h(
      "label",
      h("input", { type: "radio", name: "terrain", value: terrain, checked }),
      sentenceCase(terrain),
    );
  const onOpen = () => {
    const { terrains } = editor.game.rulebook;
    const current = terrains.includes(chosen()) ? chosen() : terrains[0];
    const sorted = terrains.toSorted().map((terrain) => choice(terrain, terrain === current));
    fill(choices, h("legend", "Terrain to paint"), sorted);
  };
  const panel = [
    choices,
    hint("Press a hex, or drag across many. Shift or two fingers moves the map."),
    button("Enlarge the map", () => enlargeMap(editor.game, chosen()), { picture: "fit" }),
  ];
  return { ...brush(editor, panel, () => ({ terrain: chosen() })), onOpen };
}

export function territoryTool(editor) {
  const choices = select("territory", []);
  let territories = [];
  let opening, loading;
  const read = async (key) => {
    ({ territories } = await editor.game.readMapAround(editor.game.session.position));
    const options = [...territories.map((each) => [each.key, each.name]), ["", "None: rub out"]];
    const wanted = key ?? (choices.length ? choices.value : null);
    fill(
      choices,
      options.map(([value, words]) => h("option", { value }, words)),
    );
    choices.selectedIndex = Math.max(
      0,
      options.findIndex(([value]) => value === wanted),
    );
  };
  // One read at a time, or a late reply could put back a list that lacks a new territory.
  const load = (key) => (loading = Promise.allSettled([loading]).then(() => read(key)));
  const describe = async (territory) => {
    const key = await askForTerritory(editor.game, territory);
    if (key) await (opening = withProgress(load(key)));
  };
  const change = async () => {
    await opening;
    const territory = territories.find(({ key }) => key === choices.value);
    if (!territory) throw new Error("Choose a territory first.");
    return describe(territory);
  };
  const panel = [
    field("Territory to mark", choices),
    h("div.buttons", button("New territory", describe, { picture: "plus" }), button("Change it", change)),
    hint("A territory has one level of danger, a climate and its own encounters. Drag across its hexes."),
  ];
  // Until the list has come, nothing is chosen in it, which would rub territories out.
  const marking = async () => {
    await opening;
    return choices.value ? { territory: choices.value } : { clear: ["TERRITORY"] };
  };
  return { ...brush(editor, panel, marking), onOpen: () => (opening = withProgress(load())), onChange: load };
}

export function lineTool(editor) {
  let [course, settled] = [[], 0];
  const status = h("p", { role: "status" });
  const setCourse = (next) => {
    course = next;
    editor.showDraft({ line: course });
    fill(status, course.length > 0 && `${counted(course.length, "hex", "hexes")}, from ${course[0]}`);
  };
  const onHex = (hex) => {
    // Going back over the line shortens it.
    if (course.length > 1 && course.at(-2) === hex) return setCourse(course.slice(0, -1));
    setCourse(course.length ? [...course, ...hexesBetween(editor.view.picture, course.at(-1), hex)] : [hex]);
  };
  const onEnd = () => (settled = course.length);
  const clear = () => (setCourse([]), onEnd());
  const add = async (data) => {
    if (course.length < 2) throw new Error("Mark at least two hexes on the map first.");
    const [kind, line] = [
      data.get("kind"),
      { hexes: course.map(hexOf), name: data.get("name").trim() || null },
    ];
    await editor.edit(kind === "RIVER" ? { addRivers: [line] } : { addWays: [{ ...line, kind }] });
    name.value = "";
    clear();
  };
  const name = textInput("name", "", { placeholder: "If it has one" });
  const body = [row(field("Draw a", select("kind", LINES)), field("Name", name)), status];
  const panel = [
    form(body, "Add to the map", add, button("Start over", clear)),
    hint("Press hexes along it, or drag. Draw a river from its source. To remove one, key a hex on it."),
  ];
  return { panel, onHex, onEnd, onCancel: () => setCourse(course.slice(0, settled)), onOpen: clear };
}
