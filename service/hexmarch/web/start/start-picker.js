// Where the party begins: picked on a preview of the map, or typed as the map numbers it.

import { Camera } from "../map/camera.js";
import { marks } from "../map/marks.js";
import { Picture } from "../map/picture.js";
import { regionAround } from "../map/region.js";
import { field, iconButton, textInput } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { joinWithDots, label, sentenceCase } from "../ui/words.js";
import { previewMap } from "./new-game.js";

const MOST_SHOWN_WHOLE = 4000;
const HOW_TO_TYPE = "Type the starting hex as your map numbers it, such as 0207, 02.07, 2,7 or B7.";

/** The hex that a number on a printed map stands for, if it is one. */
function hexNumbered(text) {
  const parted = text.match(/^(-?\d+)\s*[,.\s]\s*(-?\d+)$/);
  if (parted) return { col: Number(parted[1]), row: Number(parted[2]) };
  const lettered = text.toUpperCase().match(/^([A-Z]{1,2})\s*(\d+)$/);
  if (lettered) {
    const col = [...lettered[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt() - 64, 0);
    return { col, row: Number(lettered[2]) };
  }
  if (!/^\d{3,6}$/.test(text)) return null;
  const rowDigits = Math.ceil(text.length / 2);
  return { col: Number(text.slice(0, -rowDigits)), row: Number(text.slice(-rowDigits)) };
}

export function startPicker() {
  let map, picture, latest;
  const input = textInput("start", "", { placeholder: "Such as 0207 or 2,7" });
  const about = h("p.hint", { "aria-live": "polite" });
  const [content, layer] = [h("div.map-content"), svg("svg", { class: "marks", "aria-hidden": true })];
  const frame = h("div.map-frame", content);
  const camera = new Camera(frame, content, (point) => {
    input.value = picture?.hexAt(point) ?? input.value;
    mark();
  });
  const zoom = (picture, words, factor) =>
    iconButton(picture, words, () => camera.zoom(factor), { "data-repeats": true });
  const tools = h("div.map-tools", zoom("plus", "Zoom in", 1.4), zoom("minus", "Zoom out", 1 / 1.4));
  const preview = h("div.preview", { hidden: true }, frame, tools);

  const typed = () => hexNumbered(input.value.trim());
  const placeAt = (hex) => hex && map?.hexes.find(({ col, row }) => col === hex.col && row === hex.row);

  function mark() {
    const [hex, place] = [typed(), placeAt(typed())];
    if (picture) fill(layer, marks(picture, { reach: [], chosen: hex && label(hex) }));
    if (!input.value.trim()) fill(about, "Left blank, it is a settlement or open ground.");
    else if (!hex) fill(about, HOW_TO_TYPE);
    else if (map && !place) fill(about, `${label(hex)} is not on this map.`);
    else fill(about, joinWithDots(label(hex), place?.name, place && sentenceCase(place.terrain)));
  }

  async function draw() {
    const isBig = map.hexes.length > MOST_SHOWN_WHOLE;
    const middle = placeAt(typed()) ?? map.hexes[map.hexes.length >> 1];
    const mine = (latest = previewMap({ map, ...(isBig && regionAround(label(middle))) }));
    const drawn = await mine.catch((error) => void (mine === latest && fill(about, error.message)));
    if (!drawn || mine !== latest) return;
    picture = camera.size = new Picture(drawn.svg);
    for (const side of ["width", "height"]) layer.setAttribute(side, picture[side]);
    content.replaceChildren(picture.element, layer);
    preview.hidden = false;
    camera.moveTo({
      ...picture.hexes.get(label(middle)),
      scale: isBig ? 0.6 : Math.min(camera.scaleToFit, 1),
    });
    mark();
  }

  input.addEventListener("input", mark);
  input.addEventListener("change", () => {
    if (!picture || !placeAt(typed())) return;
    const centre = picture.hexes.get(label(typed()));
    if (centre) camera.keepInView(centre);
    else draw();
  });
  mark();

  return {
    parts: [preview, h("div.start-hex", field("Starting hex", input), about)],
    /** Previews this map, or with none takes the preview away. */
    show(next) {
      [map, picture, latest, preview.hidden] = [next, null, null, true];
      mark();
      if (map) draw();
    },
    chosen() {
      if (input.value.trim() && !typed()) throw new Error(HOW_TO_TYPE);
      return typed();
    },
  };
}
