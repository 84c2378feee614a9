// The game screen, put together from its panels.

import { resumePending } from "../actions/play.js";
import { h } from "../ui/dom.js";
import { MapView } from "../map/view.js";
import { banner } from "./banner.js";
import { actionBar } from "./action-bar.js";
import { header } from "./header.js";
import { hexKey } from "./hex-key.js";
import { journal } from "./journal.js";
import { gmLinkReminder } from "./links.js";
import { partyPanel } from "./party-panel.js";
import { routeCard } from "./route-card.js";

export function tableScreen(game, map = new MapView(game)) {
  map.addEventListener("choose", () => (game.chosenHex = map.chosen));
  resumePending(game);
  return h(
    "div.table",
    header(game, map),
    h(
      "main",
      // This is the order of the Tab key. The journal is last, since every ruling in it is a stop.
      h(
        "section.map-area",
        { "aria-label": "The map" },
        map.tools,
        gmLinkReminder(game),
        banner(game),
        map.frame,
      ),
      actionBar(game),
      partyPanel(game),
      h("div.sidebar", routeCard(game, map), hexKey(game), journal(game)),
    ),
  );
}
