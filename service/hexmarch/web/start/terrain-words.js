// Lets the GM say which terrain a word in their file stands for, where the reader did not know it.

import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sentenceCase } from "../ui/words.js";

const MOST_ASKED = 24;

/** `given` is the `terrainWords` that the files were read with, and `onChange` gets the next such list. */
export function terrainWordFields(reports, terrains, given, onChange) {
  const unknown = reports.flatMap((report) => report.unknownWords).filter(({ word }) => word !== "(blank)");
  const meanings = new Map(
    [...given, ...unknown.slice(0, MOST_ASKED)].map(({ word, terrain }) => [word, terrain]),
  );
  const options = terrains.toSorted().map((terrain) => [terrain, sentenceCase(terrain)]);
  const wordField = ([word, terrain]) => {
    const others = given.filter((each) => each.word !== word);
    const onchange = ({ target }) => onChange([...others, { word, terrain: target.value }]);
    return field(`“${word}” is`, select(`word.${word}`, options, terrain, { onchange }));
  };
  return meanings.size > 0 && h("div.row.terrain-words", [...meanings].sort().map(wordField));
}
