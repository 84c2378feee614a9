// What a user's two frames share through local storage: the GM's token, and where the party's token was dropped.

import { allLogins } from "../client/logins.js";

const DROP = "hexmarch.1.drop";

export const gmLoginFor = (id) => allLogins().find((login) => login.id === id && login.role === "GM");

export const leaveDrop = (game, hex) => localStorage.setItem(DROP, JSON.stringify({ game, hex }));

/** The hex at which this user dropped the token, once. */
export function takeDrop(game) {
  const drop = JSON.parse(localStorage.getItem(DROP));
  if (drop?.game !== game) return null;
  localStorage.removeItem(DROP);
  return drop.hex;
}
