// A browser takes many seconds over tens of thousands of little drawings. Seen from so far, only their colours show.

import { svg } from "../ui/dom.js";

// A path's cost to draw grows faster than its length.
const HEXES_A_PATH = 200;

/** Replaces the tiles with a few flat shapes of the same colours. The first shape of each tile is its hexagon. */
function flatten(root, tiles, outline) {
  if (!tiles.length) return;
  const byHref = Map.groupBy(tiles, (tile) => tile.getAttribute("href"));
  const paths = [...byHref].flatMap(([href, alike]) => {
    const hexagon = root.getElementById(href.slice(1)).firstElementChild;
    const paint = {
      fill: hexagon.getAttribute("fill"),
      "fill-opacity": hexagon.getAttribute("fill-opacity"),
    };
    const shapes = alike.map((tile) =>
      outline(Number(tile.getAttribute("x")), Number(tile.getAttribute("y"))),
    );
    return Array.from({ length: Math.ceil(shapes.length / HEXES_A_PATH) }, (_, index) =>
      svg("path", { ...paint, d: shapes.slice(index * HEXES_A_PATH, (index + 1) * HEXES_A_PATH).join("") }),
    );
  });
  const kind = tiles[0].getAttribute("href").endsWith("-veil") ? "veils" : null;
  tiles[0].before(svg("g", { class: kind, "shape-rendering": "crispEdges" }, paths));
  for (const tile of tiles) tile.remove();
}

/** Makes the picture of a big map quick to draw. Roads, rivers, places and their names stay as they are. */
export function simplify(root, tiles, corners) {
  const [[firstX, firstY]] = corners;
  const sides = corners
    .slice(1)
    .map(([x, y], index) => `l${x - corners[index][0]} ${y - corners[index][1]}`)
    .join("");
  const outline = (x, y) => `M${x + firstX} ${y + firstY}${sides}z`;
  flatten(root, [...tiles], outline);
  flatten(root, [...root.querySelectorAll('use[href$="-veil"]')], outline);
  const hexNumbers = root.querySelector('g[font-size="8"]');
  hexNumbers?.remove();
}
