// The table page.

import { Game } from "./client/game.js";
import { loginAt } from "./client/logins.js";
import { showScreens } from "./screens.js";
import { prepareScreen } from "./prepare/screen.js";
import { setupScreen } from "./start/setup.js";
import { welcomeScreen } from "./start/welcome.js";
import { tableScreen } from "./table/table.js";

async function screenAt(address, signal) {
  if (address.has("setup")) return setupScreen();
  const login = await loginAt(address, signal);
  if (!login) return welcomeScreen();
  const game = await Game.open(login, signal);
  return game.isGm && address.has("prepare") ? prepareScreen(game) : tableScreen(game);
}

showScreens(screenAt, welcomeScreen);
