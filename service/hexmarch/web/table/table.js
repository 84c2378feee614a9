// The game screen, put together from its panels.

import { h } from "../ui/dom.js";
import { MapView } from "../map/view.js";
import { banner } from "./banner.js";
import { actionBar } from "./action-bar.js";
import { header } from "./header.js";
import { journal } from "./journal.js";
import { partyPanel } from "./party-panel.js";
import { routeCard } from "./route-card.js";

export function tableScreen(game) {
  const map = new MapView(game);
  return h(
    "div.table",
    header(game, map),
    h(
      "main",
      h("section.map-area", { "aria-label": "The map" }, map.frame, banner(game), map.tools),
      h("div.sidebar", routeCard(game, map), journal(game)),
      actionBar(game),
      partyPanel(game),
    ),
  );
}
