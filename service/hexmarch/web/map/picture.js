// The service's picture of the map, and where each hex lies on it.

import { simplify } from "./overview.js";

// The service escapes every name, and the page's policy would run no script or style that slipped in.
const policy = window.trustedTypes?.createPolicy("map", { createHTML: (markup) => markup });
// The centres of neighbouring hexes are 70 pixels apart; this allows for rounding.
const TOUCHING = 75;
const CENTRE_TO_CORNER = 41;
// This is more than the region that is drawn around one hex.
const MOST_IN_DETAIL = 5000;
const FLAT = [
  [-20, -35],
  [20, -35],
  [40, 0],
  [20, 35],
  [-20, 35],
  [-40, 0],
];
const POINTY = FLAT.map(([x, y]) => [y, x]);

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function offsetOf(element) {
  const offset = { x: 0, y: 0 };
  for (let group = element; group.tagName === "g"; group = group.parentNode) {
    const matrix = group.transform.baseVal.consolidate()?.matrix;
    offset.x += matrix?.e ?? 0;
    offset.y += matrix?.f ?? 0;
  }
  return offset;
}

export class Picture {
  /** By label: the centre, and whether the hex is under fog. */
  hexes = new Map();

  constructor(markup) {
    const parsed = new DOMParser().parseFromString(policy?.createHTML(markup) ?? markup, "image/svg+xml");
    this.element = document.adoptNode(parsed.documentElement);
    this.name = this.element.getAttribute("aria-label");
    [this.width, this.height] = ["width", "height"].map((side) => Number(this.element.getAttribute(side)));
    const tiles = this.element.querySelectorAll("[data-hex]");
    const offset = tiles.length ? offsetOf(tiles[0].parentNode) : null;
    for (const tile of tiles) {
      const [x, y] = ["x", "y"].map((axis) => Number(tile.getAttribute(axis)) + offset[axis]);
      this.hexes.set(tile.dataset.hex, { x, y, fog: "fog" in tile.dataset });
    }
    this.corners = tiles[0]?.getAttribute("href").includes("pointy") ? POINTY : FLAT;
    if (tiles.length > MOST_IN_DETAIL) simplify(this.element, tiles, this.corners);
  }

  isKnown = (label) => !this.hexes.get(label)?.fog;

  nearest(point) {
    const nearer = (best, next) => (distance(next[1], point) < distance(best[1], point) ? next : best);
    return [...this.hexes].reduce(nearer)[0];
  }

  /** The hex at a point of the picture, if there is one. */
  hexAt(point) {
    const hex = point && this.hexes.size > 0 && this.nearest(point);
    return hex && distance(this.hexes.get(hex), point) < CENTRE_TO_CORNER ? hex : undefined;
  }

  neighbours(label) {
    const centre = this.hexes.get(label);
    if (!centre) return [];
    return [...this.hexes]
      .filter(([other, at]) => other !== label && distance(at, centre) < TOUCHING)
      .map(([other]) => other);
  }

  centres(labels) {
    return labels.map((label) => this.hexes.get(label)).filter(Boolean);
  }

  /** Path data for the border of these hexes, without the sides that they share. */
  border(labels) {
    const sides = new Set();
    for (const { x, y } of this.centres(labels)) {
      const corners = this.corners.map(([across, down]) => `${x + across} ${y + down}`);
      corners.forEach((corner, index) => {
        const side = `M${[corner, corners.at(index - 1)].sort().join("L")}`;
        if (!sides.delete(side)) sides.add(side);
      });
    }
    return [...sides].join("");
  }
}
