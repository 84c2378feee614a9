// The form fields that hold one value. `builder.js` says what they take and give.

import { checkbox, field, memberOptions, numberInput, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { hexOf, label } from "../ui/words.js";

const HEX = "-?\\d+\\s*,\\s*-?\\d+";
// Text that may be longer than this gets several lines.
const LONGEST_LINE = 1000;

function labelled(schema, control, parse, kind) {
  const element = field(schema.title, control);
  if (kind) element.classList.add(kind);
  if (schema.description) element.title = schema.description.replaceAll("`", "");
  return { element, read: () => (control.value.trim() ? parse(control.value.trim()) : undefined) };
}

/** The `[value, label]` pairs of an enum. Members come from the context, which knows who can act now. */
export function choicesOf(schema, { members }) {
  if (members && schema["x-choices"] === "member") return memberOptions(members);
  return schema.enum.map((value, index) => [value, schema["x-labels"]?.[index] ?? String(value)]);
}

export function choiceField(schema, { name, value, required, context }) {
  const choices = choicesOf(schema, context);
  const blank = !required && value === undefined ? [["", schema["x-blank"] ?? "—"]] : [];
  const parse = (text) => choices.find(([choice]) => String(choice) === text)[0];
  return labelled(schema, select(name, [...blank, ...choices], value), parse, "choice");
}

export function booleanField(schema, options) {
  if (options.value === undefined && !options.required)
    return choiceField({ ...schema, enum: [true, false], "x-labels": ["Yes", "No"] }, options);
  const element = checkbox(options.name, schema.title, options.value);
  return { element, read: () => element.control.checked };
}

export function numberField(schema, { name, value, required }) {
  const limits = { min: schema.minimum, max: schema.maximum, step: schema.type === "number" && "any" };
  const input = numberInput(name, value, { required, placeholder: schema["x-blank"], ...limits });
  return labelled(schema, input, Number);
}

export function textField(schema, { name, value, required }) {
  const isDefault = value === schema.default;
  const placeholder = schema["x-blank"] ?? schema.default;
  const [text, attributes] = [isDefault ? "" : value, { required, placeholder, maxlength: schema.maxLength }];
  const control =
    schema.maxLength > LONGEST_LINE
      ? h("textarea", { name, rows: 4, ...attributes }, text)
      : textInput(name, text, attributes);
  return labelled(schema, control, String, "text");
}

function hexInput(name, hexes, { required, context }, attributes) {
  const text = hexes?.map(label).join(" ") ?? (required ? context.hex : "");
  return textInput(name, text, { required, title: attributes.placeholder, ...attributes });
}

export function hexField(schema, { name, value, ...options }) {
  const attributes = {
    placeholder: schema["x-blank"] ?? "Such as 2,7",
    title: "Such as 2,7",
    pattern: `\\s*${HEX}\\s*`,
  };
  return labelled(schema, hexInput(name, value && [value], options, attributes), hexOf);
}

export function hexesField(schema, { name, value, ...options }) {
  const attributes = { placeholder: "Such as 2,7 3,7", pattern: `\\s*${HEX}([\\s;]+${HEX})*[\\s;]*` };
  const parse = (text) => text.match(new RegExp(HEX, "g")).map(hexOf);
  return labelled(schema, hexInput(name, value, options, attributes), parse, "text");
}

/** For a value whose shape the schema leaves open. */
export function jsonField(schema, { name, value, required }) {
  const control = h("textarea", { name, required, rows: 4, placeholder: "JSON" }, JSON.stringify(value));
  const parse = (text) => {
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new Error(`${schema.title} must be JSON. ${error.message}`, { cause: error });
    }
  };
  return labelled(schema, control, parse, "text");
}
