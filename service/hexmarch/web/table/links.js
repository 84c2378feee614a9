// The links that open a game: the players' and the GM's.

import { request, requestWithRetries } from "../client/http.js";
import { gameName, linkTo, pathOf } from "../client/logins.js";
import { button, field, hint, textInput } from "../ui/controls.js";
import { ask, closingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { withProgress } from "../ui/feedback.js";

export function linkFields(label, link, ...otherButtons) {
  const input = textInput("link", link, { readonly: true, onfocus: () => input.select() });
  const copied = h("span.hint", { role: "status" });
  const copy = async () => {
    input.select();
    // A browser has no clipboard API over plain HTTP.
    await navigator.clipboard?.writeText(link);
    copied.textContent = navigator.clipboard ? "Copied." : "It is selected: copy it by hand.";
  };
  return [
    field(label, input),
    h("div.buttons", button("Copy", copy, { class: "primary", picture: "link" }), otherButtons, copied),
  ];
}

export function gmLinkFields(login) {
  const link = linkTo(login);
  const save = () => saveFile(new Blob([`${link}\n`]), `${gameName(login)}, GM link.txt`);
  return linkFields("GM link", link, button("Save as a file", save));
}

export async function showGmLink(game) {
  await ask("Your way back in", [
    hint(
      "This link opens the game as its GM in any browser, even after this one is cleared. ",
      "Keep it somewhere safe, and away from the players.",
    ),
    gmLinkFields(game.login),
  ]);
  game.remember({ hasSeenGmLink: true });
}

/** A button over the map, which stays until the GM has been shown their link. */
export function gmLinkReminder(game) {
  const element = button("Keep the GM link", () => showGmLink(game), { class: "reminder", picture: "link" });
  game.watch(["login"], () => (element.hidden = !game.isGm || Boolean(game.login.hasSeenGmLink)));
  return element;
}

export function newPlayerToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return `hx_player_${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Such a call takes no idempotency key. A repeat is refused, as its token is in use, and that means success. */
export async function sendOwnToken(game, path, json) {
  const options = { method: "POST", token: game.login.token, json };
  try {
    await withProgress(requestWithRetries(`${pathOf(game.login)}/${path}`, options));
  } catch (error) {
    const isAlreadyInUse = error.code === "INVALID_CHOICE" && error.field === "token";
    if (!isAlreadyInUse) throw error;
  }
}

/** The token is made here and stored first, so a lost reply loses nothing. */
async function replacePlayerToken(game) {
  const token = game.login.unconfirmedPlayerToken ?? newPlayerToken();
  game.remember({ unconfirmedPlayerToken: token });
  await sendOwnToken(game, "replace-token", { role: "PLAYER", token });
  game.remember({ playerToken: token, unconfirmedPlayerToken: null });
  await game.refresh();
  return token;
}

async function askToReplaceLink(game, reason) {
  const warning = hint(reason, "Any earlier player link stops working at once.");
  const token = await ask("Make a new player link?", warning, "Make a new link", () =>
    replacePlayerToken(game),
  );
  if (token) await invitePlayers(game, token);
}

async function opensGame(game, token) {
  try {
    return Boolean(await request(pathOf(game.login), { token, signal: game.signal }));
  } catch (error) {
    if (error.status === 401) return false;
    throw error;
  }
}

function invitePlayers(game, token) {
  const link = linkTo({ ...game.login, role: "PLAYER", token });
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return ask("Invite the players", [
    hint("Whoever has this link sees what the party knows, live, and can act for the party."),
    linkFields(
      "Player link",
      link,
      h("a.button", { href: link, target: "_blank", rel: "noreferrer" }, "Open"),
      closingButton("Make a new link", () => askToReplaceLink(game)),
    ),
    isLocal &&
      hint(
        "This address works only on this computer. For other devices, open the page by an address that they can reach.",
      ),
  ]);
}

/** Offers a link only after trying it, since the players' token can be replaced from elsewhere. */
export async function showPlayerLink(game) {
  // Another tab may have stored a newer token.
  game.remember({});
  const { playerToken, unconfirmedPlayerToken: unconfirmed } = game.login;
  if (unconfirmed && (await withProgress(opensGame(game, unconfirmed)))) {
    game.remember({ playerToken: unconfirmed, unconfirmedPlayerToken: null });
    return invitePlayers(game, unconfirmed);
  }
  if (!playerToken) return askToReplaceLink(game, "This browser does not have the player link. ");
  if (await withProgress(opensGame(game, playerToken))) return invitePlayers(game, playerToken);
  return askToReplaceLink(game, "The player link has been replaced from another browser. ");
}
