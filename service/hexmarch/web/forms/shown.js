// Puts values into words, as the `x-show` hints of their schema say.

import { joinWithDots, lowerWords, signed } from "../ui/words.js";

const inWords = (value) =>
  typeof value === "number" ? value.toLocaleString("en") : lowerWords(String(value));

const filled = (text, value) =>
  text
    .replace(/\{(\+|\w*)\}/g, (_, key) => (key === "+" ? signed(value) : inWords(key ? value[key] : value)))
    .replace(/([\d.,]+)(\D*?)\(s\)/g, (_, count, noun) => `${count}${noun}${count === "1" ? "" : "s"}`);

/** A map from each heading to its lines, `{ text, detail, icon, value }`, in the schema's order. */
export function shownLines(schema, values) {
  const headings = new Map();
  for (const [key, property] of Object.entries(schema.properties)) {
    const items = [values[key]].flat().filter((item) => item != null && item !== false);
    for (const { heading, text, ...hints } of property["x-show"] ?? []) {
      const lines = items.map((value) => ({ ...hints, value, text: filled(text, value) }));
      if (lines.length) headings.set(heading, [...(headings.get(heading) ?? []), ...lines]);
    }
  }
  return headings;
}

export const textOf = (lines = []) => joinWithDots(lines.map((line) => line.text));
export const mainText = (lines = []) => textOf(lines.filter((line) => !line.detail));
export const detailText = (lines = []) => textOf(lines.filter((line) => line.detail));
