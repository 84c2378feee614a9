// The GM's strip at the top of the panel, which lines the scene up with the map.

import { button, checkbox, field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fillIfChanged, h } from "../ui/dom.js";
import { toast } from "../ui/feedback.js";
import { hexOf, label } from "../ui/words.js";
import { alignmentFor, placesOf } from "./places.js";
import { coalesced } from "./tasks.js";

function askToLineUp(tabletop, game) {
  const hex = game.chosenHex ?? label(game.session.position);
  const body = [
    hint(
      "Put the party's token on a hex of the scene that you know, and select it. ",
      "Name the same hex of the map here, or close this and point at it. The token then goes to the party.",
    ),
    field(
      "The token is on hex",
      textInput("hex", hex, { required: true, pattern: "\\s*-?\\d+\\s*,\\s*-?\\d+\\s*" }),
    ),
    checkbox("fog", "Cover what the party has not seen", true),
  ];
  return ask("Line up the scene", body, "Line up", async (data) => {
    const selection = await tabletop.selection();
    if (!selection) throw new Error("Select one token in the scene first.");
    const anchor = hexOf(data.get("hex"));
    const { layout } = await game.readMapAround(anchor);
    const pin = { game: game.login.id, layout, anchor, fog: data.has("fog") };
    // The look-up refuses a grid whose hexes are turned the other way from the map's.
    await placesOf(tabletop, { ...pin, grid: selection.grid }, [anchor]);
    await tabletop.pin(pin, selection.tokenId);
  });
}

export function sceneBar(tabletop, game) {
  const element = h("div.scene-bar", { role: "group", "aria-label": "The scene" });
  const draw = coalesced(
    async () => {
      const alignment = await alignmentFor(tabletop, game.login.id);
      const missing = alignment ? "The party's token is not in this scene." : "This scene is not lined up.";
      fillIfChanged(
        element,
        h("span", alignment?.token ? "Drag the party's token to travel." : missing),
        game.isGm && [
          tabletop.actorsButton?.(game),
          alignment?.token
            ? button("Release", () => tabletop.pin())
            : button("Line up", () => askToLineUp(tabletop, game), { class: "primary" }),
        ],
      );
    },
    (error) => toast(error.message),
  );
  tabletop.events.addEventListener("change", draw, { signal: game.signal });
  draw();
  return element;
}
