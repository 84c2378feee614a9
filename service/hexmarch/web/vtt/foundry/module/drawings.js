// The fog and the route, which each browser draws for itself.

import { sceneInPlay } from "./scenes.js";
import { world } from "./world.js";

/** @typedef {import("../../tabletop").Tabletop} Tabletop */

const FOG_COLOUR = 0x17221f;
const ROUTE_COLOUR = 0x9f2a1d;
// Under the tokens' borders and rulers, and over the scene's picture.
const Z_INDEX = { fog: 1, route: 2 };

/** An empty drawing in place of the last of this name. @param {keyof typeof Z_INDEX} name */
function blank(name) {
  const group = canvas?.interface;
  group?.getChildByName(`hexmarch-${name}`)?.destroy();
  const drawing = Object.assign(new PIXI.Graphics(), { name: `hexmarch-${name}`, zIndex: Z_INDEX[name] });
  drawing.eventMode = "none";
  group?.addChild(drawing);
  return drawing;
}

/** @type {Tabletop["showFog"]} */
export async function showFog(seen) {
  const scene = canvas?.scene;
  if (!scene) return;
  const drawing = blank("fog");
  if (!seen || scene !== sceneInPlay()) return;
  const isSeen = new Set(seen.map((place) => "i" in place && `${place.i},${place.j}`));
  const [top, left, bottom, right] = scene.grid.getOffsetRange(scene.dimensions.sceneRect);
  drawing.beginFill(FOG_COLOUR, world().user.isGM ? 0.5 : 1);
  for (let i = top; i < bottom; i += 1) {
    for (let j = left; j < right; j += 1) {
      if (!isSeen.has(`${i},${j}`)) drawing.drawPolygon(scene.grid.getVertices({ i, j }));
    }
  }
  drawing.endFill();
}

/** @type {Tabletop["showRoute"]} */
export async function showRoute(places) {
  const grid = canvas?.scene?.grid;
  if (!grid) return;
  const drawing = blank("route").lineStyle(grid.size / 12, ROUTE_COLOUR);
  for (const [index, place] of places.entries()) {
    const { x, y } = grid.getCenterPoint(place);
    if (index) drawing.lineTo(x, y);
    else drawing.moveTo(x, y);
  }
}
