// The Foundry module. Hexmarch's own frames do the work, and this page lends them the scene, the chat and the actors.

import * as actors from "./actors.js";
import * as chat from "./chat.js";
import { showFog, showRoute } from "./drawings.js";
import { announce, frameOf } from "./frames.js";
import { whyUnreachable } from "./reach.js";
import * as scenes from "./scenes.js";
import { registerSettings } from "./settings.js";
import { leader, world } from "./world.js";

const RETRY_MS = 15_000;

const address = () => world().settings.get("hexmarch", "address").trim().replace(/\/+$/, "");

/** @type {import("../../tabletop").Tabletop & import("../../tabletop").WithActors} */
const tabletop = {
  user: async () => ({ isGm: world().user.isGM, leads: leader()?.id === world().user.id }),
  link: async () => JSON.parse(world().settings.get("hexmarch", "link")),
  setLink: async (link) => void (await world().settings.set("hexmarch", "link", JSON.stringify(link))),
  alignment: async () => scenes.alignmentOf(scenes.sceneInPlay()),
  selection: scenes.selection,
  pin: scenes.pin,
  placeToken: scenes.placeToken,
  showFog,
  showRoute,
  openPanel: async () => void (panel.rendered || (await panel.render({ force: true }))),
  ...chat,
  ...actors,
};

class Panel extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "hexmarch-panel",
    window: { title: "Hexmarch", resizable: true },
    position: { width: 440, height: 780 },
  };

  /** @override */
  async _renderHTML() {
    const problem = await whyUnreachable(address());
    if (problem) return Object.assign(document.createElement("p"), { textContent: problem });
    // The panel speaks of the scene that this user is looking at.
    const alignment = async () => scenes.alignmentOf(canvas?.scene);
    const frame = frameOf(`${address()}/foundry-panel`, { ...tabletop, alignment });
    frame.style.cssText = "flex: 1; width: 100%; border: 0";
    return frame;
  }

  /** @override @param {HTMLElement} result @param {HTMLElement} content */
  _replaceHTML(result, content) {
    content.style.padding = result instanceof HTMLIFrameElement ? "0" : "";
    content.replaceChildren(result);
  }
}

/** @type {Panel} */
let panel;

async function startBackground(isFirstTry = true) {
  const problem = await whyUnreachable(address());
  if (problem) {
    if (isFirstTry) await chat.warn(problem);
    return void setTimeout(startBackground, RETRY_MS, false);
  }
  const frame = frameOf(`${address()}/foundry-background`, tabletop);
  frame.style.display = "none";
  document.body.append(frame);
}

Hooks.once("init", () => registerSettings(() => announce("change")));
Hooks.once("ready", () => {
  panel = new Panel();
  startBackground();
});
Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens) return;
  const tool = { name: "hexmarch", title: "Hexmarch", icon: "fa-solid fa-compass", button: true };
  tokens.tools.hexmarch = { ...tool, order: Object.keys(tokens.tools).length, onChange: tabletop.openPanel };
});
Hooks.on("preMoveToken", (token, movement) => {
  const place = scenes.placeDraggedTo(token, movement);
  if (place) announce("drop", place);
  return !place;
});
Hooks.on("canvasReady", () => {
  // Until the service says what has been seen, all is covered.
  showFog(scenes.alignmentOf(canvas?.scene)?.fog ? [] : null);
  announce("scene");
  announce("change");
});
for (const hook of /** @type {const} */ ([
  "updateScene",
  "createToken",
  "updateToken",
  "deleteToken",
  "userConnected",
]))
  Hooks.on(hook, () => announce("change"));
for (const hook of /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]))
  Hooks.on(hook, () => announce("actors"));
