// Adds columns and rows around a map.

import { askAtVersion } from "../actions/play.js";
import { field, hint, numberInput, row, select } from "../ui/controls.js";
import { withProgress } from "../ui/feedback.js";
import { counted, sentenceCase } from "../ui/words.js";

const SIDES = {
  west: "Columns to the west",
  east: "Columns to the east",
  north: "Rows to the north",
  south: "Rows to the south",
};

function spanOf(hexes, axis) {
  const extreme = (pick) => hexes.reduce((best, hex) => pick(best, hex[axis]), hexes[0][axis]);
  return { first: extreme(Math.min), last: extreme(Math.max) };
}

const size = ({ first, last }) => last - first + 1;
const numbers = (span) => Array.from({ length: size(span) }, (_, index) => span.first + index);
const widened = ({ first, last }, before, after) => ({ first: first - before, last: last + after });
const holds = ({ first, last }, number) => first <= number && number <= last;

export async function enlargeMap(game, terrain) {
  const [{ version }, { hexes }] = [game.session, await withProgress(game.read("/map"))];
  const [cols, rows] = [spanOf(hexes, "col"), spanOf(hexes, "row")];
  const most = game.action("editMap").input.properties.hexes.maxItems;
  const sides = Object.entries(SIDES).map(([name, words]) => field(words, numberInput(name, 0, { min: 0 })));
  const terrains = game.rulebook.terrains.toSorted().map((each) => [each, sentenceCase(each)]);
  const body = [
    hint(
      `It has columns ${cols.first} to ${cols.last}, and rows ${rows.first} to ${rows.last}. `,
      "Every hex keeps its number, so new ones to the west or north may be numbered 0 or less.",
    ),
    row(sides.slice(0, 2)),
    row(sides.slice(2)),
    field("The new hexes are", select("terrain", terrains, terrain)),
  ];
  return askAtVersion(game, { title: "Enlarge the map", body, confirm: "Enlarge", version }, (data, act) => {
    const [west, east, north, south] = Object.keys(SIDES).map((name) => Number(data.get(name)));
    const [allCols, allRows] = [widened(cols, west, east), widened(rows, north, south)];
    const count = size(allCols) * size(allRows) - size(cols) * size(rows);
    if (!count) throw new Error("Say how many columns or rows to add.");
    if (count > most)
      throw new Error(
        `That is ${counted(count, "hex", "hexes")}. Add up to ${most.toLocaleString("en")} at a time.`,
      );
    const newRows = numbers(allRows).filter((each) => !holds(rows, each));
    const added = numbers(allCols).flatMap((col) =>
      (holds(cols, col) ? newRows : numbers(allRows)).map((row) => ({
        col,
        row,
        terrain: data.get("terrain"),
      })),
    );
    return act("edit-map", { hexes: added });
  });
}
