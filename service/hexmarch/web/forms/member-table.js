// A list with at most one item for each member, as a table with a row for each.

import { numberInput, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { choicesOf } from "./values.js";

const columnsOf = (item) => Object.entries(item.properties).filter(([key]) => key !== "member");

/** Whether an item names a member, and all its other fields have a value that means "nothing". */
export const fitsMemberTable = (item) =>
  item.properties?.member?.["x-choices"] === "member" &&
  columnsOf(item).length > 0 &&
  columnsOf(item).every(([, each]) => each["x-perPeriod"] || (each.type === "integer" && each.default === 0));

function amountColumn(schema) {
  const cells = (name, whose) => {
    const attributes = {
      min: schema.minimum,
      max: schema.maximum,
      "aria-label": `${whose}, ${schema.title}`,
    };
    const input = numberInput(name, 0, attributes);
    return { controls: [input], read: () => Number(input.value), isBlank: () => !Number(input.value) };
  };
  return { headings: [schema.title], cells };
}

/** The first choice is what a member does anyway, so a run of it at the end is not sent. */
function periodColumns(schema, context) {
  const [{ periods, periodLabel }, { period }] = [context.day, context.session];
  const length = Math.max(periods - period + 1, schema["x-perPeriod"]);
  const headings = Array.from(
    { length },
    (_, index) => `${periodLabel} ${((period - 1 + index) % periods) + 1}`,
  );
  const choices = choicesOf(schema.items, context);
  const cells = (name, whose) => {
    const controls = headings.map((heading) =>
      select(name, choices, null, { "aria-label": `${whose}, ${heading.toLowerCase()}` }),
    );
    const count = () => controls.findLastIndex((control) => control.selectedIndex) + 1;
    const read = () => controls.slice(0, count()).map((control) => control.value);
    return { controls, read, isBlank: () => !count() };
  };
  return { headings, cells };
}

export function memberTable(schema, { name, context }) {
  const columns = columnsOf(schema.items).map(([key, each]) => ({
    key,
    ...(each["x-perPeriod"] ? periodColumns(each, context) : amountColumn(each)),
  }));
  const rows = context.members.map((member) => ({
    member,
    parts: columns.map(({ key, cells }) => ({ key, ...cells(`${name}.${member.id}.${key}`, member.name) })),
  }));
  const headings = columns
    .flatMap((column) => column.headings)
    .map((words) => h("th", { scope: "col" }, words));
  const line = ({ member, parts }) =>
    h(
      "tr",
      h("th", { scope: "row" }, member.name),
      parts.flatMap((part) => part.controls).map((control) => h("td", control)),
    );
  const table = h(
    "table.by-member",
    { "aria-label": schema.title },
    h("tr", h("td"), headings),
    rows.map(line),
  );
  const item = ({ member, parts }) => ({
    member: member.id,
    ...Object.fromEntries(parts.map(({ key, read }) => [key, read()])),
  });
  return {
    element: h("div.scrolls", table),
    read: () => rows.filter(({ parts }) => !parts.every((part) => part.isBlank())).map(item),
  };
}
