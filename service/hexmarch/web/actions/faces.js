// The field in which the faces of real dice are typed.

import { textInput } from "../ui/controls.js";
import { counted, diceInWords } from "../ui/words.js";

export const facesInput = (name, attributes) =>
  textInput(name, "", {
    pattern: "\\s*\\d+([\\s,+]+\\d+)*\\s*",
    title: "What each die shows, such as 14, or 3 5",
    ...attributes,
  });

export const facesIn = (text) => text.match(/\d+/g).map(Number);

/** Throws unless `dice`, such as "2d6", can show these faces. It is null where the dice are not known in advance. */
export function checkFaces(faces, dice) {
  const [count, sides] = dice?.split(/[dk]/).map(Number) ?? [faces.length, Infinity];
  // Of dice from which one is kept, that one may be given alone.
  const keptAlone = faces.length === 1 && dice?.includes("k");
  if (faces.length !== count && !keptAlone)
    throw new Error(`That roll is ${diceInWords(dice)}: give ${counted(count, "face")}.`);
  const wrong = faces.find((face) => face < 1 || face > sides);
  if (wrong !== undefined) throw new Error(`${dice ? `A d${sides}` : "A die"} cannot show ${wrong}.`);
}
