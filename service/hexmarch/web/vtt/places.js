// Converts between the map's hexes and a scene's places, with the service's look-ups.

import { requestWithRetries } from "../client/http.js";

const MOST_CONVERTED = 10_000;

const lookUp = (name, { layout, anchor, grid }, items) =>
  requestWithRetries(`look-ups/${name}`, { method: "POST", json: { layout, anchor, ...grid, ...items } });

export async function placesOf({ name, placesField }, alignment, hexes) {
  const places = [];
  for (let first = 0; first < hexes.length; first += MOST_CONVERTED) {
    const some = hexes.slice(first, first + MOST_CONVERTED).map(({ col, row }) => ({ col, row }));
    places.push(...(await lookUp(`to-${name}`, alignment, { hexes: some }))[placesField]);
  }
  return places;
}

export async function hexAt({ name, placesField }, alignment, place) {
  return (await lookUp(`from-${name}`, alignment, { [placesField]: [place] })).hexes[0];
}

/** The open scene's alignment, unless it was made for another game. */
export async function alignmentFor(tabletop, game) {
  const alignment = await tabletop.alignment();
  return alignment?.game === game ? alignment : null;
}
