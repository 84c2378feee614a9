// Asks the service about a hex: what is there, the way to it, and the odds.

import { pause } from "../client/http.js";
import { hexOf, label } from "../ui/words.js";
import { distance } from "../map/picture.js";

// A forecast is costly, so it is asked for only once a hex has stayed chosen this long.
const DEBOUNCE_MS = 350;

export async function readPlace(game, hex, signal) {
  const map = await game.readMapAround(hexOf(hex), { signal });
  const [place] = map.hexes;
  return place && { ...place, territory: map.territories.find(({ key }) => key === place.territory) };
}

/**
 * The service plans only over known hexes. A way into the fog is a route to the nearest
 * known hex beside the goal, and then one blind step.
 */
export async function findRoute(game, map, options, signal) {
  const { chosen, party, picture } = map;
  const routeTo = (to) => game.read("/route", { ...options, to }, { signal });
  const { isKnown } = picture;
  const beside = picture.neighbours(chosen);
  if (isKnown(chosen) && isKnown(party)) return routeTo(chosen);
  if (beside.includes(party)) return { hexes: [hexOf(chosen)], blind: true };
  const fromParty = (hex) =>
    distance(picture.hexes.get(hex), picture.hexes.get(party) ?? picture.hexes.get(hex));
  for (const edge of beside.filter(isKnown).sort((one, other) => fromParty(one) - fromParty(other))) {
    try {
      return { hexes: [...(await routeTo(edge)).hexes, hexOf(chosen)], blind: true };
    } catch (error) {
      if (error.code !== "NO_ROUTE") throw error;
    }
  }
  return routeTo(chosen);
}

export async function forecastRoute(game, route, options, signal) {
  await pause(DEBOUNCE_MS);
  return game.read("/forecast", { ...options, to: label(route.hexes.at(-1)) }, { signal });
}
