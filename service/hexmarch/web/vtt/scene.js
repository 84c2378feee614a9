// Keeps the scene as the players know the game: the token on the party's hex, and fog over what they have not seen.

import { label } from "../ui/words.js";
import { alignmentFor, hexAt, placesOf } from "./places.js";
import { leaveDrop } from "./shared.js";
import { coalesced } from "./tasks.js";

const CHANGES_WHAT_IS_SEEN = new Set(["HEXES_SEEN", "HEXES_HIDDEN", "MAP"]);

/** `party` is the players' view, even in the GM's browser, so that the scene gives away nothing. */
export function keepScene(tabletop, party) {
  const { id, signal } = party;
  let isFogStale = true;
  let fogDrawnFor;

  async function drawFog(alignment) {
    const wanted = alignment?.fog && party.session.fog;
    const key = JSON.stringify(wanted ? { ...alignment, token: null } : null);
    if (key === fogDrawnFor && !isFogStale) return;
    [isFogStale, fogDrawnFor] = [false, undefined];
    const seen = wanted ? await placesOf(tabletop, alignment, (await party.read("/map")).hexes) : null;
    if (!(await isCurrent(alignment))) return;
    await tabletop.showFog(seen);
    fogDrawnFor = key;
  }

  /** The scene can change while the service is asked, and then another run follows. */
  async function isCurrent(alignment) {
    const now = await alignmentFor(tabletop, id);
    return !signal.aborted && JSON.stringify(now) === JSON.stringify(alignment);
  }

  const settle = coalesced(async () => {
    const alignment = await alignmentFor(tabletop, id);
    await drawFog(alignment);
    if (!alignment?.token || !party.leads) return;
    const [place] = await placesOf(tabletop, alignment, [party.session.position]);
    if (await isCurrent(alignment)) await tabletop.placeToken(place);
  }, party.warn);

  async function propose({ detail: place }) {
    const alignment = await alignmentFor(tabletop, id);
    const hex = alignment && label(await hexAt(tabletop, alignment, place));
    if (!hex || hex === label(party.session.position)) return;
    leaveDrop(id, hex);
    await tabletop.openPanel();
  }

  party.addEventListener("update", ({ detail: { rulings } }) => {
    isFogStale ||= rulings.some(({ effects }) => effects.some(({ kind }) => CHANGES_WHAT_IS_SEEN.has(kind)));
    settle();
  });
  party.addEventListener("live", settle);
  tabletop.events.addEventListener("change", settle, { signal });
  tabletop.events.addEventListener("scene", () => ((isFogStale = true), settle()), { signal });
  tabletop.events.addEventListener("drop", (event) => propose(event).catch(party.warn), { signal });
  settle();
}
