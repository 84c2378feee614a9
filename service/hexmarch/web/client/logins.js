// A login is a game's id, a role and its token, with what the list of games shows. Each game and role has
// its own entry in local storage, so that a player link opened in the GM's browser leaves the GM's token alone.

import { request } from "./http.js";

// Browsers already hold tokens under this prefix, so it must not change.
const PREFIX = "hexmarch.1.seat.";
const PARAMETERS = { GM: "game", PLAYER: "play" };

const keyOf = ({ id, role }) => `${PREFIX}${id}.${role}`;
const stored = (key) => JSON.parse(localStorage.getItem(key));

export const addressOf = ({ id, role }) => `#${new URLSearchParams({ [PARAMETERS[role]]: id })}`;
export const pathOf = ({ id }) => `sessions/${encodeURIComponent(id)}`;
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
export function playerLink({ id, playerToken }) {
  return new URL(`#${new URLSearchParams({ play: id, token: playerToken })}`, location.href).href;
}

/** The login that an address names, if any. A token in it is tried, kept, and taken out of the address bar. */
export async function loginAt(address) {
  const role = Object.keys(PARAMETERS).find((each) => address.has(PARAMETERS[each]));
  if (!role) return null;
  const id = address.get(PARAMETERS[role]);
  const token = address.get("token");
  if (token) {
    const login = remember(await request(pathOf({ id }), { token }), { token });
    history.replaceState(null, "", addressOf(login));
    return login;
  }
  const login = stored(keyOf({ id, role }));
  if (!login) throw new Error("This browser has no token for that game. Ask the GM for the player link.");
  return login;
}
