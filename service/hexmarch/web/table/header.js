// The bar above the table.

import { gameName } from "../client/logins.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { themeButton } from "../ui/theme.js";
import { joinWithDots } from "../ui/words.js";
import { menu } from "./game-menu.js";
import { showPlayerLink } from "./links.js";

const CONNECTIONS = { connecting: "Connecting", live: "Live", lost: "Reconnecting", ended: "Disconnected" };
const UNNAMED_FIRST_PARTY = "Party 1";

/** Whose view this is, and of which party if it has been named or there are several. */
function subtitle(game) {
  const element = h("p");
  game.watch(["session", "campaign"], () => {
    const [{ id, seat }, { parties }] = [game.session, game.campaign];
    const view = game.isGm ? "GM's view" : seat ? `${seat.name}'s seat` : "Players' view";
    const name = parties.find((party) => party.id === id)?.name;
    const isTelling = parties.length > 1 || name !== UNNAMED_FIRST_PARTY;
    element.textContent = joinWithDots(isTelling && name, game.rulebook.name, view);
  });
  return element;
}

export function header(game, map) {
  const title = h("h1");
  map.addEventListener("picture", () => game.remember({ name: map.picture.name }));
  game.watch(["login"], () => {
    title.textContent = gameName(game.login);
    document.title = joinWithDots(title.textContent, game.isGm ? "GM" : "Players", "Hexmarch");
  });

  const connection = h("span.connection", { role: "status", "aria-label": "Connection" });
  game.watch(["connection"], () => {
    connection.dataset.state = game.connection;
    fill(connection, h("span", CONNECTIONS[game.connection]));
  });

  const history = h("div.history");
  game.watch(["session"], () =>
    fill(
      history,
      iconButton("undo", "Undo", () => game.act("undo"), { disabled: !game.session.undoable }),
      iconButton("redo", "Redo", () => game.act("redo"), { disabled: !game.session.redoable }),
    ),
  );

  return h(
    "header.top-bar",
    h(
      "a.home",
      { href: "#", title: "All games" },
      h("img", { src: "web/icon.svg", alt: "Hexmarch: all games" }),
    ),
    h("div.titles", title, subtitle(game)),
    connection,
    game.isGm && [
      history,
      button("Player link", () => showPlayerLink(game), { picture: "link", class: "invite" }),
    ],
    themeButton(),
    iconButton("menu", "This game", () => menu(game)),
  );
}
