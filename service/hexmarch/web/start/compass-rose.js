// The compass rose that decorates the welcome screen.

import { svg } from "../ui/dom.js";

const around = (count, draw) =>
  Array.from({ length: count }, (_, index) =>
    svg("g", { transform: `rotate(${(360 * index) / count})` }, draw(index)),
  );

const point = (length, width, tone) => [
  svg("path", { class: "lit", d: `M0 0L${-width} ${-width}L0 ${-length}Z` }),
  svg("path", { class: tone, d: `M0 0L${width} ${-width}L0 ${-length}Z` }),
];

export function compassRose() {
  return svg(
    "svg",
    { class: "rose", viewBox: "-100 -100 200 200", "aria-hidden": true },
    around(32, (index) => svg("path", { class: index % 4 ? "rhumb" : "rhumb wind", d: "M0-80V-1600" })),
    [80, 77, 69].map((r) => svg("circle", { r })),
    around(72, (index) => svg("path", { d: index % 3 ? "M0-77v3" : "M0-77v8" })),
    svg("path", { d: "M0-58l50.2 29v58L0 58l-50.2-29v-58z" }),
    svg(
      "g",
      { transform: "rotate(22.5)" },
      around(8, () => point(46, 6, "gold")),
    ),
    svg(
      "g",
      { transform: "rotate(45)" },
      around(4, () => point(64, 9, "shaded")),
    ),
    around(4, (index) => point(98, 12, index ? "shaded" : "north")),
    svg("circle", { class: "gold", r: 4 }),
  );
}
