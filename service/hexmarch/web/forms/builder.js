// Builds form fields from the JSON Schema that `capabilities` gives, and reads them back as input.
//
// Each field is `{ element, read }`, where `read` gives undefined for a value that is left out. A field is made from
// its schema and `{ name, value, required, context }`. The context may have the `session`, the `members` to offer,
// the shape of the `day`, and the `hex` that is chosen on the map. The page's own hint `x-kept` marks a property
// that has no field, and reads as the value that it was given.

import { randomKey } from "../client/http.js";
import { checkbox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { checkboxList, growingList } from "./lists.js";
import { fitsMemberTable, memberTable } from "./member-table.js";
import {
  booleanField,
  choiceField,
  hexField,
  hexesField,
  jsonField,
  numberField,
  textField,
} from "./values.js";

export function buildField(schema, options) {
  const value = options.value ?? startingValue(schema, options.context);
  return builderFor(schema, options)(schema, { ...options, value }, buildField);
}

function startingValue(schema, { session }) {
  const current = schema["x-current"]?.split(".").reduce((part, key) => part?.[key], session);
  return current ?? schema["x-initial"] ?? schema.default;
}

function builderFor(schema, { required, context }) {
  if (schema["x-kind"] === "hex") return hexField;
  if (schema.enum) return choiceField;
  if (schema.type === "array" && schema.items) {
    if (schema.items["x-kind"] === "hex") return hexesField;
    if (schema.items.enum) return checkboxList;
    return context.members && fitsMemberTable(schema.items) ? memberTable : growingList;
  }
  if (schema.properties) return required ? titledGroup : optionalGroup;
  const byType = { boolean: booleanField, integer: numberField, number: numberField, string: textField };
  return byType[schema.type] ?? jsonField;
}

function isAsked(schema, { session }) {
  const [action, until] = [schema["x-ifAllowed"], schema["x-untilSet"]];
  const hasNoChoice = (schema.items ?? schema).enum?.length === 0;
  if (schema["x-hidden"] || hasNoChoice || (until && session[until] != null)) return false;
  return !action || session.allowedActions.includes(action);
}

/** The fields of an object, with no title around them. */
export function buildFields(schema, { name = "", value = {}, context = {} } = {}) {
  const isSheet = schema["x-kind"] === "sheet";
  const fields = Object.entries(schema.properties)
    .filter(([, property]) => isAsked(property, context))
    .map(([key, property]) => {
      if (property["x-kept"]) return { key, read: () => value[key] ?? undefined };
      // People know a member by name, so a sheet needs one, and its id is made up.
      if (isSheet && property["x-kind"] === "id") return madeUpId(key, value[key]);
      const required = schema.required?.includes(key) || (isSheet && key === "name");
      const options = { name: name ? `${name}.${key}` : key, value: value[key], required, context };
      return { key, minor: property["x-minor"], ...buildField(property, options) };
    });
  const grid = (chosen) =>
    h(
      isSheet ? "div.fields.stats" : "div.fields",
      chosen.map((field) => field.element),
    );
  const minor = fields.filter((field) => field.minor);
  return {
    element: h(
      "div.group",
      grid(fields.filter((field) => !field.minor)),
      minor.length > 0 && folded(grid(minor)),
    ),
    read: () =>
      Object.fromEntries(
        fields.map(({ key, read }) => [key, read()]).filter(([, each]) => each !== undefined),
      ),
  };
}

const madeUpId = (key, id = randomKey().slice(0, 10)) => ({ key, read: () => id });

function folded(fields) {
  const element = h("details.more", h("summary", "More"), fields);
  // The browser cannot point at a faulty field that is folded away.
  element.addEventListener("invalid", () => (element.open = true), true);
  return element;
}

function titledGroup(schema, options) {
  const { element, read } = buildFields(schema, options);
  const hasTitle = schema["x-kind"] !== "sheet" && !options.untitled;
  return { element: h("fieldset", hasTitle && h("legend", schema.title), element), read };
}

function optionalGroup(schema, options) {
  const { element, read } = buildFields(schema, options);
  const isGiven = Boolean(options.value);
  const fields = h("fieldset", { hidden: !isGiven, disabled: !isGiven }, element);
  const onchange = ({ target }) => (fields.hidden = fields.disabled = !target.checked);
  return {
    element: h("div.group", checkbox(options.name, schema.title, isGiven, { onchange }), fields),
    read: () => (fields.disabled ? undefined : read()),
  };
}
