// Fits a schema that was written for programs to a form for a GM.

import { sentenceCase } from "../ui/words.js";

/** For a thing that is replaced whole: what its form does not show is sent back as it came. */
export const KEPT = { "x-kept": true };

/** `words` has, for each property, the keywords to change, and `within` it those for its own properties. */
export function reworded(schema, words) {
  if (schema.items) return { ...schema, items: reworded(schema.items, words) };
  const properties = Object.entries(schema.properties).map(([key, property]) => {
    const { within, ...changes } = words[key] ?? {};
    return [key, { ...(within ? reworded(property, within) : property), ...changes }];
  });
  return { ...schema, properties: Object.fromEntries(properties) };
}

export const choices = (pairs) => ({
  enum: pairs.map(([key]) => key),
  "x-labels": pairs.map(([, words]) => words),
});

export const keyChoices = (keys) => choices(keys.map((key) => [key, sentenceCase(key)]));

/** The schema with only those properties whose key passes the test. */
export const keeping = (schema, test) => ({
  ...schema,
  properties: Object.fromEntries(Object.entries(schema.properties).filter(([key]) => test(key))),
});
