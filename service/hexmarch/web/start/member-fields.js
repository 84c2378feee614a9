// The fields of a character sheet, for a new party and for a member in play.

import { checkbox, field, numberInput, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sentenceCase } from "../ui/words.js";
import { statsOf } from "./presets.js";

const hasStride = (ruleset) => statsOf(ruleset).includes("survival");

export function memberFields(ruleset, member) {
  return h(
    "div.stats",
    field("Name", textInput("name", member.name, { required: true })),
    statsOf(ruleset).map((stat) =>
      field(sentenceCase(stat), numberInput(stat, member[stat], { required: true })),
    ),
    hasStride(ruleset) && checkbox("wildernessStride", "Wilderness Stride", member.wildernessStride),
  );
}

/** What is typed in the fields of `memberFields`, and in any others inside `element`. */
export function readMemberFields(element) {
  const valueOf = (input) =>
    ({ number: Number(input.value), checkbox: input.checked })[input.type] ?? input.value.trim();
  return Object.fromEntries(
    [...element.querySelectorAll("input")].map((input) => [input.name, valueOf(input)]),
  );
}
