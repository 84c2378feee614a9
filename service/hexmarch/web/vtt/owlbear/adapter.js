// Owlbear Rodeo, as `tabletop.d.ts` describes a tabletop.

import OBR from "../../vendor/owlbear-sdk.js";
import { fogItem, routeItem } from "./drawings.js";

const LINK = "hexmarch/link";
const PIN = "hexmarch/pin";
/** On the token: where the add-on last put it. Anywhere else, a user has. */
const PLACED = "hexmarch/placed";
const FOG = "hexmarch-fog";
const ROUTE = "hexmarch-route";

const events = new EventTarget();
const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const isAt = (one, other) => Boolean(other) && Math.hypot(one.x - other.x, one.y - other.y) < 0.5;

const storedPin = async () => ((await OBR.scene.isReady()) && (await OBR.scene.getMetadata())[PIN]) || null;
const itemOf = async (id) => (await OBR.scene.items.getItems([id]))[0];
const sceneGrid = async () => ({
  gridType: await OBR.scene.grid.getType(),
  dpi: await OBR.scene.grid.getDpi(),
});

async function user() {
  const me = { role: await OBR.player.getRole(), connectionId: await OBR.player.getConnectionId() };
  const rank = ({ role, connectionId }) => `${role === "GM" ? 0 : 1}${connectionId}`;
  const others = await OBR.party.getPlayers();
  return { isGm: me.role === "GM", leads: others.every((other) => rank(me) <= rank(other)) };
}

async function alignment() {
  const stored = await storedPin();
  if (!stored) return null;
  const { tokenId, anchorPosition, ...pin } = stored;
  const token = (await itemOf(tokenId))?.position ?? null;
  return { ...pin, grid: { ...(await sceneGrid()), anchorPosition }, token };
}

const centreUnder = ({ position }) => OBR.scene.grid.snapPosition(position, 1, false, true);

async function selection() {
  const ids = (await OBR.scene.isReady()) && (await OBR.player.getSelection());
  if (ids?.length !== 1) return null;
  const grid = await sceneGrid();
  if (!grid.gridType.startsWith("HEX")) throw new Error("Give this scene a hex grid first.");
  return { tokenId: ids[0], grid: { ...grid, anchorPosition: await centreUnder(await itemOf(ids[0])) } };
}

const put = (item, position) =>
  OBR.scene.items.updateItems([item], ([draft]) => {
    draft.position = position;
    draft.metadata[PLACED] = position;
  });

async function pin(chosen, tokenId) {
  if (!chosen) return OBR.scene.setMetadata({ [PIN]: null });
  const token = await itemOf(tokenId);
  const anchorPosition = await centreUnder(token);
  await put(token, anchorPosition);
  await OBR.scene.setMetadata({ [PIN]: { ...chosen, tokenId, anchorPosition } });
}

async function placeToken(position) {
  const token = await itemOf((await storedPin())?.tokenId);
  if (token && !(isAt(position, token.position) && isAt(position, token.metadata[PLACED])))
    await put(token, position);
}

async function showFog(seen) {
  const { isGm, leads } = await user();
  if (!isGm || !leads || !(await OBR.scene.isReady())) return;
  const drawn = await itemOf(FOG);
  if (!seen) return drawn && OBR.scene.items.deleteItems([FOG]);
  const maps = (await OBR.scene.items.getItems(({ layer }) => layer === "MAP")).map(({ id }) => id);
  const bounds = maps.length > 0 && (await OBR.scene.items.getItemBounds(maps));
  const fog = fogItem(FOG, seen, await sceneGrid(), bounds);
  // Changing it in place never leaves the map uncovered for a moment.
  if (drawn) await OBR.scene.items.updateItems([drawn], ([draft]) => void (draft.commands = fog.commands));
  else await OBR.scene.items.addItems([fog]);
}

async function showRoute(places) {
  if (!(await OBR.scene.isReady())) return;
  await OBR.scene.local.deleteItems([ROUTE]);
  if (places.length) await OBR.scene.local.addItems([routeItem(ROUTE, places, await sceneGrid())]);
}

/** Owlbear Rodeo has no chat. Each user's own frame tells them, so nothing passes through the room. */
async function post({ texts, secret }) {
  if (texts.length) await OBR.notification.show(`${secret ? "GM only: " : ""}${texts.join(" ")}`, "DEFAULT");
}

function watchToken() {
  let last;
  OBR.scene.items.onChange(async (items) => {
    const tokenId = (await storedPin())?.tokenId;
    const token = items.find(({ id }) => id === tokenId);
    const state = JSON.stringify([tokenId, token?.position]);
    if (state === last) return;
    last = state;
    const isMine = token?.lastModifiedUserId === OBR.player.id;
    if (isMine && !isAt(token.position, token.metadata[PLACED])) announce("drop", token.position);
    announce("change");
  });
}

export async function connect() {
  await new Promise((resolve) => OBR.onReady(resolve));
  const changed = () => announce("change");
  OBR.room.onMetadataChange(changed);
  OBR.party.onChange(changed);
  OBR.player.onChange(changed);
  OBR.scene.onMetadataChange(changed);
  OBR.scene.grid.onChange(changed);
  OBR.scene.onReadyChange(() => (announce("scene"), changed()));
  watchToken();
  return {
    name: "owlbear",
    placesField: "positions",
    events,
    user,
    link: async () => (await OBR.room.getMetadata())[LINK] ?? null,
    setLink: (link) => OBR.room.setMetadata({ [LINK]: link }),
    alignment,
    selection,
    pin,
    placeToken,
    showFog,
    showRoute,
    postedUpTo: async () => null,
    post,
    warn: (message) => OBR.notification.show(message, "WARNING"),
    openPanel: () => OBR.action.open(),
  };
}
