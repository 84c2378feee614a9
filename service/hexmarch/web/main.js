// The table page.

import { Game } from "./client/game.js";
import { loginAt } from "./client/logins.js";
import { showScreens } from "./screens.js";
import { setupScreen } from "./start/setup.js";
import { welcomeScreen } from "./start/welcome.js";
import { tableScreen } from "./table/table.js";

async function screenAt(address, signal) {
  if (address.has("setup")) return setupScreen();
  const login = await loginAt(address, signal);
  return login ? tableScreen(await Game.open(login, signal)) : welcomeScreen();
}

showScreens(screenAt, welcomeScreen);
