// Turns a drag across the map into the hexes under it, each touching the one before.

import { distance } from "../map/picture.js";

const SAMPLE_PX = 10;

/** The hexes on the straight way from one hex to another, without the first. It ends early at a gap in the map. */
export function hexesBetween(picture, from, to) {
  const goal = picture.hexes.get(to);
  const away = (hex) => distance(picture.hexes.get(hex), goal);
  const hexes = [];
  for (let here = from; here !== to;) {
    const [next] = picture.neighbours(here).sort((one, other) => away(one) - away(other));
    if (!next || away(next) >= away(here)) break;
    hexes.push((here = next));
  }
  return hexes;
}

/**
 * While `wanted()`, one finger or the left button draws, and the camera does not hear of it. With Shift, or with a
 * second finger, the map moves as usual.
 */
export function followStrokes(area, view, { wanted, onHex, onEnd, onCancel }) {
  let stroke;
  const reach = ({ clientX: x, clientY: y }) => {
    const from = stroke.at ?? { x, y };
    const samples = Math.max(1, Math.ceil(distance(from, { x, y }) / (SAMPLE_PX * view.camera.scale * 3)));
    for (let sample = 1; sample <= samples; sample += 1) {
      const along = (start, end) => start + ((end - start) * sample) / samples;
      const hex = view.picture?.hexAt(view.camera.pointAt(along(from.x, x), along(from.y, y)));
      if (hex && hex !== stroke.hex) onHex((stroke.hex = hex));
    }
    stroke.at = { x, y };
  };
  const cancel = () => ((stroke = null), onCancel());
  const press = (event) => {
    if (stroke) {
      const { pointerId, at } = stroke;
      cancel();
      // The camera missed the first finger, and needs both for a pinch.
      const first = { pointerId, clientX: at.x, clientY: at.y };
      return view.frame.dispatchEvent(new PointerEvent("pointerdown", first));
    }
    if (!event.isPrimary || event.button || event.shiftKey) return;
    if (!wanted() || !view.frame.contains(event.target)) return;
    event.stopPropagation();
    view.frame.setPointerCapture(event.pointerId);
    stroke = { pointerId: event.pointerId };
    reach(event);
  };
  const ofStroke = (act) => (event) => event.pointerId === stroke?.pointerId && act(event);
  area.addEventListener("pointerdown", press, { capture: true });
  area.addEventListener("pointermove", ofStroke(reach));
  area.addEventListener("pointercancel", ofStroke(cancel));
  area.addEventListener(
    "pointerup",
    ofStroke(() => ((stroke = null), onEnd())),
  );
}
