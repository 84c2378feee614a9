// Shows the screen that the address names.

import { Game } from "./client/game.js";
import { loginAt } from "./client/logins.js";
import { toast, withProgress } from "./ui/feedback.js";
import { applyTheme } from "./ui/theme.js";
import { setupScreen } from "./start/setup.js";
import { welcomeScreen } from "./start/welcome.js";
import { tableScreen } from "./table/table.js";

let currentScreen;

async function screenAt(address, signal) {
  if (address.has("setup")) return setupScreen();
  const login = await loginAt(address);
  return login ? tableScreen(await Game.open(login, signal)) : welcomeScreen();
}

async function show() {
  currentScreen?.abort();
  const { signal } = (currentScreen = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Hexmarch";
  const address = new URLSearchParams(location.hash.slice(1));
  const screen = await withProgress(screenAt(address, signal)).catch((error) => welcomeScreen(error.message));
  if (!signal.aborted) document.getElementById("screen").replaceChildren(screen);
}

addEventListener("hashchange", show);
// An error that no form has shown becomes a toast.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Problem" || event.reason?.name === "AbortError") event.preventDefault();
  if (event.reason?.name !== "AbortError") toast(event.reason?.message ?? "Something went wrong.");
});
applyTheme();
show();
