// The campaign book: a dialog with a page for each thing that is kept between journeys.

import { button } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { almanacPage } from "./almanac.js";
import { followersPage } from "./followers.js";
import { partiesPage, rosterPage } from "./parties.js";
import { seatsPage } from "./seats.js";
import { tablesPage } from "./tables.js";

const PAGES = [
  { name: "Parties", picture: "fame", gmOnly: true, draw: partiesPage },
  { name: "Roster", picture: "swords", gmOnly: true, draw: rosterPage },
  { name: "Seats", picture: "link", gmOnly: true, draw: seatsPage },
  { name: "Almanac", picture: "moon", draw: almanacPage },
  { name: "Followers", picture: "boot", draw: followersPage },
  { name: "Tables", picture: "dice", gmOnly: true, draw: tablesPage },
];

const pagesFor = (game) => PAGES.filter((page) => game.isGm || !page.gmOnly);

async function openBook(game, first) {
  const [tabs, content] = [h("nav.book-tabs", { "aria-label": "Pages" }), h("div.book-page")];
  let page, latest;
  // Other parties change the choices without a word to this one, so they are read afresh.
  const draw = async () => {
    const drawing = (latest = game.readChoices().then(() => page.draw(game)));
    const children = await withProgress(drawing).catch((error) => h("p.problem", error.message));
    if (drawing === latest) fill(content, children);
  };
  const turnTo = (next) => {
    page = next;
    const tab = (each) => button(each.name, () => turnTo(each), { "aria-current": each === page });
    fill(tabs, pagesFor(game).map(tab));
    fill(content);
    draw();
  };
  const open = new AbortController();
  // Planning the weather makes no new version, and so only a result.
  for (const type of ["session", "result"]) game.addEventListener(type, draw, { signal: open.signal });
  turnTo(first);
  await ask("The campaign", [tabs, content]);
  open.abort();
}

/** A button for each page. `make` is `button` or the like. */
export const bookButtons = (game, make = button) =>
  pagesFor(game).map((page) => make(page.name, () => openBook(game, page), { picture: page.picture }));
