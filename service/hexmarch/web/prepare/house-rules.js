// House rules as a form: every rule in force, with where it comes from, and its numbers to change.

import { askAndPlay } from "../actions/play.js";
import { jsonField } from "../forms/values.js";
import { readRulebook } from "../start/systems.js";
import { button, checkbox, field, hint, textInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { capitalised, lowerWords, withQuotes } from "../ui/words.js";
import { isObject, objectFields, titleOf } from "./rule-fields.js";

/** The JSON merge patch that turns one value into another, or undefined if they are the same. */
function patchBetween(before, after) {
  if (!isObject(before) || !isObject(after))
    return JSON.stringify(before) === JSON.stringify(after) ? undefined : (after ?? null);
  const changes = Object.keys({ ...before, ...after })
    .map((key) => [key, patchBetween(before[key], after[key])])
    .filter(([, change]) => change !== undefined);
  return changes.length ? Object.fromEntries(changes) : undefined;
}

function merged(one, other) {
  if (!isObject(one) || !isObject(other)) return other;
  return {
    ...one,
    ...Object.fromEntries(Object.keys(other).map((key) => [key, merged(one[key], other[key])])),
  };
}

async function publishedData({ rulebook }, id) {
  const { rules } = await withProgress(readRulebook(rulebook.ruleset));
  return rules.find((rule) => rule.id === id).data;
}

function ruleEntry(game, { id, origin, summary, data }) {
  const [group, ...rest] = id.split(".");
  const source = capitalised(game.capabilities.origins[origin] ?? lowerWords(origin));
  const body = h("div.group");
  const element = h(
    "details.rule",
    { "data-rule": id, "data-origin": origin },
    h(
      "summary",
      h("strong", titleOf(rest.join(" "))),
      h("span.origin", source),
      h("span.detail", withQuotes(summary)),
    ),
    body,
  );
  let fields;
  const show = (value) => {
    fields = objectFields(value);
    const restore = async () => show(await publishedData(game, id));
    fill(
      body,
      Object.keys(value).length ? fields.element : hint("This rule has no numbers to change."),
      origin === "HOUSE" && button("Back to the usual rule", restore, { picture: "undo" }),
    );
  };
  element.addEventListener("toggle", () => show(data), { once: true });
  const patch = () => {
    const change = fields && patchBetween(data, fields.read());
    return change ? id.split(".").reduceRight((inner, key) => ({ [key]: inner }), change) : {};
  };
  const text = [id, titleOf(id), source, summary, JSON.stringify(data)].join(" ").toLowerCase();
  return { group, element, patch, text };
}

export async function houseRules(game) {
  const [{ version }, { rules }] = [game.session, await withProgress(game.read("/rules"))];
  const entries = rules.map((rule) => ruleEntry(game, rule));
  const sections = [...new Set(entries.map(({ group }) => group))].map((group) =>
    h(
      "section",
      h("h3.section-heading", titleOf(group)),
      entries.filter((entry) => entry.group === group).map(({ element }) => element),
    ),
  );
  const oninput = ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    for (const { element, text } of entries) element.hidden = !words.every((word) => text.includes(word));
  };
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  const pasted = jsonField({ title: "House rules from elsewhere" }, { name: "houseRules" });
  const afresh = checkbox("fromPublished", "Drop all earlier house rules");
  const read = () => {
    const houseRules = [...entries.map(({ patch }) => patch()), pasted.read() ?? {}].reduce(merged);
    const fromPublished = afresh.control.checked;
    if (!fromPublished && JSON.stringify(houseRules) === "{}") throw new Error("Nothing has been changed.");
    return { houseRules, fromPublished };
  };
  const body = [
    field(
      "Find a rule",
      textInput("find", "", { placeholder: "Such as forage, or house", oninput, onkeydown }),
    ),
    h("div.rules", sections),
    h("details.more", h("summary", "More"), pasted.element, afresh),
  ];
  return askAndPlay(game, "set-house-rules", { title: "House rules", body, confirm: "Apply", version, read });
}
