// What the service made of a map file.

import { h } from "../ui/dom.js";
import { counted, joinWithDots, label, lowerWords, sentenceCase, withQuotes } from "../ui/words.js";

const FORMATS = {
  TEXT_MAPPER: "Text Mapper",
  WORLDOGRAPHER: "Worldographer",
  HEX_KEY: "Hex key",
  JSON: "Hexmarch JSON",
  MARKDOWN: "Markdown key",
  NOTES: "Notes",
  WORKBOOK: "Workbook",
  LIST: "Hex key",
  TILED: "Tiled",
};

export const remark = ({ message, source, line, hex }) =>
  joinWithDots(source, line && `Line ${line}`, hex && label(hex), withQuotes(message));
const reading = ({ word, count, terrain }) =>
  `“${word}” as ${lowerWords(terrain)}, ${counted(count, "hex", "hexes")}`;
const cutOff = ({ hex, hexes, names, reason }) =>
  joinWithDots(`${counted(hexes, "hex", "hexes")} at ${label(hex)}`, names, reason);

export function part(title, lines, open = true) {
  if (!lines.length) return null;
  return h(
    "details",
    { open },
    h("summary", `${title} (${lines.length})`),
    h(
      "ul",
      // It scrolls, so the keyboard must reach it.
      { tabindex: 0 },
      lines.map((line) => h("li", line)),
    ),
  );
}

/** A key that is laid over a map has its file's `name`, and no `map`. */
export function importReport(report, map, name) {
  // A key's blank terrain leaves the map's as it is.
  const matters = ({ word }) => map || word !== "(blank)";
  const facts = [
    counted(report.hexes, "hex", "hexes"),
    map && counted(map.ways.length, "way"),
    map && counted(map.rivers.length, "river"),
  ];
  return [
    h("h3", joinWithDots(name, FORMATS[report.format], facts)),
    part("Words not known", report.unknownWords.filter(matters).map(reading)),
    part("Conflicts", report.conflicts.map(remark)),
    part("Skipped", report.skipped.map(remark)),
    part("Cut off", report.cutOff.map(cutOff)),
    part("Assumed", report.assumptions.map(remark)),
    part(
      "Crossings added",
      report.addedCrossings.map(({ hex, crossing }) => `${sentenceCase(crossing)} at ${label(hex)}`),
      false,
    ),
    part("Included files, not fetched", report.includes, false),
    part("Terrain read", report.terrains.filter(matters).map(reading), false),
    report.unlisted > 0 && h("p", `${counted(report.unlisted, "more remark")} not listed.`),
  ];
}
