// How the GM starts or picks the game that a room plays.

import { request } from "../client/http.js";
import { loginAt, pathOf, remember } from "../client/logins.js";
import { welcomeScreen } from "../start/welcome.js";
import { button, field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const linkInput = (label) => field(label, textInput("link", "", { type: "url", required: true }));
const pastedAddress = (data) => new URLSearchParams(new URL(data.get("link")).hash.slice(1));

/** A browser keeps a frame's storage apart from the table page's, so games made there are not listed here. */
async function askForGmLink() {
  const body = [
    hint("The table page shows it under This game. It stays in this browser."),
    linkInput("GM link"),
  ];
  const login = await ask("Open a game by its link", body, "Open", async (data) => {
    const address = pastedAddress(data);
    if (!address.has("game") || !address.has("token")) throw new Error("That is not a GM link.");
    return loginAt(address);
  });
  if (login) dispatchEvent(new Event("hashchange"));
}

export async function chooserScreen(tabletop, problem) {
  const screen = welcomeScreen(problem);
  const ways = [await tabletop.startButton?.(), button("Paste a GM link", askForGmLink, { picture: "link" })];
  screen.querySelector("header").after(h("div.other-ways", ways));
  return screen;
}

/** The service is asked, since a token that everyone will read must be the players' whatever its link calls it. */
async function isPlayersToken({ id }, token) {
  try {
    return Boolean(token) && (await request(pathOf({ id }), { token })).role === "PLAYER";
  } catch (error) {
    if (error.status === 401) return false;
    throw error;
  }
}

async function playersToken(login, link) {
  for (const token of [login.playerToken, link?.id === login.id && link.token]) {
    if (await isPlayersToken(login, token)) return token;
  }
  const body = [hint("Everyone here will play with it. The table page has it."), linkInput("Player link")];
  return ask("The players' link is needed too", body, "Connect", async (data) => {
    const token = pastedAddress(data).get("token");
    if (!(await isPlayersToken(login, token))) throw new Error("That is not this game's player link.");
    return token;
  });
}

/** Makes a GM's game the one that the room plays. */
export async function linkGame(tabletop, login) {
  const link = await tabletop.link();
  const token = await playersToken(login, link);
  if (!token) throw new Error("The game was not connected, since the players could not have opened it.");
  remember(login, { playerToken: token });
  if (link?.id === login.id && link.token === token) return;
  const { version } = await request(pathOf(login), { token });
  await tabletop.setLink({ id: login.id, token, since: link?.id === login.id ? link.since : version });
}
