// The game menu: the GM's rarer actions, saving and deleting.

import { actionButtons } from "../actions/offer.js";
import { bookButtons } from "../campaign/book.js";
import { requestWithRetries } from "../client/http.js";
import { allLogins, forget, gameName, pathOf } from "../client/logins.js";
import { forgetPicture } from "../prepare/own-picture.js";
import { askToRename } from "../start/game-list.js";
import { hint } from "../ui/controls.js";
import { ask, closingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { saveFile } from "../ui/files.js";
import { searchJournal } from "./journal-search.js";
import { showGmLink } from "./links.js";

async function download(game, path, extension) {
  const blob = await withProgress(game.read(path, {}, { as: "blob" }));
  saveFile(blob, `${gameName(game.login)}, day ${game.session.day}.${extension}`);
}

function deleteGame(game) {
  return ask(
    "Delete this game?",
    hint("It is removed from the server for everyone, with all its parties. This cannot be undone."),
    "Delete",
    async () => {
      const options = { method: "DELETE", token: game.login.token, query: { wholeCampaign: true } };
      await withProgress(requestWithRetries(pathOf(game.login), options)).catch((error) => {
        // A retry finds nothing to delete if only the reply to the first attempt was lost.
        if (error.code !== "NOT_FOUND") throw error;
      });
      const parties = allLogins().filter(({ token }) => token === game.login.token);
      for (const { id } of parties) for (const role of ["GM", "PLAYER"]) forget({ id, role });
      await forgetPicture(game.campaign.id);
      location.hash = "";
    },
  );
}

export function menu(game) {
  const { party, gm } = actionButtons(game, "MENU", closingButton);
  const group = (title, items) => items.length > 0 && [h("h3.section-heading", title), h("div.menu", items)];
  return ask("This game", [
    group("The campaign", [
      ...bookButtons(game, closingButton),
      closingButton("Search the journal", () => searchJournal(game), { picture: "search" }),
    ]),
    group("Play", party),
    group("Rule on it", gm),
    group("Keep it", [
      game.isGm && closingButton("GM link", () => showGmLink(game), { picture: "link" }),
      closingButton("Name the game", () => askToRename(game.login, (facts) => game.remember(facts)), {
        picture: "fame",
      }),
      game.isGm &&
        closingButton("Export the game", () => download(game, "/export", "json"), { picture: "hex" }),
      closingButton("Save the travel log", () => download(game, "/travel-log", "md"), { picture: "quill" }),
      closingButton("Save the map", () => download(game, "/map.svg", "svg"), { picture: "map" }),
    ]),
    group("Leave it", [
      closingButton("Start or import another", () => (location.hash = ""), { picture: "compass" }),
      game.isGm && closingButton("Delete the game", () => deleteGame(game), { picture: "close" }),
    ]),
  ]);
}
