// The field in which the faces of real dice are typed.

import { textInput } from "../ui/controls.js";

export const facesInput = (name, attributes) =>
  textInput(name, "", {
    pattern: "\\s*\\d+([\\s,+]+\\d+)*\\s*",
    title: "What each die shows, such as 14, or 3 5",
    ...attributes,
  });

export const facesIn = (text) => text.match(/\d+/g).map(Number);
