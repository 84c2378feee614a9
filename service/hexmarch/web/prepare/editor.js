// What the tools for preparing a map share: editing it in order, and marking work in hand.

import { fill, svg } from "../ui/dom.js";

export class Editor {
  #layer = svg("svg", { class: "marks", "aria-hidden": true });
  #last = Promise.resolve();
  #draft = {};

  constructor(game, view) {
    Object.assign(this, { game, view });
    view.addEventListener("picture", () => this.#drawDraft());
  }

  /** A GM paints faster than the service answers, so each edit waits for the one before. */
  edit(input) {
    const editing = this.#last.then(() => this.game.act("edit-map", input));
    this.#last = editing.catch(() => {});
    return editing;
  }

  /** Marks hexes that are being painted, or a line that is being drawn. */
  showDraft(draft = {}) {
    this.#draft = draft;
    this.#drawDraft();
  }

  #drawDraft() {
    const [{ picture }, { area = [], line = [] }] = [this.view, this.#draft];
    if (!picture) return;
    const points = picture.centres(line).map(({ x, y }) => `${x} ${y}`);
    const d = picture.border(area) + (points.length ? `M${points[0]}L${points.join("L")}` : "");
    for (const side of ["width", "height"]) this.#layer.setAttribute(side, picture[side]);
    fill(
      this.#layer,
      ["casing", "stroke"].map((kind) => svg("path", { class: `${kind} draft`, d })),
    );
    picture.element.parentNode.append(this.#layer);
  }
}
