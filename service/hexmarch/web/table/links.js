// The links that open a game: the players' and the GM's.

import { randomKey, requestWithRetries } from "../client/http.js";
import { adoptGmToken, gameName, linkTo, opensGame, pathOf, reopen } from "../client/logins.js";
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

export function gmLinkFields(login, ...otherButtons) {
  const link = linkTo(login);
  const save = () => saveFile(new Blob([`${link}\n`]), `${gameName(login)}, GM link.txt`);
  return linkFields("GM link", link, button("Save as a file", save), otherButtons);
}

export async function showGmLink(game) {
  await ask("Your way back in", [
    hint(
      "This link opens the game as its GM in any browser, even after this one is cleared. ",
      "Keep it somewhere safe, and away from the players.",
    ),
    gmLinkFields(
      game.login,
      closingButton("Make a new link", () => askToReplaceGmLink(game)),
    ),
  ]);
  game.remember({ hasSeenGmLink: true });
}

/** The new token is stored before it is sent, so that it is found again if the reply is lost or the page closed. */
async function replaceGmToken(game) {
  const token = game.login.unconfirmedToken ?? newToken("gm");
  game.remember({ unconfirmedToken: token });
  const { login } = game;
  await sendOwnToken(game, "replace-token", { role: "GM", token }).catch(async (error) => {
    // A repeat comes with the token that the first attempt has just ended.
    if (error.status !== 401 || !(await opensGame(login, token))) throw error;
  });
  return adoptGmToken(login, token);
}

async function askToReplaceGmLink(game) {
  const warning = hint(
    "The old one stops working at once, in every browser. Players' links are not changed.",
  );
  const login = await ask("Make a new GM link?", warning, "Make a new link", () => replaceGmToken(game));
  if (login) reopen(login);
}

/** A button over the map, which stays until the GM has been shown their link. */
export function gmLinkReminder(game) {
  const element = button("Keep the GM link", () => showGmLink(game), { class: "reminder", picture: "link" });
  game.watch(["login"], () => (element.hidden = !game.isGm || Boolean(game.login.hasSeenGmLink)));
  return element;
}

/** `role` is "gm" or "player". */
export const newToken = (role) => `hx_${role}_${randomKey(32)}`;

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
  const token = game.login.unconfirmedPlayerToken ?? newToken("player");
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
  if (unconfirmed && (await withProgress(opensGame(game.login, unconfirmed, game.signal)))) {
    game.remember({ playerToken: unconfirmed, unconfirmedPlayerToken: null });
    return invitePlayers(game, unconfirmed);
  }
  if (!playerToken) return askToReplaceLink(game, "This browser does not have the player link. ");
  if (await withProgress(opensGame(game.login, playerToken, game.signal)))
    return invitePlayers(game, playerToken);
  return askToReplaceLink(game, "The player link has been replaced from another browser. ");
}
