// Shows the GM's own picture through the grid, and lets them line the two up.

import { button, field, filePicker, hint, numberInput, row, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { hexOf } from "../ui/words.js";
import { decoded, forgetPicture, keepPicture, keptPicture } from "./own-picture.js";

// A phone cannot hold a canvas much larger.
const LONGEST_SIDE = 4000;
const EDGE_TO_EDGE = { right: 0, down: 0, width: 100, height: 100, strength: 55 };

/** Where a hex's centre lies from that of hex 0,0, in the picture's pixels. */
function centreOf({ col, row }, layout) {
  const stagger = (line) => (line & 1) * (layout.startsWith("ODD") ? 35 : -35);
  return layout.endsWith("Q")
    ? { x: col * 60, y: row * 70 + stagger(col) }
    : { x: col * 70 + stagger(row), y: row * 60 };
}

/** The box around all of a map's hexes. */
function extentOf({ hexes, layout }) {
  const centres = hexes.map((hex) => centreOf(hex, layout));
  const span = (axis, half) => {
    const [least, most] = [Math.min, Math.max].map((pick) =>
      centres.reduce((best, centre) => pick(best, centre[axis]), centres[0][axis]),
    );
    return [least - half, most - least + 2 * half];
  };
  const [across, down] = layout.endsWith("Q") ? [40, 35] : [35, 40];
  const [[x, width], [y, height]] = [span("x", across), span("y", down)];
  return { layout, x, y, width, height };
}

export function tracing(game, view) {
  const [canvas, controls] = [h("canvas.tracing"), h("div.group")];
  let kept;

  function place() {
    const [first] = view.picture?.hexes ?? [];
    if (!kept || !first) return canvas.remove();
    const [{ extent, fit }, [hex, drawnAt]] = [kept, first];
    const centre = centreOf(hexOf(hex), extent.layout);
    Object.assign(canvas.style, {
      left: `${drawnAt.x - centre.x + extent.x + (extent.width * fit.right) / 100}px`,
      top: `${drawnAt.y - centre.y + extent.y + (extent.height * fit.down) / 100}px`,
      width: `${(extent.width * fit.width) / 100}px`,
      height: `${(extent.height * fit.height) / 100}px`,
      opacity: fit.strength / 100,
    });
    view.picture.element.after(canvas);
  }

  /** The extent is kept, so that the picture stays put when the map grows. */
  async function show({ file, fit = { ...EDGE_TO_EDGE }, extent }) {
    const bitmap = await decoded(file);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
    [canvas.width, canvas.height] = [bitmap.width * scale, bitmap.height * scale].map(Math.ceil);
    canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    kept = { file, fit, extent: extent ?? extentOf(await game.read("/map")) };
    await keepPicture(game.campaign.id, kept);
    draw();
  }

  async function remove() {
    await forgetPicture(game.campaign.id);
    kept = null;
    draw();
  }

  function adjuster(words, name, attributes, input = numberInput) {
    const oninput = ({ target }) => {
      if (!target.value || !target.validity.valid) return;
      kept.fit[name] = Number(target.value);
      place();
    };
    const onchange = () => keepPicture(game.campaign.id, kept);
    return field(words, input(name, kept.fit[name], { step: 0.1, oninput, onchange, ...attributes }));
  }

  function draw() {
    place();
    const words = [icon("map"), kept ? "Choose another picture" : "Choose a picture"];
    fill(
      controls,
      hint("Paint over a picture of your own map. It stays in this browser, and players never see it."),
      kept && [
        adjuster("How strongly it shows", "strength", { type: "range", step: 5 }, textInput),
        row(adjuster("Move right, %", "right"), adjuster("Move down, %", "down")),
        row(adjuster("Width, %", "width", { min: 1 }), adjuster("Height, %", "height", { min: 1 })),
      ],
      filePicker(".button", words, (file) => show({ file })),
      kept && button("Remove the picture", remove, { picture: "close" }),
    );
  }

  view.addEventListener("picture", place);
  draw();
  keptPicture(game.campaign.id).then((found) => found && show(found));
  return controls;
}
