// The frame that a user sees: the table page's own screens, for the game that the room plays.

import { Game } from "../client/game.js";
import { addressOf, loginAt, remember } from "../client/logins.js";
import { MapView } from "../map/view.js";
import { showScreens } from "../screens.js";
import { setupScreen } from "../start/setup.js";
import { tableScreen } from "../table/table.js";
import { hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { chooserScreen, linkGame } from "./connect.js";
import { alignmentFor, placesOf } from "./places.js";
import { sceneBar } from "./scene-bar.js";
import { gmLoginFor, takeDrop } from "./shared.js";

/** The panel's map, which also takes the hex that the token was dropped on, and draws its route in the scene. */
function sceneMap(tabletop, game) {
  const { signal, login } = game;
  const map = new MapView(game);
  const showOnMap = map.showRoute.bind(map);
  let latest;
  const showInScene = async (hexes) => {
    latest = hexes;
    const alignment = hexes.length > 0 && (await alignmentFor(tabletop, login.id));
    const places = alignment ? await placesOf(tabletop, alignment, [game.session.position, ...hexes]) : [];
    if (latest === hexes) await tabletop.showRoute(places);
  };
  map.showRoute = (route) => (showOnMap(route), showInScene(route?.hexes ?? []));
  map.addEventListener("choose", () => showInScene([]));
  const chooseDrop = () => {
    const hex = map.picture && takeDrop(login.id);
    if (hex) map.choose(hex);
  };
  map.addEventListener("picture", chooseDrop);
  addEventListener("storage", chooseDrop, { signal });
  return map;
}

async function gameScreen(tabletop, login, signal) {
  const game = await Game.open(login, signal);
  return h("div.tabletop-panel", sceneBar(tabletop, game), tableScreen(game, sceneMap(tabletop, game)));
}

const waitingScreen = (problem) =>
  h("main.start-screen", h("h1", "Hexmarch"), hint(problem ?? "The GM has not connected a game yet."));

export async function start(tabletop) {
  const { isGm } = await tabletop.user();
  let link = await tabletop.link();
  /** A GM whose browser lacks the game's token is asked for it. */
  const addressOfLink = () =>
    isGm && link && gmLoginFor(link.id) ? addressOf({ id: link.id, role: "GM" }) : "#";

  async function screenAt(address, signal) {
    if (!isGm) {
      if (!link) return waitingScreen();
      return gameScreen(tabletop, remember({ id: link.id, role: "PLAYER" }, { token: link.token }), signal);
    }
    if (address.has("setup")) return setupScreen();
    const login = await loginAt(address, signal);
    if (login?.role !== "GM") {
      const isLocked = link && !gmLoginFor(link.id);
      return chooserScreen(tabletop, isLocked && "A game is connected here. Paste its GM link to run it.");
    }
    await linkGame(tabletop, login);
    return gameScreen(tabletop, gmLoginFor(login.id), signal);
  }

  tabletop.events.addEventListener("change", async () => {
    const [before, now] = [link, await tabletop.link()];
    link = now;
    if (JSON.stringify(before) === JSON.stringify(now)) return;
    if (isGm && location.hash === addressOfLink()) return;
    history.replaceState(null, "", addressOfLink());
    dispatchEvent(new Event("hashchange"));
  });
  history.replaceState(null, "", addressOfLink());
  showScreens(screenAt, (problem) => (isGm ? chooserScreen(tabletop, problem) : waitingScreen(problem)));
}
