// Finds old rulings by their kind, member or day, however far back they lie.

import { button, field, hint, memberOptions, numberInput, row, select } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { withProgress } from "../ui/feedback.js";
import { rulingItem } from "./ruling.js";

const PAGE = 40;
const ALWAYS_OFFERED = ["DISCOVERY", "ENCOUNTER", "NOTE"];

function kindsOf({ capabilities, entries }) {
  const recent = [...entries.values()].flatMap(({ rulings }) => rulings.map(({ kind }) => kind));
  return [...new Set([...ALWAYS_OFFERED, ...capabilities.headlines, ...recent])].sort();
}

export function searchJournal(game) {
  const filters = [
    select("kinds", [["", "Any"], ...kindsOf(game)]),
    select("member", [["", "Anyone"], ...memberOptions(game.campaign.roster)]),
    numberInput("day", "", { min: 1, placeholder: "Any" }),
  ];
  const found = h("div.entries.found", { role: "group", "aria-label": "Found", tabindex: 0 });
  let latest;

  async function search(earlier = [], before) {
    const query = Object.fromEntries(filters.map(({ name, value }) => [name, value || null]));
    const reading = (latest = game.read("/journal", { ...query, before, newestFirst: true, limit: PAGE }));
    const page = await withProgress(reading).catch((error) => ({ error }));
    if (reading !== latest) return;
    if (page.error) return fill(found, h("p.problem", page.error.message));
    const rulings = [
      ...earlier,
      ...page.entries.filter(({ undone }) => !undone).flatMap((entry) => entry.rulings.toReversed()),
    ];
    const lines = rulings.map((ruling, index) => [
      ruling.day !== rulings[index - 1]?.day && h("h3.section-heading", `Day ${ruling.day}`),
      rulingItem(game, ruling),
    ]);
    const more = page.nextBefore && button("Earlier still", () => search(rulings, page.nextBefore));
    fill(found, lines, more || (!lines.length && hint("Nothing like that has happened.")));
  }

  const fields = row(["Kind", "Who", "Day"].map((words, index) => field(words, filters[index])));
  fields.addEventListener("input", () => {
    // Until the answer comes, “Earlier still” would add to what the old filter found.
    fill(found);
    search();
  });
  search();
  return ask("Search the journal", [fields, found]);
}
