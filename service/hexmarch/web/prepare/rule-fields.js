// Form fields for a rule's data, which has no schema: each is made from the value that it holds now.
// A field is `{ element, read }`, and `read` gives undefined for one that was emptied.

import { button, checkbox, field, iconButton, numberInput, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sentenceCase } from "../ui/words.js";

export const isObject = (value) => value?.constructor === Object;

export const titleOf = (key) =>
  sentenceCase(key.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).replace(/\b[dD]c\b/, "DC");

/** For a value whose type is not known: a number, yes or no, or else words. */
function guessed(text) {
  if (/^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return /^(yes|no)$/i.test(text) ? text.toLowerCase() === "yes" : text;
}

/** What nobody has typed in reads as it was. */
function typedField(title, value, input, parse) {
  const read = () => (input.value === input.defaultValue ? value : parse(input.value.trim()));
  const element = field(title, input);
  if (input.value.length > 16) element.classList.add("text");
  return { element, read };
}

function wordsField(title, list) {
  const input = textInput(null, list.join(", "), { placeholder: "None", title: "Put commas between them" });
  const item = typeof list[0] === "string" ? String : guessed;
  const parse = (text) => text.split(",").flatMap((each) => (each.trim() ? [item(each.trim())] : []));
  return typedField(title, list, input, parse);
}

/** Rows are folded, and get their fields only once they are opened, since a table can have hundreds. */
function rowsField(title, rows) {
  const [list, readers] = [h("ul.items"), new Map()];
  const add = (value, open) => {
    const words =
      value?.name ?? value?.text ?? (typeof value === "string" ? value : `Row ${readers.size + 1}`);
    const fold = h("details.more", { open }, h("summary", words));
    const line = h(
      "li",
      fold,
      iconButton("close", "Remove", () => (readers.delete(line), line.remove(), more.focus())),
    );
    const build = () => {
      const { element, read } = isObject(value) ? objectFields(value) : ruleField(title, value);
      fold.append(element);
      readers.set(line, read);
    };
    fold.addEventListener("toggle", build, { once: true });
    readers.set(line, () => value);
    list.append(line);
  };
  const more = button("Add a row", () => add(rows.at(-1), true), { picture: "plus" });
  for (const value of rows) add(value, false);
  const read = () => [...readers.values()].map((each) => each()).filter((value) => value !== undefined);
  return { element: h("fieldset.list", h("legend", title), list, more), read };
}

/** A table can take new entries, such as a terrain. A new one starts as a copy of the last. */
function tableField(title, table) {
  const { element, read, add } = objectFields(table);
  const name = textInput(null, "", { "aria-label": `${title}: new entry`, placeholder: "A new entry" });
  const addNamed = () => {
    const typed = name.value.trim().toLowerCase().replaceAll(/\s+/g, "_");
    const isUpperCase = /^[A-Z_]+$/.test(Object.keys(table)[0] ?? "");
    if (typed) add(isUpperCase ? typed.toUpperCase() : typed, Object.values(table).at(-1) ?? null);
    name.value = "";
  };
  name.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), addNamed()));
  const adder = h("div.new-entry", name, button("Add", addNamed, { "aria-label": `${title}: add` }));
  return { element: h("fieldset.rule-table", h("legend", title), element, adder), read };
}

function ruleField(title, value) {
  if (isObject(value)) return tableField(title, value);
  if (Array.isArray(value)) {
    const isPlain = (item) => typeof item !== "object" && !String(item).includes(",");
    return (value.every(isPlain) ? wordsField : rowsField)(title, value);
  }
  if (typeof value === "boolean") {
    const element = checkbox(null, title === "On" ? "Use this rule" : title, value);
    return { element, read: () => element.control.checked };
  }
  const isNumber = typeof value === "number";
  const input = isNumber ? numberInput(null, value, { step: "any" }) : textInput(null, value);
  const parse = typeof value === "string" ? String : isNumber ? Number : guessed;
  return typedField(title, value, input, (text) => (text ? parse(text) : undefined));
}

export function objectFields(object) {
  const [element, readers] = [h("div.fields"), new Map()];
  const add = (key, value) => {
    if (readers.has(key)) return;
    const made = ruleField(titleOf(key), value);
    readers.set(key, made.read);
    element.append(made.element);
  };
  for (const [key, value] of Object.entries(object)) add(key, value);
  const read = () =>
    Object.fromEntries(
      [...readers].map(([key, each]) => [key, each()]).filter(([, now]) => now !== undefined),
    );
  return { element, read, add };
}
