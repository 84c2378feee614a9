// Buttons and form fields.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { sentenceCase } from "./words.js";

/** A `disabled` button is only marked so for ARIA: it stays focusable, so the keyboard keeps its place. */
export function button(words, act, { picture, disabled = false, ...attributes } = {}) {
  const onclick = () => disabled || act();
  return h(
    "button",
    { type: "button", "data-key": words, "aria-disabled": disabled, onclick, ...attributes },
    picture && icon(picture),
    h("span", words),
  );
}

export function iconButton(picture, words, act, attributes) {
  return button(words, act, { picture, class: "round", title: words, ...attributes });
}

export const field = (words, control) => h("label.field", h("span", words), control);
export const row = (...fields) => h("div.row", fields);
export const hint = (...words) => h("p.hint", words);

export const textInput = (name, value, attributes) =>
  h("input", { name, value, autocomplete: "off", "data-key": name, ...attributes });

export const numberInput = (name, value, attributes) =>
  textInput(name, value, { type: "number", ...attributes });

/** Each option is a `[value, label]` pair, or an API value such as "SUMMER", which labels itself. */
export function select(name, options, chosen, attributes) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, sentenceCase(option)]));
  return h(
    "select",
    { name, "data-key": name, ...attributes },
    pairs.map(([value, words]) => h("option", { value, selected: value === chosen }, words)),
  );
}

export function checkbox(name, words, checked, attributes) {
  return h(
    "label.checkbox",
    h("input", { type: "checkbox", name, checked, "data-key": name, ...attributes }),
    words,
  );
}

export const memberOptions = (members) => members.map((member) => [member.id, member.name]);

/** A label that picks a file, and takes one that is dropped on it. */
export function filePicker(selector, words, take) {
  const input = h("input.visually-hidden", { type: "file", "data-key": "file" });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
  return dropTarget(h(`label.picker${selector}`, input, words), take);
}

export function dropTarget(element, take) {
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
  });
  return element;
}
