// The items that the extension draws in a scene.

import { buildPath, Command } from "../../vendor/owlbear-sdk.js";

// Where a scene has no picture to measure, the fog reaches this many hexes beyond those seen.
const FOG_MARGIN = 30;

const line = (corners) => corners.map(({ x, y }, index) => [index ? Command.LINE : Command.MOVE, x, y]);
const outline = (corners) => [...line(corners), [Command.CLOSE]];
const fixedPath = (id, name) => buildPath().id(id).name(name).locked(true).disableHit(true);

function hexagon({ x, y }, { gridType, dpi }) {
  const [radius, turn] = [dpi / Math.sqrt(3), gridType === "HEX_VERTICAL" ? 0.5 : 0];
  return Array.from({ length: 6 }, (_, corner) => {
    const angle = ((corner + turn) * Math.PI) / 3;
    return { x: Math.round(x + radius * Math.cos(angle)), y: Math.round(y + radius * Math.sin(angle)) };
  });
}

/** One sheet over the scene's pictures, whose `bounds` may be false, with a hole at each hex seen. */
export function fogItem(id, seen, grid, bounds) {
  const margin = grid.dpi * (bounds ? 1 : FOG_MARGIN);
  const covered = [...seen, ...(bounds ? [bounds.min, bounds.max] : [{ x: 0, y: 0 }])];
  const extreme = (axis, pick) => covered.reduce((most, at) => pick(most, at[axis]), covered[0][axis]);
  const [left, top] = ["x", "y"].map((axis) => extreme(axis, Math.min) - margin);
  const [right, bottom] = ["x", "y"].map((axis) => extreme(axis, Math.max) + margin);
  const sheet = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  const commands = [sheet, ...seen.map((centre) => hexagon(centre, grid))].flatMap(outline);
  return fixedPath(id, "Unexplored").layer("FOG").commands(commands).fillRule("evenodd").build();
}

export function routeItem(id, places, { dpi }) {
  const path = fixedPath(id, "Route").layer("RULER").commands(line(places));
  return path
    .fillOpacity(0)
    .strokeColor("#9f2a1d")
    .strokeWidth(dpi / 12)
    .build();
}
