// The page of hirelings, mounts, vehicles and boats.

import { randomKey } from "../client/http.js";
import { capitalised, joinWithDots, label, sentenceCase } from "../ui/words.js";
import { buttons, entries, entry, heading, offerButton } from "./parts.js";

export const assetName = ({ name, count }) => capitalised(count > 1 ? `${name} × ${count}` : name);

function assetEntry(game, asset, where, move) {
  const one = { given: { assets: [asset.id] }, about: `${assetName(asset)}.` };
  const given = { id: asset.id, metadata: undefined };
  return entry(
    assetName(asset),
    joinWithDots(sentenceCase(asset.kind), asset.fatigue > 0 && `fatigue ${asset.fatigue}`, where),
    move && offerButton(game, move, { ...one, disabled: Boolean(game.session.pendingEvent) }),
    offerButton(game, "setAsset", { words: "Edit", given, value: asset }),
    offerButton(game, "removeAssets", one),
  );
}

export function followersPage(game) {
  const { leftAssets } = game.campaign;
  const { assets, position, truePosition } = game.session;
  const leftEntry = ({ asset, hex, moored }) => {
    const isHere = label(hex) === label(truePosition ?? position);
    const where = `${moored ? "moored" : "left"} ${isHere ? "here" : `at ${label(hex)}`}`;
    return assetEntry(game, asset, where, isHere && "takeAssets");
  };
  const given = { id: randomKey().slice(0, 10), metadata: undefined };
  return [
    heading("With the party"),
    entries(
      "With the party",
      assets.map((asset) => assetEntry(game, asset, null, "leaveAssets")),
      "No hirelings, mounts, vehicles or boats.",
    ),
    buttons(
      offerButton(game, "setAsset", { words: "Add a follower, mount or boat", given, needed: ["kind"] }),
    ),
    leftAssets.length > 0 && [heading("Left behind"), entries("Left behind", leftAssets.map(leftEntry))],
  ];
}
