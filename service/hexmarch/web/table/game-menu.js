// The game menu: the GM's rarer actions, saving and deleting.

import { forget, playerLink } from "../client/logins.js";
import { button, field, hint, textInput } from "../ui/controls.js";
import { ask, closingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { play } from "../actions/dice.js";
import { addMember, setSeason, setSupplies, writeNote } from "../actions/gm.js";

function replaceLink(game) {
  const warning = hint("Any earlier player link stops working at once.");
  return ask("Make a new player link?", warning, "Make a new link", async () => {
    const { token } = await game.send("POST", "/replace-token", { role: "PLAYER" });
    game.remember({ playerToken: token });
    return true;
  }).then((replaced) => replaced && share(game));
}

export function share(game) {
  if (!game.login.playerToken) return replaceLink(game);
  const link = playerLink(game.login);
  const input = textInput("link", link, { readonly: true, onfocus: () => input.select() });
  const copied = h("span.hint", { role: "status" });
  const copy = async () => {
    input.select();
    // A browser has no clipboard API over plain HTTP.
    await navigator.clipboard?.writeText(link);
    copied.textContent = navigator.clipboard ? "Copied." : "It is selected: copy it by hand.";
  };
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return ask("Invite the players", [
    hint("Whoever has this link sees what the party knows, live, and can act for the party."),
    field("Player link", input),
    h(
      "div.buttons",
      button("Copy", copy, { class: "primary", picture: "link" }),
      h("a.button", { href: link, target: "_blank", rel: "noreferrer" }, "Open"),
      closingButton("Make a new link", () => replaceLink(game)),
      copied,
    ),
    isLocal &&
      hint(
        "This address works only on this computer. For other devices, open the page by an address that they can reach.",
      ),
  ]);
}

async function download(game, path, extension) {
  const href = URL.createObjectURL(await withProgress(game.read(path, {}, { as: "blob" })));
  h("a", {
    href,
    download: `${game.login.name ?? "Hexmarch"}, day ${game.session.day}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function deleteGame(game) {
  return ask(
    "Delete this game?",
    hint("It is removed from the server for everyone. This cannot be undone."),
    "Delete",
    async () => {
      await game.send("DELETE", "");
      for (const role of ["GM", "PLAYER"]) forget({ id: game.login.id, role });
      location.hash = "";
    },
  );
}

export function menu(game) {
  const { fog } = game.session;
  const group = (title, items) => [h("h3.section-heading", title), h("div.menu", items)];
  return ask("This game", [
    game.isGm &&
      group("Rule on it", [
        closingButton("Write a note", () => writeNote(game), { picture: "quill" }),
        closingButton("Set the supplies", () => setSupplies(game), { picture: "food" }),
        closingButton("Set the season", () => setSeason(game), { picture: "forage" }),
        closingButton("Add a member", () => addMember(game), { picture: "plus" }),
        closingButton(
          `Turn fog of war ${fog ? "off" : "on"}`,
          () => play(game, "set-options", { fog: !fog }),
          {
            picture: "fog",
          },
        ),
      ]),
    group("Keep it", [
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
