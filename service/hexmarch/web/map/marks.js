// What the page draws over the picture: the party's reach, the route and the chosen hex.

import { svg } from "../ui/dom.js";
import { label } from "../ui/words.js";

const between = (one, other, share = 0.5) =>
  `${one.x + (other.x - one.x) * share} ${one.y + (other.y - one.y) * share}`;

/** A dark line over a wider pale one, so that it shows on any terrain. */
const line = (kind, d) => [
  svg("path", { class: `casing ${kind}`, d }),
  svg("path", { class: `stroke ${kind}`, d }),
];

/** A smooth path through the points. It stops short of both ends, clear of the party's pin and of the goal's name. */
function curveThrough(points) {
  const bends = points
    .slice(1, -1)
    .map((point, index) => `Q${point.x} ${point.y} ${between(point, points[index + 2])}`);
  const [start, end] = [between(points[0], points[1], 0.3), between(points.at(-1), points.at(-2), 0.3)];
  return `M${start}L${between(points[0], points[1])}${bends.join("")}L${end}`;
}

function routeMarks(picture, party, { hexes, itinerary = [] }) {
  const points = picture.centres([party, ...hexes.map(label)]);
  if (points.length < 2) return [];
  const dayEnds = new Map(itinerary.slice(0, -1).map((stage) => [label(stage.endsAt), stage.day]));
  dayEnds.delete(party);
  const disc = ([hex, day]) =>
    picture
      .centres([hex])
      .map(({ x, y }) =>
        svg(
          "g",
          { class: "day-end" },
          svg("circle", { cx: x, cy: y, r: 13 }),
          svg("text", { x, y: y + 5 }, day),
        ),
      );
  return [line("route", curveThrough(points)), [...dayEnds].map(disc)];
}

export function marks(picture, { party, reach, route, chosen }) {
  return [
    reach.length > 0 && line("reach", picture.border([party, ...reach])),
    route && routeMarks(picture, party, route),
    chosen && line("chosen", picture.border([chosen])),
  ];
}
