// A login is a game's id, a role and its token, with what the list of games shows. Each game and role has
// its own entry in local storage, so that a player link opened in the GM's browser leaves the GM's token alone.

import { request, withTimeout } from "./http.js";

// Browsers already hold tokens under this prefix, so it must not change.
const PREFIX = "hexmarch.1.seat.";
const PARAMETERS = { GM: "game", PLAYER: "play" };

export const LONGEST_TITLE = 80;

const keyOf = ({ id, role }) => `${PREFIX}${id}.${role}`;
const stored = (key) => JSON.parse(localStorage.getItem(key));

export const addressOf = ({ id, role }) => `#${new URLSearchParams({ [PARAMETERS[role]]: id })}`;
export const pathOf = ({ id }) => `sessions/${encodeURIComponent(id)}`;

/** Opens a login's screen afresh. The address may name it already, and then a browser would announce nothing. */
export function reopen(login) {
  history.replaceState(null, "", addressOf(login));
  dispatchEvent(new Event("hashchange"));
}

/** `title` is what the user has called the game, and `name` is its map's. */
export const gameName = ({ title, name }) => title ?? name ?? "A game";
export const forget = (login) => localStorage.removeItem(keyOf(login));

/** Merges `facts` into the stored login, and returns the result. */
export function remember({ id, role }, facts = {}) {
  const login = { ...stored(keyOf({ id, role })), id, role, ...facts };
  localStorage.setItem(keyOf(login), JSON.stringify(login));
  return login;
}

export function allLogins() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map(stored).sort((one, other) => (other.openedAt ?? 0) - (one.openedAt ?? 0));
}

/** The token is after the `#`, which a browser never sends to a server. */
export function linkTo({ id, role, title, token }) {
  const parameters = new URLSearchParams({ [PARAMETERS[role]]: id, ...(title && { name: title }), token });
  return new URL(`./#${parameters}`, location.href).href;
}

/** When a seat's characters have moved or the GM's party has ended, the refusal names the session to go on in. */
export function onwardLogin({ role, token, title }, { onwardSessionId: id, code }) {
  // The shared player token is for one party only.
  const opensIt = role === "GM" || code === "FORBIDDEN";
  return id && opensIt && remember({ id, role }, { token, ...(title && { title }), hasSeenGmLink: true });
}

export async function opensGame(login, token, signal) {
  try {
    return Boolean(await request(pathOf(login), { token, signal: withTimeout(signal) }));
  } catch (error) {
    if (error.status === 401) return false;
    throw error;
  }
}

/** The GM's token opens every party, so a new one goes into the login of each. */
export function adoptGmToken(login, token) {
  for (const each of allLogins().filter((other) => other.token === login.token))
    remember(each, { token, unconfirmedToken: null, hasSeenGmLink: false });
  return remember(login);
}

/** The login that an address names, if any. A token in it is tried, kept, and taken out of the address bar. */
export async function loginAt(address, signal) {
  const role = Object.keys(PARAMETERS).find((each) => address.has(PARAMETERS[each]));
  if (!role) return null;
  const id = address.get(PARAMETERS[role]);
  const token = address.get("token");
  if (token) {
    const session = await request(pathOf({ id }), { token, signal: withTimeout(signal) }).catch(
      (problem) => onwardLogin({ role, token }, problem) ?? Promise.reject(problem),
    );
    const title = stored(keyOf(session))?.title ?? address.get("name")?.slice(0, LONGEST_TITLE);
    const login = remember(session, { token, title, hasSeenGmLink: true });
    history.replaceState(null, "", addressOf(login));
    return login;
  }
  const login = stored(keyOf({ id, role }));
  if (!login) throw new Error("This browser has no token for that game. Ask the GM for the player link.");
  const { unconfirmedToken } = login;
  const wasReplaced = unconfirmedToken && (await opensGame(login, unconfirmedToken, signal));
  return wasReplaced ? adoptGmToken(login, unconfirmedToken) : login;
}
