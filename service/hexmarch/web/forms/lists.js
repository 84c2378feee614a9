// The form fields that hold a list. `builder.js` says what they take and give.

import { button, checkbox, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { choicesOf } from "./values.js";

/** An empty list is left out, unless it is needed or empties one that had a value. */
const given = (items, { value, required }) => (items.length || value || required ? items : undefined);

export function checkboxList(schema, options) {
  const choices = choicesOf(schema.items, options.context);
  const needsMembers = schema.minItems && schema.items["x-choices"] === "member";
  const first = options.value ?? (needsMembers ? choices.map(([value]) => value) : []);
  const boxes = choices.map(([value, words]) =>
    checkbox(options.name, words, first.includes(value), { value }),
  );
  const read = () => {
    const ticked = choices.filter((_, index) => boxes[index].control.checked).map(([value]) => value);
    if (!ticked.length && (needsMembers || (options.required && schema.minItems)))
      throw new Error(`${schema.title}: tick at least one.`);
    // What was there keeps its order, so that a list which nobody touched reads as unchanged.
    return given([...new Set([...first.filter((value) => ticked.includes(value)), ...ticked])], options);
  };
  return { element: h("fieldset.checkboxes", h("legend", schema.title), boxes), read };
}

export function growingList(schema, options, buildField) {
  const { name, context } = options;
  const [list, readers] = [h("ul.items"), new Map()];
  let made = 0;
  const add = (value) => {
    const item = { name: `${name}.${made++}`, value, required: true, untitled: true, context };
    const { element, read } = buildField({ ...schema.items, title: schema.title }, item);
    const remove = () => (readers.delete(line), line.remove(), more.focus());
    const line = h("li", element, iconButton("close", "Remove", remove));
    readers.set(line, read);
    list.append(line);
    return line;
  };
  const addBlank = () => add().querySelector("input, select, textarea")?.focus();
  const more = button("Add", addBlank, {
    picture: "plus",
    "data-key": `${name}.add`,
    "aria-label": `${schema.title}: add`,
  });
  for (const value of options.value ?? Array.from({ length: options.required ? schema.minItems : 0 }))
    add(value);
  const read = () =>
    given(
      [...readers.values()].map((each) => each()),
      options,
    );
  return { element: h("fieldset.list", h("legend", schema.title), list, more), read };
}
