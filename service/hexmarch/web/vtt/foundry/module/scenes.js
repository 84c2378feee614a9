// The party's token, and how a scene lies on the map.

import { world } from "./world.js";

/** @typedef {import("../../tabletop").Tabletop} Tabletop */
/** @typedef {Scene.Implementation | null | undefined} MaybeScene */

/** @param {MaybeScene} scene */
const pinOf = (scene) => scene?.getFlag("hexmarch", "pin");

/** @param {Scene.Implementation} scene @param {{ x: number, y: number }} point */
function offsetAt(scene, point) {
  const { i, j } = scene.grid.getOffset(point);
  return { i, j };
}

/** @param {Scene.Implementation} scene @param {{ x: number, y: number }} anchor */
function gridOf(scene, anchor) {
  const gridType = Object.entries(CONST.GRID_TYPES).find(([, type]) => type === scene.grid.type)?.[0];
  return gridType?.startsWith("HEX") ? { gridType, anchorOffset: offsetAt(scene, anchor) } : null;
}

/** A GM who looks at another scene still keeps the players' one up to date. */
export const sceneInPlay = () => (pinOf(canvas?.scene) ? canvas?.scene : world().scenes.active);

/** @param {MaybeScene} scene */
export function alignmentOf(scene) {
  const stored = pinOf(scene);
  if (!scene || !stored) return null;
  const { tokenId, onPicture, ...pin } = stored;
  const { sceneX, sceneY } = scene.dimensions;
  const grid = gridOf(scene, { x: sceneX + onPicture.x, y: sceneY + onPicture.y });
  const token = scene.tokens.get(tokenId);
  return grid && { ...pin, grid, token: token ? offsetAt(scene, token.getCenterPoint()) : null };
}

/** @type {Tabletop["selection"]} */
export async function selection() {
  const [selected, ...others] = canvas?.tokens?.controlled ?? [];
  if (!canvas?.scene || !selected || others.length) return null;
  const grid = gridOf(canvas.scene, selected.document.getCenterPoint());
  if (!grid) throw new Error("Give this scene a hex grid first.");
  return { tokenId: selected.id, grid };
}

/** @type {Tabletop["pin"]} */
export async function pin(chosen, tokenId) {
  const scene = canvas?.scene;
  const token = tokenId && scene?.tokens.get(tokenId);
  if (!scene || !chosen || !token) return void (await scene?.unsetFlag("hexmarch", "pin"));
  // The anchor is measured on the picture, since a change of padding moves every offset.
  const { x, y } = scene.grid.getCenterPoint(token.getCenterPoint());
  const onPicture = { x: x - scene.dimensions.sceneX, y: y - scene.dimensions.sceneY };
  await scene.setFlag("hexmarch", "pin", { ...chosen, tokenId, onPicture });
}

/** @type {Tabletop["placeToken"]} */
export async function placeToken(place) {
  const scene = sceneInPlay();
  const token = scene?.tokens.get(pinOf(scene)?.tokenId ?? "");
  if (!scene || !token?.isOwner || !("i" in place)) return;
  const [from, to] = [token.getCenterPoint(), scene.grid.getCenterPoint(place)];
  const { i, j } = offsetAt(scene, from);
  if (i === place.i && j === place.j) return;
  const corner = { x: Math.round(token.x + to.x - from.x), y: Math.round(token.y + to.y - from.y) };
  // The rules have already said where the party is, so no wall may stop its token short.
  await token.move(
    { ...corner, action: "displace" },
    { constrainOptions: { ignoreWalls: true, ignoreCost: true } },
  );
}

/**
 * Where a user is moving the party's token, or null for any other movement.
 * @param {TokenDocument.Implementation} token @param {TokenDocument.PreMovementOptions} movement
 */
export function placeDraggedTo(token, { method, destination, pending }) {
  const [scene, link] = [token.parent, JSON.parse(world().settings.get("hexmarch", "link"))];
  const stored = pinOf(scene);
  if (!scene || stored?.tokenId !== token.id || stored.game !== link?.id) return null;
  if (method !== "dragging" && method !== "keyboard") return null;
  const { x, y } = pending.waypoints.at(-1) ?? destination;
  return offsetAt(scene, token.getCenterPoint({ x, y }));
}
