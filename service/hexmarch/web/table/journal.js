// The journal, oldest first. It stays at its end unless the reader has scrolled back.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { rulingItem } from "./ruling.js";

export function journal(game) {
  const list = h("div.entries", { tabindex: -1 });
  const announcement = h("p.visually-hidden", { "aria-live": "polite" });
  // Items are kept, so that a ruling which is open stays open.
  const items = new Map();
  let atEnd = true;
  let newest = game.session.version;
  const toEnd = () => atEnd && list.scrollTo(0, list.scrollHeight);

  const itemOf = (entry, ruling, index) => {
    const key = `${entry.version}.${index}`;
    if (!items.has(key)) items.set(key, rulingItem(game, ruling));
    return items.get(key);
  };

  const draw = () => {
    const entries = [...game.entries.values()].sort((one, other) => one.version - other.version);
    let day;
    const lines = entries
      .filter((entry) => !entry.undone)
      .flatMap((entry) =>
        entry.rulings.map((ruling, index) => [
          ruling.day !== day && h("h3.section-heading", `Day ${(day = ruling.day)}`),
          itemOf(entry, ruling, index),
        ]),
      );
    const fromEnd = list.scrollHeight - list.scrollTop;
    const [top, last] = [list.scrollTop, entries.at(-1)];
    fill(list, game.earliest > 1 && button("Earlier", () => withProgress(game.readEarlier())), lines);
    list.scrollTop = last.version > newest ? top : list.scrollHeight - fromEnd;
    if (last.version > newest) announcement.textContent = last.rulings.map((ruling) => ruling.text).join(" ");
    newest = last.version;
    toEnd();
  };

  let height = 0;
  list.addEventListener("scroll", () => {
    // Resizing also fires a scroll event, which must not count as the reader scrolling back.
    if (list.clientHeight === height) atEnd = list.scrollHeight - list.scrollTop - height < 40;
  });
  new ResizeObserver(() => {
    height = list.clientHeight;
    toEnd();
  }).observe(list);
  game.addEventListener("result", () => {
    atEnd = true;
    toEnd();
  });
  game.watch(["journal"], draw);
  return h("section.journal", { "aria-label": "Journal" }, h("h2", "Journal"), list, announcement);
}
