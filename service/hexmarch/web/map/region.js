// A browser is slow to draw many thousands of hexes, so the page asks only for those around one hex.

import { hexOf } from "../ui/words.js";

const RADIUS = 32;
const DRIFT = 10;
// The API's coordinates stop here.
const FARTHEST = 99_999;

const within = (value) => Math.min(Math.max(value, -FARTHEST), FARTHEST);

export const WHOLE_MAP = { minCol: -FARTHEST, maxCol: FARTHEST };

export function regionAround(hex) {
  const { col, row } = hexOf(hex);
  return {
    minCol: within(col - RADIUS),
    maxCol: within(col + RADIUS),
    minRow: within(row - RADIUS),
    maxRow: within(row + RADIUS),
  };
}

/** Whether `hex` has drifted from a picture's middle towards a side at which the region may have cut the map. */
export function needsMore(picture, middle, hex) {
  const [from, to] = [hexOf(middle), hexOf(hex)];
  return ["col", "row"].some((axis) => {
    const drift = to[axis] - from[axis];
    if (Math.abs(drift) < DRIFT) return false;
    const side = from[axis] + Math.sign(drift) * RADIUS;
    return Math.abs(drift) >= RADIUS || [...picture.hexes.keys()].some((each) => hexOf(each)[axis] === side);
  });
}
