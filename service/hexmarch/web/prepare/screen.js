// The GM's screen for preparing a game's map.

import { resumePending } from "../actions/play.js";
import { addressOf } from "../client/logins.js";
import { MapView } from "../map/view.js";
import { banner } from "../table/banner.js";
import { header } from "../table/header.js";
import { gmLinkReminder } from "../table/links.js";
import { button, hint } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { icon } from "../ui/icons.js";
import { hexOf } from "../ui/words.js";
import { lineTool, terrainTool, territoryTool } from "./brushes.js";
import { Editor } from "./editor.js";
import { askForHex } from "./key-forms.js";
import { importKey } from "./key-import.js";
import { followStrokes } from "./strokes.js";
import { tracing } from "./tracing.js";

function keyTool(editor) {
  const { game } = editor;
  let isOpen = false;
  const onPick = async (hex) => {
    if (isOpen) return;
    isOpen = true;
    try {
      const { version } = game.session;
      await askForHex(game, await withProgress(game.readMapAround(hexOf(hex))), version);
    } finally {
      isOpen = false;
    }
  };
  const panel = [
    hint("Press a hex to name it, and to write down its settlement, its sites and your notes."),
    button("Import a hex key", () => importKey(game), { picture: "quill" }),
  ];
  return { panel, onPick };
}

const partyTool = ({ game }) => ({
  panel: hint("Press the hex where the party stands. It sees what lies around it."),
  onPick: (hex) => game.act("set-position", { position: hexOf(hex) }),
});

export function prepareScreen(game) {
  const view = new MapView(game);
  const editor = new Editor(game, view);
  const tools = [
    ["Terrain", "forage", terrainTool(editor)],
    ["Roads and rivers", "boot", lineTool(editor)],
    ["Key a hex", "quill", keyTool(editor)],
    ["Territories", "swords", territoryTool(editor)],
    ["The party", "pin", partyTool(editor)],
    ["Your picture", "map", { panel: tracing(game, view) }],
  ];
  const [bar, panel] = [h("div.tool-bar", { role: "group", "aria-label": "Tools" }), h("div.tool-panel")];
  let tool;
  const takeUp = (next) => {
    tool = next;
    editor.showDraft();
    const toolButton = ([words, picture, each]) =>
      button(words, () => takeUp(each), { picture, "aria-pressed": each === tool });
    fill(bar, tools.map(toolButton));
    fill(panel, tool.panel);
    return tool.onOpen?.();
  };
  takeUp(tools[0][2]);
  game.addEventListener("session", () => tool.onChange?.());

  const area = h(
    "section.map-area",
    { "aria-label": "The map" },
    view.tools,
    gmLinkReminder(game),
    banner(game),
    view.frame,
  );
  followStrokes(area, view, {
    wanted: () => tool.onHex,
    onHex: (hex) => tool.onHex(hex),
    onEnd: () => tool.onEnd(),
    onCancel: () => tool.onCancel(),
  });
  // The arrow keys choose a hex too, but only a press or Enter uses the tool on it.
  const { onTap } = view.camera;
  view.camera.onTap = (point) => (onTap(point), view.chosen && tool.onPick?.(view.chosen));
  view.frame.ariaLabel = "Map. Arrow keys pick a hex, Enter uses the tool on it, and plus and minus zoom.";
  view.addEventListener("confirm", () => {
    const hex = view.chosen ?? view.party;
    return tool.onHex ? (tool.onHex(hex), tool.onEnd()) : tool.onPick?.(hex);
  });

  resumePending(game);
  const done = h("a.button", { href: addressOf(game.login) }, icon("dice"), "Go to the table");
  const bench = h("section.workbench", { "aria-label": "Prepare the map" }, bar, panel, done);
  return h("div.table.preparing", header(game, view), h("main", area, bench));
}
