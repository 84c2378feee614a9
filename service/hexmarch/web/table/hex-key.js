// The key to the hex that the party stands in: its note and its sites, as far as the reader may know them.

import { play } from "../actions/play.js";
import { button } from "../ui/controls.js";
import { fillIfChanged, h } from "../ui/dom.js";
import { joinWithDots, label } from "../ui/words.js";
import { placeName } from "./route-summary.js";

function siteItem(game, { id, name, hidden, cleared, note }) {
  const change = (words, action, input) =>
    button(words, () => play(game, action, { site: id, ...input }), { "aria-label": `${words}: ${name}` });
  return h(
    "li",
    h("p.note", h("strong", name), " ", h("em", joinWithDots(hidden && "hidden", cleared && "cleared"))),
    note && h("p.note", note),
    game.isGm &&
      h(
        "div.buttons",
        hidden && change("Reveal", "reveal-site"),
        change(cleared ? "Not cleared" : "Mark cleared", "clear-site", { cleared: !cleared }),
      ),
  );
}

export function hexKey(game) {
  // On a phone it would cover the journal, so there it waits to be opened.
  const element = h("details.hex-key", { open: matchMedia("(width >= 60rem)").matches });
  game.watch(["session"], () => {
    const { hex } = game.session;
    element.hidden = !hex?.note && !hex?.sites.length;
    if (element.hidden) return;
    const sites = hex.sites.map((site) => siteItem(game, site));
    fillIfChanged(
      element,
      h("summary", `The key to ${placeName(hex).heading}, ${label(hex)}`),
      h("div", { tabindex: 0 }, hex.note && h("p.note", hex.note), h("ul", sites)),
    );
  });
  return element;
}
