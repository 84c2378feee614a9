// The interactive map. It dispatches "choose" when the chosen hex changes, "confirm" on Enter,
// and "picture" when it has been drawn afresh.

import { iconButton } from "../ui/controls.js";
import { fill, h, svg } from "../ui/dom.js";
import { toast, withProgress } from "../ui/feedback.js";
import { hexOf, label } from "../ui/words.js";
import { Camera } from "./camera.js";
import { marks } from "./marks.js";
import { Picture } from "./picture.js";
import { needsMore, regionAround, WHOLE_MAP } from "./region.js";

// In every layout, a hex touches those in the next column and the next row.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP =
  "Map. Arrow keys pick a hex, Enter goes to its route, plus and minus zoom, and Home finds the party.";
const ZOOM_STEP = 1.4;
// From this scale up, the region around the middle of the view fills the frame, so the whole map is not needed.
const REGION_SCALE = 0.5;

export class MapView extends EventTarget {
  chosen = null;
  #reach = [];
  #route = null;
  /** The redraw that is under way, if any. */
  #drawing = null;
  #drawn;
  /** The hex that the picture is drawn around, or null while the whole map is drawn. */
  #regionCentre;
  #partyWas;
  #seekingParty = false;
  #layer = svg("svg", { class: "marks", "aria-hidden": true });
  #content = h("div.map-content");

  constructor(game) {
    super();
    this.game = game;
    const onkeydown = (event) => this.#key(event);
    this.frame = h(
      "div.map-frame",
      { tabindex: 0, role: "application", "data-resting-focus": true, "aria-label": HELP, onkeydown },
      this.#content,
    );
    this.camera = new Camera(this.frame, this.#content, (point) => this.choose(this.picture?.hexAt(point)));
    this.tools = h(
      "div.map-tools",
      iconButton("plus", "Zoom in", () => this.camera.zoom(ZOOM_STEP), { "data-repeats": true }),
      iconButton("minus", "Zoom out", () => this.camera.zoom(1 / ZOOM_STEP), { "data-repeats": true }),
      iconButton("pin", "Find the party", () => this.#findParty()),
      iconButton("fit", "Fit the map", () => this.#fit()),
    );
    this.#regionCentre = this.#partyWas = this.party;
    this.camera.onRest = () => {
      if (!this.picture?.hexes.size || this.#drawing) return;
      const isZoomedIn = this.camera.scale > Math.max(REGION_SCALE, this.camera.scaleToFit);
      if (this.#regionCentre || isZoomedIn) this.#drawAround(this.picture.nearest(this.camera));
    };
    game.watch(["session", "connection"], () => this.#followParty());
  }

  get party() {
    return label(this.game.session.position);
  }

  choose(hex = null) {
    this.chosen = hex;
    this.showRoute(null);
    this.dispatchEvent(new Event("choose"));
  }

  showRoute(route) {
    this.#route = route;
    this.#drawMarks();
  }

  showReach(hexes) {
    this.#reach = hexes.map(label);
    this.#drawMarks();
  }

  #drawMarks() {
    const shown = { party: this.party, reach: this.#reach, route: this.#route, chosen: this.chosen };
    if (this.picture) fill(this.#layer, marks(this.picture, shown));
  }

  get #wanted() {
    return `${this.game.session.version} ${this.#regionCentre}`;
  }

  #redraw() {
    if (this.#wanted !== this.#drawn) this.#drawing ??= this.#drawUntilCurrent();
    return this.#drawing;
  }

  /** A big picture is slow, so whatever changes while one is on its way is drawn in one go. */
  async #drawUntilCurrent() {
    try {
      for (let wanted; (wanted = this.#wanted) !== this.#drawn;) {
        const region = this.#regionCentre ? regionAround(this.#regionCentre) : WHOLE_MAP;
        this.#showPicture(
          new Picture(await withProgress(this.game.read("/map.svg", region, { as: "text" }))),
        );
        this.#drawn = wanted;
      }
    } finally {
      this.#drawing = null;
    }
  }

  async #fit() {
    const centre = this.#regionCentre ?? this.party;
    this.#regionCentre = null;
    try {
      await this.#redraw();
    } catch (error) {
      this.#regionCentre = centre;
      if (error.code !== "INVALID_CHOICE") throw error;
      toast("This map is too big to show whole. Drag it to see more.");
    }
    this.camera.fit();
  }

  /** Moves the drawn region to this hex if it is near the region's edge, and redraws what is out of date. */
  #drawAround(hex) {
    const { picture } = this;
    if (picture && (!this.#regionCentre || needsMore(picture, this.#regionCentre, hex)))
      this.#regionCentre = hex;
    return this.#redraw();
  }

  #followParty() {
    const moved = this.party !== this.#partyWas;
    this.#partyWas = this.party;
    this.#seekingParty ||= moved;
    return moved && this.#regionCentre ? this.#drawAround(this.party) : this.#redraw();
  }

  #showPicture(picture) {
    const before = this.picture;
    this.picture = this.camera.size = picture;
    for (const side of ["width", "height"]) this.#layer.setAttribute(side, picture[side]);
    this.#content.replaceChildren(picture.element, this.#layer);
    this.#drawMarks();
    const party = picture.hexes.get(this.party);
    if (before) this.#keepCameraOnSameHex(before);
    else this.camera.moveTo({ ...party, scale: this.frame.clientWidth < 500 ? 0.7 : 0.9 });
    if (party && this.#seekingParty) this.camera.keepInView(party);
    if (party) this.#seekingParty = false;
    this.dispatchEvent(new Event("picture"));
  }

  /** A new picture can have another origin, as fog lifts or the region moves. The camera shifts to match. */
  #keepCameraOnSameHex(before) {
    const shared = [...before.hexes.keys()].find((hex) => this.picture.hexes.has(hex));
    if (!shared) return;
    const [was, now] = [before.hexes.get(shared), this.picture.hexes.get(shared)];
    this.camera.moveTo({ x: this.camera.x + now.x - was.x, y: this.camera.y + now.y - was.y });
  }

  async #findParty() {
    await this.#drawAround(this.party);
    this.camera.moveTo(
      { ...this.picture?.hexes.get(this.party), scale: Math.max(this.camera.scale, 0.7) },
      true,
    );
  }

  #step([across, down]) {
    const { col, row } = hexOf(this.chosen ?? this.party);
    const next = label({ col: col + across, row: row + down });
    if (!this.picture?.hexes.has(next)) return;
    this.choose(next);
    this.camera.keepInView(this.picture.hexes.get(next));
  }

  #key(event) {
    const commands = {
      "+": () => this.camera.zoom(ZOOM_STEP),
      "=": () => this.camera.zoom(ZOOM_STEP),
      "-": () => this.camera.zoom(1 / ZOOM_STEP),
      Home: () => (this.choose(), this.#findParty()),
      Escape: () => this.choose(),
      Enter: () => this.dispatchEvent(new Event("confirm")),
    };
    const command = event.key in ARROWS ? () => this.#step(ARROWS[event.key]) : commands[event.key];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command();
  }
}
